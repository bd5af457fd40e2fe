"""Shares with 95% intervals that allow for outcomes with a common source."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Score:
    """With `n` of 0 there is no score: it reads 0, in an interval from 0 to 1."""

    n: int
    score: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{100 * self.score:.1f} [{100 * self.low:.1f}, {100 * self.high:.1f}]" if self.n else "-"


def share(trials: Iterable[tuple[str, bool]]) -> Score:
    """The share of hits among (source, hit), with Wilson's interval at the effective sample size."""
    sizes: Counter[str] = Counter()
    hits: Counter[str] = Counter()
    for source, hit in trials:
        sizes[source] += 1
        hits[source] += hit
    if not sizes:
        return Score(0, 0.0, 0.0, 1.0)
    rate = hits.total() / sizes.total()
    weight = _Z**2 / _effective_size(sizes, hits, rate)
    centre = (rate + weight / 2) / (1 + weight)
    radius = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return Score(sizes.total(), rate, max(0.0, min(rate, centre - radius)), min(1.0, max(rate, centre + radius)))


def _effective_size(sizes: Counter[str], hits: Counter[str], rate: float) -> float:
    """How many independent trials would give the cluster-robust variance."""
    n, sources = sizes.total(), len(sizes)
    # If all outcomes of a source always went the same way, the sample would be worth this much.
    least = n**2 / sum(size**2 for size in sizes.values())
    if sources == 1 or rate in (0, 1):
        return least
    spread = math.fsum((hits[source] - rate * size) ** 2 for source, size in sizes.items())
    variance = sources / (sources - 1) * spread / n**2
    return min(n, max(least, rate * (1 - rate) / variance)) if variance else n
