"""`--ray`, for each verb whose batches can run on a cluster."""

import inspect
from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Annotated, Any

import typer

import logicforms

_Address = Annotated[
    str | None, typer.Option("--ray", metavar="ADDRESS", help="Run on this Ray cluster: HOST:PORT, or auto.")
]


def with_ray(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def on_cluster(ray: str | None = None, **values: Any) -> None:
        with nullcontext() if ray is None else logicforms.on_ray(ray):
            command(**values)

    option = inspect.Parameter("ray", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_Address)
    parameters = [*inspect.signature(command).parameters.values(), option]
    on_cluster.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    on_cluster.__annotations__ = {each.name: each.annotation for each in parameters}
    return on_cluster
