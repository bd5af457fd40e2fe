"""Frozen records that pass between the layers."""

from dataclasses import dataclass
from typing import Final, Literal

ENTAILMENT: Final = "entailment"
NEUTRAL: Final = "neutral"
CONTRADICTION: Final = "contradiction"
NOT_ENTAILMENT: Final = "not_entailment"
LABELS: Final = (ENTAILMENT, NEUTRAL, CONTRADICTION)

Method = Literal["direct", "wrap", "llm", "skip"]


@dataclass(frozen=True, slots=True)
class Sentence:
    """A seed sentence with no partner."""

    id: str
    text: str


@dataclass(frozen=True, slots=True)
class Pair:
    """A premise and a hypothesis. `label` is one of `LABELS`, `not_entailment`, or None in a file without labels."""

    id: str
    premise: str
    hypothesis: str
    label: str | None


@dataclass(frozen=True, slots=True)
class BoundAtom:
    """What one atom of a formula stands for in an example."""

    name: str
    statement: str
    negation: str
    source: str
    """The seed sentence as given."""
    seed_id: str
    """The id of the row that `source` came from."""
    method: Method
    """How the negation was made."""


@dataclass(frozen=True, slots=True)
class Example(Pair):
    """A pair made from a rule. One line of a corpus has exactly these keys."""

    label: str
    rule: str
    formula: str
    group: str
    depth: int
    seed_id: str
    """The id of the seed row that the example was built around."""
    atoms: tuple[BoundAtom, ...]
