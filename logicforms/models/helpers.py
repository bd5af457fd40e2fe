"""The models that help an attack, and are not its victim."""

from logicforms.extras import require
from logicforms.models.checkpoint import find_checkpoint
from logicforms.models.loading import Cache, wrapped
from logicforms.models.model import Model


def load_masked(name: str, *, cache: Cache = True, device: str | None = None) -> Model:
    """Its `ask(gaps, None)` gives the words that fit each `Gap`."""
    require("models", "a masked language model")
    checkpoint = find_checkpoint(name)
    from logicforms.models.masked import MaskedModel

    backend = MaskedModel(checkpoint, device=device)
    backend.identity = {**backend.identity, "measure": "masked words"}
    return wrapped(name, backend, cache)


def load_fluency(name: str, *, cache: Cache = True, device: str | None = None) -> Model:
    """Its `ask(texts, None)` gives the perplexity of each text."""
    require("models", "perplexity")
    checkpoint = find_checkpoint(name)
    from logicforms.models.fluency import Fluency

    backend = Fluency(checkpoint, device=device)
    backend.identity = {**backend.identity, "measure": "perplexity"}
    return wrapped(name, backend, cache)
