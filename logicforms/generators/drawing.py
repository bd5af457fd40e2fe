"""Draws distinct contrast sets from streams of shapes and a pool of sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from logicforms.generators.binding import Unbindable
from logicforms.generators.curriculum import Stream
from logicforms.generators.pool import Pool
from logicforms.records import ExplainedExample
from logicforms.seeding import stable_hash

_ATTEMPTS = 60
_ATTEMPTS_PER_SHAPE = 6
_FAILURES = 3
_BITS_PER_EXAMPLE = 128


def draw_sets(
    streams: Sequence[Stream], pool: Pool, salt: int, expected: int, skipped: Counter[str]
) -> Iterator[list[ExplainedExample]]:
    """Sets from each stream in turn, until the pool has no more to give. `expected` is about how many examples."""
    seen = _Seen(expected)
    failures = dict.fromkeys(streams, 0 if pool.seeds else _FAILURES)
    for number in count():
        stream = streams[number % len(streams)]
        if failures[stream] < _FAILURES:
            try:
                examples = _draw(stream, pool, salt, number, seen)
            except Unbindable as reason:
                skipped[f"depth {stream.depth}: {reason}"] += 1
                failures[stream] += 1
            else:
                failures[stream] = 0
                yield examples
        elif min(failures.values()) == _FAILURES:
            return


def _draw(stream: Stream, pool: Pool, salt: int, number: int, seen: "_Seen") -> list[ExplainedExample]:
    """A shape keeps its turn for a few seeds, so that those which are hard to bind are not crowded out."""
    reason = Unbindable("no sound set of twins was found")
    for attempt in range(_ATTEMPTS):
        if attempt % _ATTEMPTS_PER_SHAPE == 0:
            plan = stream.plan(stable_hash(salt, "shape", number, attempt))
        if plan:
            key = stable_hash(salt, number, attempt)
            try:
                examples = plan.examples(pool.seeds[(key if attempt else number) % len(pool.seeds)], pool, key)
            except Unbindable as error:
                reason = error
            else:
                if seen.add_if_new([example.id for example in examples]):
                    return examples
                reason = Unbindable("duplicate example")
    raise reason


class _Seen:
    """A bit for each id. No repeat gets past it, and a false alarm costs one more draw. A set would be 6x the size."""

    def __init__(self, expected: int) -> None:
        self._bits = bytearray(min(2**28, max(2**16, expected * _BITS_PER_EXAMPLE // 8)))

    def add_if_new(self, ids: Sequence[str]) -> bool:
        bits = self._bits
        places = [divmod(int(each, 16) % (8 * len(bits)), 8) for each in ids]
        for byte, bit in places:
            if bits[byte] >> bit & 1:
                return False
        for byte, bit in places:
            bits[byte] |= 1 << bit
        return len(set(ids)) == len(ids)
