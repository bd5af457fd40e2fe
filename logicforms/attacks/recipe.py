"""A recipe is a goal, sources of edits, constraints and a search. Each piece is a plain callable."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from random import Random

from logicforms.attacks.edits import Edit, Edits, Target
from logicforms.attacks.goals import Goal
from logicforms.attacks.tools import Tools
from logicforms.records import Prediction


@dataclass(frozen=True, slots=True)
class Variant:
    target: Target
    edits: Edits
    text: str


@dataclass(frozen=True, slots=True)
class Trial:
    """A variant that the model has answered."""

    edits: Edits
    text: str
    prediction: Prediction
    pressure: float
    """Higher is nearer to success."""


@dataclass(slots=True)
class Attempt:
    """What a search knows of one example."""

    target: Target
    edits: Sequence[Edit]
    """All that may be tried, the more promising first."""
    original: Trial
    budget: int
    queries: int = 1
    """Spent so far. The original was the first."""
    random: Random = field(init=False)

    def __post_init__(self) -> None:
        self.random = Random(self.target.seed)

    @property
    def left(self) -> int:
        return self.budget - self.queries

    def by_word(self) -> dict[int, list[Edit]]:
        words: dict[int, list[Edit]] = {}
        for edit in self.edits:
            words.setdefault(edit.word, []).append(edit)
        return words


Steps = Generator[Sequence[Edits], list[Trial | None], None]

EditSource = Callable[[Sequence[Target], Tools], Sequence[Sequence[Edit]]]
"""Gives the edits of each target. It sees many targets at once, so that a model behind it can work in batches."""

Constraint = Callable[[Sequence[Variant], Tools], Sequence[float]]
"""Scores each variant; False or 0 rejects it. Of the successes of one step, that with the best scores is kept."""

Search = Callable[[Attempt], Steps]
"""Yields sets of edits to try, and is sent a trial for each, or None for one that was rejected.

It is stopped at the first success, and when the budget is spent, so it need watch for neither.
"""


@dataclass(frozen=True)
class Recipe:
    name: str
    edits: Sequence[EditSource]
    search: Search
    constraints: Sequence[Constraint] = ()
    goal: Goal | None = None
    """By default the data decides: a wrong answer, or a wrong label."""
    budget: int = 2000
    """Queries for each example, unless the run gives its own number."""
    changes_context: bool = False
    """Whether its edits refer to the context, and not to the question. They may only add to its end."""
