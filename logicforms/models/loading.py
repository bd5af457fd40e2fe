"""From a model's name to a `Model`."""

import os
from pathlib import Path

from logicforms.errors import InputError
from logicforms.models.cache import ReplyCache, default_folder
from logicforms.models.extras import require
from logicforms.models.model import Model


def load_model(
    source: str,
    *,
    cache: bool | str | os.PathLike[str] = True,
    base_url: str | None = None,
    api_key: str | None = None,
    concurrency: int = 8,
    max_requests: int | None = None,
    timeout: float = 120,
    retries: int = 4,
) -> Model:
    """Open `openai:NAME`."""
    if not source.startswith("openai:"):
        raise InputError(f"{source} is not of the form openai:NAME")
    require("llm", "an endpoint")
    from logicforms.models.endpoint import Endpoint

    backend = Endpoint(
        source.removeprefix("openai:"),
        base_url=base_url,
        api_key=api_key,
        concurrency=concurrency,
        max_requests=max_requests,
        timeout=timeout,
        retries=retries,
    )
    folder = default_folder() if isinstance(cache, bool) else Path(cache)
    return Model(source, backend, ReplyCache(folder, backend.identity) if cache else None)
