"""Chooses a sentence for each atom of a rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn, TypeVar

from logicforms.generators.links import Link
from logicforms.generators.pool import Pool, Said, Seed

Drawable = TypeVar("Drawable", Said, Seed)

_MULTIPLIER, _INCREMENT, _MASK = 6364136223846793005, 1442695040888963407, (1 << 64) - 1
_RANDOM_TRIES = 64
_SCANNED = 4_000


class Unbindable(Exception):
    """The message is the reason that gets counted."""


@dataclass(frozen=True, slots=True)
class Needs:
    """What a rule, or a set of twins, asks of its sentences."""

    atoms: tuple[str, ...]
    links: tuple[Link, ...] = ()
    tolerates_general: bool = False
    """A hidden link cannot change the label, so the first pair may have a hypothesis like "people are outside"."""
    supposes_hypothesis: bool = False
    brief: frozenset[str] = frozenset()
    """The atoms that should get short sentences, where the pool has them."""


def bind(needs: Needs, seed: Seed, pool: Pool, key: int) -> list[Said]:
    """One sentence for each of `needs.atoms`, built around `seed`. `key` is any stable hash."""
    bound: dict[str, Said] = {}
    if needs.links:
        if seed.hypothesis is None:
            raise Unbindable("no entailed pair among the seeds")
        if seed.general and not needs.tolerates_general:
            raise Unbindable("sentence too general to be unrelated to others")
        taken = set(seed.topics)
        for number, link in enumerate(needs.links):
            if number:
                key, seed = _draw(pool.partners, taken, key) or _give_up()
                taken.update(seed.topics)
            if seed.points_forward and needs.supposes_hypothesis:
                raise Unbindable("definite that points back to the hypothesis")
            bound.update(zip(link, seed.sentences, strict=True))
    else:
        first = next((said for said in seed.sentences if not said.proposition.profile.general), None)
        if first is None:
            raise Unbindable("sentence too general to be unrelated to others")
        bound["p" if "p" in needs.atoms else needs.atoms[0]] = first
        taken = set(first.topics)
    for name in needs.atoms:
        if name not in bound:
            drawn = _draw(pool.brief, taken, key) if name in needs.brief else None
            key, bound[name] = drawn or _draw(pool.sentences, taken, key) or _give_up()
            taken.update(bound[name].topics)
    return [bound[name] for name in needs.atoms]


def _draw(candidates: Sequence[Drawable], taken: set[str], key: int) -> tuple[int, Drawable] | None:
    """A candidate that shares no topic with `taken`, and the next key. Random tries, then a scan for small pools."""
    count = len(candidates)
    for _ in range(min(count, _RANDOM_TRIES)):
        key = (key * _MULTIPLIER + _INCREMENT) & _MASK
        candidate = candidates[(key >> 24) % count]
        if taken.isdisjoint(candidate.topics):
            return key, candidate
    for step in range(min(count, _SCANNED)):
        candidate = candidates[((key >> 24) + step) % count]
        if taken.isdisjoint(candidate.topics):
            return key, candidate
    return None


def _give_up() -> NoReturn:
    raise Unbindable("too few unrelated sentences")
