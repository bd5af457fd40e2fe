"""Worked examples for few-shot prompts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from logicforms.errors import InputError
from logicforms.records import LABELS, Pair
from logicforms.seeding import stable_hash, stable_id


@dataclass(frozen=True, slots=True)
class Shot(Pair):
    reasoning: str = ""


class Shots:
    """The same seeded examples for every item, as balanced as the pool allows, and never the item itself."""

    def __init__(self, pool: Sequence[Pair], count: int, seed: int) -> None:
        distinct = {_text(pair): pair for pair in pool if pair.label in LABELS}
        if not 0 <= count <= len(distinct):
            raise InputError(
                f"--shots {count}: there are {len(distinct)} examples with three-way labels to draw on; "
                "--shots-from names a file of others"
            )
        seen: Counter[str | None] = Counter()

        def turn(pair: Pair) -> int:
            seen[pair.label] += 1
            return seen[pair.label]

        shuffled = sorted(distinct.values(), key=lambda pair: stable_hash(seed, "shot", _text(pair)))
        # One to spare, for an item that is among them.
        self._chosen = [(_text(pair), pair) for pair in sorted(shuffled, key=turn)[: count + 1]] if count else []
        self._count = count
        self.digest = stable_id(*((text, pair.label) for text, pair in self._chosen))

    def for_item(self, item: Pair) -> list[Pair]:
        own = _text(item)
        return list(islice((pair for text, pair in self._chosen if text != own), self._count))


def _text(pair: Pair) -> tuple[str, ...]:
    return tuple(" ".join(text.casefold().split()) for text in (pair.premise, pair.hypothesis))
