"""Options of the verbs that run a model, in groups that each verb takes whole."""

import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

from logicforms.cli.options import Encoding
from logicforms.errors import InputError

if TYPE_CHECKING:
    from logicforms.models.manual import PromptSheet
    from logicforms.models.model import Model

_MODEL = typer.Option("--model", "-m", metavar="M", help="A hub name (NAME or NAME@REVISION), a folder or openai:NAME.")
ModelName = Annotated[str, _MODEL]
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
class _AnswerFlags:
    labels: Annotated[
        str | None,
        typer.Option(metavar="NAMES", help="A classifier's outputs in order, as in entailment,neutral,contradiction."),
    ] = None
    shots: Annotated[int, typer.Option(metavar="K", help="Worked examples in each prompt.")] = 0
    shots_from: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Draw them from this file, not from the benchmark or the six bundled ones."),
    ] = None
    cot: Annotated[bool, typer.Option("--cot", help="Ask for a chain of thought before the answer.")] = False
    max_tokens: Annotated[int | None, typer.Option(metavar="N", help="The most tokens in a reply.")] = None


@dataclass(frozen=True)
class BackendFlags:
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
        """The keyword arguments for the Python API."""
        options = dict(vars(self))
        options["cache"] = not options.pop("no_cache")
        options["api_key"] = api_key_from(options.pop("api_key_env"))
        return options


@dataclass(frozen=True)
class ModelFlags(BackendFlags, _AnswerFlags):
    def answering(self) -> dict[str, Any]:
        """The options that apply where no model is loaded."""
        return {field.name: getattr(self, field.name) for field in fields(_AnswerFlags)}


@dataclass(frozen=True)
class ModeFlags:
    prompts: Annotated[
        str | None,
        typer.Option(metavar="file|ours", help="Whose prompts. Default: the file's, but ours for local models."),
    ] = None
    scheme: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="string (the default). For pairs, repeatable: token, normalised, predictable, predictable-raw or "
            "baseline. For questions: likelihood, likelihood-per-character or letter.",
        ),
    ] = None
    votes: Annotated[int, typer.Option(metavar="K", help="Vote over K orders of the context's sentences.")] = 1
    no_shuffle: Annotated[bool, typer.Option("--no-shuffle", help="Vote over K samples of one prompt.")] = False
    temperature: Annotated[
        float | None, typer.Option(metavar="T", help="Sample the replies. Default: 0, or 0.7 with --no-shuffle.")
    ] = None

    def options(self) -> dict[str, Any]:
        options = dict(vars(self))
        options["shuffle"] = not options.pop("no_shuffle")
        return options


@dataclass(frozen=True)
class PatternFlags:
    pattern: Annotated[
        list[str] | None,
        typer.Option(
            "--pattern",
            "--patterns",
            metavar="TEXT|FILE|NAME",
            help="A prompt with {premise} and {hypothesis}, a file of them, mnli-variations, cross-task, or one of "
            "its tasks, such as rte. Repeatable.",
        ),
    ] = None
    verbalizer: Annotated[
        list[str] | None,
        typer.Option(metavar="WORDS", help="As in entailment=yes|true,neutral=maybe,contradiction=no. Repeatable."),
    ] = None
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KINDS", help="Add variations of each pattern: omit, edit, add, swap or all."),
    ] = None
    beams: Annotated[int | None, typer.Option(metavar="K", help="Beam search, for a local model on pairs.")] = None
    fit: Annotated[
        str | None, typer.Option(metavar="FILE", help="Training pairs for the schemes predictable and baseline.")
    ] = None
    fit_limit: Annotated[int | None, typer.Option(metavar="N", help="Fit on a seeded sample. Default: 1,000.")] = None
    consistency: Annotated[
        bool, typer.Option("--consistency", help="Compare entailment both ways with the paraphrase patterns.")
    ] = False


@dataclass(frozen=True)
class ManualFlags:
    """A model, or in its place a person at a chat window."""

    model: Annotated[str | None, _MODEL] = None
    export_prompts: Annotated[
        str | None, typer.Option(metavar="FILE", help="Ask no model: write the prompts to a .csv or .jsonl file.")
    ] = None
    replies: Annotated[
        str | None, typer.Option(metavar="FILE", help="Ask no model: read that file, with its replies filled in.")
    ] = None

    def open(self, encoding: str | None) -> tuple["str | Model", "PromptSheet | None"]:
        """The model, and the sheet to save afterwards if the prompts are only to be exported."""
        from logicforms.models.manual import PromptSheet, load_replies
        from logicforms.models.model import Model

        if sum(value is not None for value in vars(self).values()) != 1:
            raise InputError("give --model, or for a run by hand either --export-prompts or --replies")
        if self.export_prompts is not None:
            sheet = PromptSheet(self.export_prompts)
            return Model("export", sheet), sheet
        return (self.model or "") if self.replies is None else load_replies(self.replies, encoding), None


@dataclass(frozen=True)
class ReadFlags:
    premise_column: Annotated[str | None, typer.Option(metavar="NAME", help="Column of the premises, if unusual.")] = (
        None
    )
    hypothesis_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="Column of the hypotheses, if unusual.")
    ] = None
    label_column: Annotated[str | None, typer.Option(metavar="NAME", help="Column of the labels, if unusual.")] = None
    id_column: Annotated[str | None, typer.Option(metavar="NAME", help="Column of the ids, if unusual.")] = None
    label_order: Annotated[
        str | None,
        typer.Option(
            metavar="LABELS",
            help="What the file's labels 0, 1, 2 mean, as in contradiction,neutral,entailment; or VALUE=LABEL entries.",
        ),
    ] = None
    encoding: Encoding = None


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
