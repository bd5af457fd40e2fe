"""The order of training: which examples make each step, and the pieces in which a step fits into memory."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from logicforms.seeding import stable_hash
from logicforms.training.task import Encoded

Step = Sequence[Encoded]
_Item = TypeVar("_Item")

_STEPS_SORTED_TOGETHER = 50
_LATENESS = 4


def schedule(examples: Sequence[Encoded], size: int, epochs: float, seed: int, *, by_length: bool) -> list[Step]:
    """Every step of the run. With `by_length`, a step's examples are about equally long, so little is padding."""
    groups: dict[str | int, list[Encoded]] = {}
    for place, example in enumerate(examples):
        groups.setdefault(example.group or place, []).append(example)

    def length(example: Encoded) -> int:
        return groups[example.group][0].tokens if example.group else example.tokens

    steps: list[Step] = []
    for epoch in range(math.ceil(epochs)):
        chance = Random(stable_hash(seed, "epoch", epoch))
        shuffled = chance.sample(list(groups.values()), len(groups))
        ordered = shuffled if epoch else _easy_first(shuffled, chance)
        for run in _cut([example for group in ordered for example in group], _STEPS_SORTED_TOGETHER * size):
            own = _cut(sorted(run, key=length) if by_length else run, size)
            steps += chance.sample(own, len(own))
    return steps[: math.ceil(epochs * steps_per_epoch(len(examples), size))]


def _easy_first(groups: list[list[Encoded]], chance: Random) -> list[list[Encoded]]:
    """Logic examples trade places, so that the easiest occur throughout and the hardest mostly late."""
    graded = sorted((group for group in groups if group[0].difficulty), key=lambda group: group[0].difficulty)
    times = [chance.random() ** (1 / (1 + _LATENESS * rank / len(graded))) for rank in range(len(graded))]
    in_turn = (graded[rank] for rank in sorted(range(len(graded)), key=times.__getitem__))
    return [next(in_turn) if group[0].difficulty else group for group in groups]


def steps_per_epoch(examples: int, size: int) -> int:
    return math.ceil(examples / size)


def pieces(examples: Sequence[Encoded], most_tokens: int, *, pads: bool) -> Iterator[list[Encoded]]:
    """Runs of at most `most_tokens`, padding included; a longer example goes alone."""
    piece: list[Encoded] = []
    tokens = 0
    for example in sorted(examples, key=lambda example: example.tokens):
        tokens += example.tokens
        if piece and ((len(piece) + 1) * example.tokens if pads else tokens) > most_tokens:
            yield piece
            piece, tokens = [], example.tokens
        piece.append(example)
    yield piece


def _cut(items: list[_Item], size: int) -> list[list[_Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
