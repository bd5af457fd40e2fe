"""Which rule meets which seed at each turn, and the batch of turns that is a worker's unit of work."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import lcm
from typing import Generic, TypeVar

from logicforms.generators.binding import Unbindable
from logicforms.generators.plan import Plan
from logicforms.generators.pool import Pool, Seed
from logicforms.records import Example

Made = TypeVar("Made")
Turn = tuple[str, str, Made] | str
"""An example's id, its label and the example itself; or the reason why there is none."""


@dataclass(frozen=True, slots=True)
class Schedule(Generic[Made]):
    """A turn's example depends on its number alone, so any process can make any batch."""

    pool: Pool
    seeds: Sequence[Seed]
    plans: Sequence[Plan]
    endless: bool
    """Go along diagonals, so that any prefix is spread evenly over both seeds and rules; then draw again."""
    finish: Callable[[Example], Made]
    batch_size: int

    @property
    def round(self) -> int:
        """The turns that it takes to apply each rule to each seed."""
        return len(self.seeds) * len(self.plans)

    @property
    def starts(self) -> range:
        """The first turn of each batch."""
        return range(0, sys.maxsize if self.endless and self.seeds else self.round, self.batch_size)

    def __call__(self, start: int) -> list[Turn[Made]]:
        seeds, plans, size = self.seeds, self.plans, self.round
        cycle = lcm(len(seeds), len(plans))
        made: list[Turn[Made]] = []
        for turn in range(start, min(start + self.batch_size, self.starts.stop)):
            attempt, step = divmod(turn, size)
            if self.endless:
                seed, plan = seeds[step % len(seeds)], plans[(step + step // cycle) % len(plans)]
            else:
                seed, plan = seeds[step // len(plans)], plans[step % len(plans)]
            try:
                example = plan.example(seed, self.pool, attempt)
            except Unbindable as reason:
                made.append(str(reason))
            else:
                made.append((example.id, example.label, self.finish(example)))
        return made
