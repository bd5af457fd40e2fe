"""Options of the verbs that run a model, in groups that each verb takes whole."""

import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from typing import Annotated, Any

import typer

from logicforms.cli import reading
from logicforms.errors import InputError

ModelName = Annotated[
    str, typer.Option("--model", "-m", metavar="M", help="A hub name (NAME or NAME@REVISION), a folder or openai:NAME.")
]
BaseUrl = Annotated[str | None, typer.Option(metavar="URL", help="An OpenAI-compatible server, ending in /v1.")]
ApiKeyEnv = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The variable that holds the key. Without it, --base-url is sent no key."),
]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the reply cache.")]
Concurrency = Annotated[int, typer.Option(metavar="N", help="Requests to an endpoint at one time.")]
MaxRequests = Annotated[int | None, typer.Option(metavar="N", help="Stop after so many requests, retries included.")]


def api_key_from(variable: str | None) -> str | None:
    """Keys are never arguments, which other users and shell histories can see."""
    if variable is not None and not os.environ.get(variable):
        raise InputError("--api-key-env takes the name of an environment variable, and that one is not set")
    return None if variable is None else os.environ[variable].strip()


@dataclass(frozen=True)
class ModelFlags:
    labels: Annotated[
        str | None,
        typer.Option(metavar="NAMES", help="A classifier's outputs in order, as in entailment,neutral,contradiction."),
    ] = None
    shots: Annotated[int, typer.Option(metavar="K", help="Worked examples in each prompt.")] = 0
    shots_from: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw them from this file, not from the six bundled ones.")
    ] = None
    cot: Annotated[bool, typer.Option("--cot", help="Ask for a chain of thought before the answer.")] = False
    max_tokens: Annotated[int | None, typer.Option(metavar="N", help="The most tokens in a reply.")] = None
    no_cache: NoCache = False
    device: Annotated[str | None, typer.Option(metavar="NAME", help="cpu, cuda, cuda:1, … Default: a GPU if any.")] = (
        None
    )
    precision: Annotated[str, typer.Option(metavar="auto|fp32|bf16", help="A local model's arithmetic.")] = "auto"
    max_length: Annotated[int | None, typer.Option(metavar="N", help="A local model's limit on tokens.")] = None
    trust_remote_code: Annotated[
        bool, typer.Option("--trust-remote-code", help="Run code that comes with the model.")
    ] = False
    base_url: BaseUrl = None
    api_key_env: ApiKeyEnv = None
    concurrency: Concurrency = 8
    max_requests: MaxRequests = None
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="How long to wait for one request.")] = 120
    retries: Annotated[int, typer.Option(metavar="N", help="Further tries of a request that failed.")] = 4

    def options(self) -> dict[str, Any]:
        """The keyword arguments for `evaluate` and `attack`."""
        options = dict(vars(self))
        options["cache"] = not options.pop("no_cache")
        options["api_key"] = api_key_from(options.pop("api_key_env"))
        return options


@dataclass(frozen=True)
class ReadFlags:
    premise_column: reading.PremiseColumn = None
    hypothesis_column: reading.HypothesisColumn = None
    label_column: reading.LabelColumn = None
    id_column: reading.IdColumn = None
    label_order: reading.LabelOrder = None
    encoding: reading.Encoding = None


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer the fields of each dataclass parameter as options, and gather them again for `command`."""
    parameters = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {each.name: each.annotation for each in parameters if is_dataclass(each.annotation)}
    flat = [
        inner.replace(kind=inner.KEYWORD_ONLY)
        for each in parameters
        for inner in (inspect.signature(each.annotation).parameters.values() if each.name in groups else [each])
    ]

    @wraps(command)
    def gathered(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field.name: values.pop(field.name) for field in fields(group)})
        command(**values)

    gathered.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    gathered.__annotations__ = {each.name: each.annotation for each in flat}
    return gathered
