"""The models and the dictionary that recipes draw on. Each is opened on first use."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from logicforms.attacks.wordnet import WordNet, find_wordnet
from logicforms.models.helpers import load_fluency, load_masked
from logicforms.models.loading import Cache, load_similarity
from logicforms.models.model import Model
from logicforms.paths import StrPath

MASKED_MODEL = "google-bert/bert-base-uncased"
SIMILARITY_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
FLUENCY_MODEL = "openai-community/gpt2"


@dataclass
class Tools:
    masked_model: str = MASKED_MODEL
    similarity_model: str = SIMILARITY_MODEL
    wordnet_folder: StrPath | None = None
    spacy_model: str | None = None
    cache: Cache = True
    device: str | None = None
    used: dict[str, object] = field(default_factory=dict)
    """What has been opened, for a run's signature."""

    @cached_property
    def masked(self) -> Model:
        return self._noted("masked_model", load_masked(self.masked_model, cache=self.cache, device=self.device))

    @cached_property
    def fluency(self) -> Model:
        return self._noted("fluency_model", load_fluency(FLUENCY_MODEL, cache=self.cache, device=self.device))

    @cached_property
    def wordnet(self) -> WordNet:
        found = find_wordnet(self.wordnet_folder)
        self.used["wordnet"] = found.version
        return found

    def similarities(self, pairs: Iterable[tuple[str, str]]) -> list[float]:
        """Cosines of sentence embeddings."""
        return [reply.scores[0] for reply in self._similarity.ask(pairs, None)]

    @cached_property
    def _similarity(self) -> Model:
        model = load_similarity("embedding_similarity", self.similarity_model, cache=self.cache, device=self.device)
        return self._noted("embedding_similarity", model)

    def _noted(self, role: str, model: Model) -> Model:
        self.used[role] = model.identity.get("model") or model.identity.get("weights")
        return model
