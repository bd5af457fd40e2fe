"""A model's outputs for one run, kept so that schemes and verbalizers share them even where the cache is off."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, cast

from logicforms.arguments import refuse_outside
from logicforms.errors import InputError, ModelError
from logicforms.models.backend import BeamDecoding, Decoding, Reply
from logicforms.models.cache import key_of
from logicforms.models.first_token import FirstTokens
from logicforms.models.model import Model
from logicforms.progress import Progress

if TYPE_CHECKING:
    from logicforms.models.generator import Generator

MAX_BEAMS = 32
_SEQ2SEQ_TOKENS = 8


@dataclass
class Outputs:
    model: Model
    beams: int = 1
    max_tokens: int | None = None
    _written: dict[bytes, list[Reply]] = field(default_factory=dict)
    _first_tokens: dict[bytes, FirstTokens] = field(default_factory=dict)

    def __post_init__(self) -> None:
        refuse_outside(1, MAX_BEAMS, beams=self.beams)
        refuse_outside(1, max_tokens=self.max_tokens)
        if self.beams > 1 and self.model.kind not in ("seq2seq", "causal"):
            raise InputError(f"--beams needs a local model, which {self.model.name} is not")

    def written(self, prompts: Sequence[str], words: Sequence[str], progress: Progress) -> list[Reply]:
        most = self.max_tokens or self._room_for(words)
        decoding = BeamDecoding(most, beams=self.beams) if self.beams > 1 else Decoding(most)
        key = key_of(prompts, decoding)
        if key not in self._written:
            self._written[key] = self.model.complete(prompts, decoding, progress)
        return self._written[key]

    def first_tokens(self, prompts: Sequence[str], words: Sequence[str], progress: Progress) -> FirstTokens:
        key = key_of(prompts, words)
        if key not in self._first_tokens:
            self._first_tokens[key] = FirstTokens(self.model, prompts, words, progress)
        replies = self._first_tokens[key].replies
        if all(reply.status != "ok" for reply in replies):
            raise ModelError(f"{self.model.name} gave no likelihoods: {replies[0].error}")
        return self._first_tokens[key]

    def forget(self) -> None:
        """Free the memory of a pattern that is done with. Its written replies are small, and stay."""
        self._first_tokens.clear()

    def _room_for(self, words: Sequence[str]) -> int:
        """A seq2seq model writes one of the words and stops; the others may put it into a sentence."""
        if self.model.kind != "seq2seq":
            return 24 if self.model.kind == "causal" else 512
        tokens = cast("Generator", self.model.backend).encode(words, whole=False) if words else []
        return max([_SEQ2SEQ_TOKENS, *(len(each) + 1 for each in tokens)])
