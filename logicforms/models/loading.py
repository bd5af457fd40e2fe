"""From a name, a folder or a function to a `Model`."""

import os
from collections.abc import Callable
from typing import Any, Literal

from logicforms.arguments import refuse_outside
from logicforms.errors import InputError
from logicforms.extras import require
from logicforms.models.backend import Backend
from logicforms.models.cache import ReplyCache, default_folder
from logicforms.models.checkpoint import find_checkpoint
from logicforms.models.function import PairFunction, PromptFunction, name_of
from logicforms.models.model import Model
from logicforms.paths import as_path

ModelSource = str | os.PathLike[str] | Callable[..., Any]
Cache = bool | str | os.PathLike[str]


def load_model(
    source: ModelSource,
    *,
    cache: Cache = True,
    device: str | None = None,
    precision: str = "auto",
    max_length: int | None = None,
    trust_remote_code: bool = False,
    base_url: str | None = None,
    api_key: str | None = None,
    concurrency: int = 8,
    max_requests: int | None = None,
    timeout: float = 120,
    retries: int = 4,
    prompted: bool = False,
    version: str | None = None,
) -> Model:
    """Open a hub name, a folder, `openai:NAME` or a callable. Weights load when a reply is not in the cache.

    `cache` is a switch or a folder. `device` to `trust_remote_code` are for local models, `base_url` to `retries` for
    endpoints, and the last two for callables. Nothing shows when a callable has changed, so its replies are cached
    only under a `version`.
    """
    refuse_outside(1, concurrency=concurrency)
    refuse_outside(0, max_requests=max_requests, retries=retries)
    refuse_outside(8, max_length=max_length)
    refuse_outside(0.001, timeout=timeout)
    backend: Backend
    if callable(source):
        name = name_of(source)
        backend = (PromptFunction if prompted else PairFunction)(source, version)
        cache = cache if version else False
    elif not isinstance(source, str | os.PathLike) or (name := os.fspath(source)) in ("", "openai:"):
        raise InputError(f"a model is a hub name, a folder, openai:NAME or a function, not {source!r:.80}")
    elif name.startswith("openai:"):
        require("llm", "an endpoint")
        from logicforms.models.endpoint import Endpoint

        backend = Endpoint(
            name.removeprefix("openai:"),
            base_url=base_url,
            api_key=api_key,
            concurrency=concurrency,
            max_requests=max_requests,
            timeout=timeout,
            retries=retries,
        )
    elif base_url:
        raise InputError(f"--base-url is for endpoints; write the model as openai:{name}")
    else:
        backend = _local(
            name, device=device, precision=precision, max_length=max_length, trust_remote_code=trust_remote_code
        )
    return wrapped(name, backend, cache)


def load_similarity(
    measure: Literal["bertscore", "embedding_similarity"], name: str, *, cache: Cache = True, device: str | None = None
) -> Model:
    """An encoder whose `ask(pairs_of_texts, None)` gives one score for each pair."""
    require("models", measure)
    checkpoint = find_checkpoint(name)
    from logicforms.models.similarity import BertScore, EmbeddingSimilarity

    backend = BertScore if measure == "bertscore" else EmbeddingSimilarity
    return wrapped(name, backend(checkpoint, device=device), cache)


def wrapped(name: str, backend: Backend, cache: Cache) -> Model:
    folder = default_folder() if isinstance(cache, bool) else as_path(cache)
    return Model(name, backend, ReplyCache(folder, backend.identity) if cache else None)


def _local(name: str, **options: Any) -> Backend:
    require("models", "a local model")
    checkpoint = find_checkpoint(name)
    kind = checkpoint.kind
    from logicforms.models.chooser import Chooser
    from logicforms.models.classifier import Classifier
    from logicforms.models.extractive import Extractor
    from logicforms.models.generator import Generator
    from logicforms.models.t5 import is_plain_t5
    from logicforms.models.t5_generator import T5Generator

    backends: dict[str, Callable[..., Backend]] = {
        "classifier": Classifier,
        "chooser": Chooser,
        "extractive": Extractor,
    }
    return backends.get(kind, T5Generator if is_plain_t5(checkpoint.config) else Generator)(checkpoint, **options)
