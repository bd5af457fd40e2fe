"""What a masked language model is asked, and how to read its reply. Nothing here needs torch."""

from dataclasses import dataclass
from typing import Literal

from logicforms.models.backend import Reply

UNSCORED = 1.0
"""In place of the log-probability of a word that takes more than one token."""


@dataclass(frozen=True, slots=True)
class Gap:
    left: str
    word: str
    right: str
    view: Literal["visible", "paired"]
    """`visible` leaves a one-token word in place. `paired` masks it, after a copy of the whole text."""
    wanted: tuple[str, ...] = ()
    """Words to score, whether or not they are among the best."""

    def proposals(self, reply: Reply) -> dict[str, float]:
        return dict(zip(reply.text.split(), reply.scores, strict=False))

    def fits(self, reply: Reply) -> dict[str, float]:
        return dict(zip(self.wanted, reply.scores[len(reply.scores) - len(self.wanted) :], strict=True))
