"""Draws distinct contrast sets from streams of shapes and a pool of sentences."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import TypeVar

from logicforms.generators.binding import Unbindable
from logicforms.generators.curriculum import Stream
from logicforms.generators.pool import Pool, Said, Seed
from logicforms.generators.seen import SeenIds
from logicforms.records import ExplainedExample
from logicforms.seeding import stable_hash

_ATTEMPTS = 60
_ATTEMPTS_PER_SHAPE = 6
_FAILURES = 3
_MOST_FORESEEN = 20_000
_ANY_LENGTH_TURNS = 4
_FEWEST_SHORT = 200
_Item = TypeVar("_Item")


def prepare_sets(streams: Sequence[Stream], salt: int, sets: int, workers: int | None) -> None:
    """Plan the first shape that each of so many sets will try. It changes nothing in what is drawn."""
    keys = defaultdict(list)
    for number in range(min(sets, _MOST_FORESEEN)):
        keys[streams[number % len(streams)]].append(_shape_key(salt, number, 0))
    for stream, own in keys.items():
        stream.prepare(own, workers)


def draw_sets(
    streams: Sequence[Stream], pool: Pool, salt: int, skipped: Counter[str]
) -> Iterator[list[ExplainedExample]]:
    """Sets from each stream in turn, until the pool has no more to give."""
    seen, short = SeenIds(), _shorter_half(pool)
    failures = dict.fromkeys(streams, 0 if pool.seeds else _FAILURES)
    for number in count():
        stream = streams[number % len(streams)]
        if failures[stream] < _FAILURES:
            try:
                examples = _draw(stream, pool, short, salt, number, seen)
            except Unbindable as reason:
                skipped[f"depth {stream.depth}: {reason}"] += 1
                failures[stream] += 1
            else:
                failures[stream] = 0
                yield examples
        elif min(failures.values()) == _FAILURES:
            return


def _draw(
    stream: Stream, pool: Pool, short: Pool | None, salt: int, number: int, seen: SeenIds
) -> list[ExplainedExample]:
    """A shape keeps its turn for a few seeds, so that those which are hard to bind are not crowded out."""
    reason = Unbindable("no sound set of twins was found")
    wants_short = stable_hash(salt, "length", number) % _ANY_LENGTH_TURNS
    for attempt in range(_ATTEMPTS):
        if attempt % _ATTEMPTS_PER_SHAPE == 0:
            plan = stream.plan(_shape_key(salt, number, attempt))
        if plan:
            key = stable_hash(salt, number, attempt)
            try:
                if short and wants_short and attempt < _ATTEMPTS // 2:
                    examples = plan.examples(_short_seed(short, key, plan.is_linked), short, key, short=True)
                else:
                    examples = plan.examples(pool.seeds[(key if attempt else number) % len(pool.seeds)], pool, key)
            except Unbindable as error:
                reason = error
            else:
                if all(seen.add(example.id) for example in examples):
                    return examples
                reason = Unbindable("duplicate example")
    raise reason


def _shape_key(salt: int, number: int, attempt: int) -> int:
    return stable_hash(salt, "shape", number, attempt)


def _shorter_half(pool: Pool) -> Pool | None:
    """A model learns the same logic from short sentences, in half the time. None if there are too few to choose."""
    if len(pool.brief) < _FEWEST_SHORT:
        return None

    def shorter(items: list[_Item], sentences: Callable[[_Item], Sequence[Said]]) -> list[_Item]:
        ranked = sorted(items, key=lambda item: sum(len(said.proposition.statement) for said in sentences(item)))
        return ranked[: max(_FEWEST_SHORT, len(items) // 2)]

    seeds, partners = (shorter(each, lambda seed: seed.sentences) for each in (pool.seeds, pool.partners))
    return replace(pool, seeds=seeds, partners=partners, brief=shorter(pool.brief, lambda said: [said]))


def _short_seed(short: Pool, key: int, linked: bool) -> Seed:
    if linked:
        return short.seeds[(key >> 20) % len(short.seeds)]
    said = short.brief[(key >> 20) % len(short.brief)]
    return Seed(said.seed_id, key, said)
