"""Worked examples for few-shot prompts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from logicforms.errors import InputError
from logicforms.predictors.wording import PROMPTS
from logicforms.records import (
    LABELS,
    NOT_ENTAILMENT,
    BenchmarkPair,
    Item,
    Pair,
    Question,
    gold_of,
    has_letters,
    texts_of,
)
from logicforms.seeding import stable_hash, stable_id

# For an item that is among the examples, or shares its context with some of them.
_SPARE = 32


@dataclass(frozen=True, slots=True)
class Shot(Pair):
    rationale: str = ""


class Shots:
    """The same seeded examples for every item, as balanced as the pool allows, and never the item itself.

    Examples on the item's own context would give some of its answer away, and are used only for want of others.
    """

    def __init__(self, pool: Sequence[Item], count: int, seed: int, *, holds_items: bool = False) -> None:
        distinct = {_text(item): item for item in pool} if count else {}
        available = max(0, len(distinct) - holds_items)
        if not 0 <= count <= available:
            raise InputError(
                f"--shots {count}: there are {available} fitting examples to draw on; "
                "--shots-from names a file of others"
            )
        seen: Counter[str | None] = Counter()

        def turn(text: tuple[str, ...]) -> int:
            seen[gold_of(distinct[text])] += 1
            return seen[gold_of(distinct[text])]

        shuffled = sorted(distinct, key=lambda text: stable_hash(seed, "shot", text))
        chosen = sorted(shuffled, key=turn)[: count + _SPARE]
        self._chosen = [(_in_any_order(text), distinct[text]) for text in chosen]
        self._count = count
        self.digest = stable_id(*((text, gold_of(distinct[text])) for text in chosen))

    def for_item(self, item: Item) -> list[Item]:
        if not self._count:
            return []
        own = _in_any_order(_text(item))
        others = sorted((each for each in self._chosen if each[0] != own), key=lambda each: each[0][0] == own[0])
        return [shot for _, shot in others[: self._count]]


def choose_shots(data: Sequence[Item], given: Sequence[Item] | None, count: int, seed: int) -> Shots:
    """From the examples that were given; else from a benchmark's own rows; else from the bundled ones."""
    first = data[0] if data else None
    from_data = given is None and isinstance(first, Question | BenchmarkPair)
    pool = data if from_data else [Shot(id="", **shot) for shot in PROMPTS["examples"]] if given is None else given
    if isinstance(first, Question):
        fitting = [item for item in pool if isinstance(item, Question) and has_letters(item) == has_letters(first)]
        return Shots(fitting, count, seed, holds_items=from_data)
    two_way = isinstance(first, BenchmarkPair) and any(gold_of(item) == NOT_ENTAILMENT for item in data)
    pairs = [item for item in pool if isinstance(item, Pair) and (two_way or item.label in LABELS)]
    return Shots(pairs, count, seed, holds_items=from_data)


def _in_any_order(text: tuple[str, ...]) -> tuple[str, ...]:
    """An item is still itself when a vote has shuffled its context."""
    return "".join(sorted(text[0].replace(" ", ""))), *text[1:]


def _text(item: Item) -> tuple[str, ...]:
    return tuple(" ".join(text.casefold().split()) for text in texts_of(item).values())
