"""Rules and seeds in, labelled examples out."""

import os
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from logicforms.arguments import refuse_outside
from logicforms.corpus.dataset import Dataset
from logicforms.corpus.reading import read
from logicforms.corpus.seeds import bundled_seeds
from logicforms.corpus.writing import json_line
from logicforms.errors import InputError
from logicforms.generators.plan import Plan
from logicforms.generators.pool import Pool, build_pool
from logicforms.generators.presets import preset_named
from logicforms.generators.schedule import Made, Schedule
from logicforms.generators.seen import SeenIds
from logicforms.grammar.catalogue import RuleSource, catalogue, load_rules
from logicforms.logic.rule import Rule
from logicforms.logic.validity import require_claims
from logicforms.progress import Progress, no_progress
from logicforms.realizers.connectives import Wording
from logicforms.realizers.phrasings import load_phrasings
from logicforms.realizers.realizer import Realizer
from logicforms.records import Example, Pair, Sentence
from logicforms.seeding import stable_id
from logicforms.workers import map_batches

if TYPE_CHECKING:
    from logicforms.realizers.llm import LlmRealizer

Seeds = str | os.PathLike[str] | Dataset | Iterable[Pair | Sentence | str | tuple[str, str]] | None
"""A file, records, plain sentences, or (premise, hypothesis) tuples of entailed pairs. None is the bundled seeds."""

_BATCH = 2_000
_PATIENCE = 5_000
_PROGRESS_STEP = 1_000


class TooFewExamples(UserWarning):
    """The seeds could not give as many distinct examples as were asked for."""


def generate(
    seeds: Seeds = None,
    rules: RuleSource | Iterable[RuleSource] | None = None,
    *,
    preset: str | None = None,
    n: int | None = None,
    seed: int = 0,
    limit: int | None = None,
    phrasings: str | os.PathLike[str] | None = None,
    llm: "LlmRealizer | None" = None,
    spacy_model: str | None = None,
    workers: int | None = None,
    only: Collection[str] | None = None,
    wrap_all: bool = False,
    progress: Progress = no_progress,
) -> "Corpus":
    """A corpus that is made as you iterate over it, or pass it to `write`.

    Without `n`, each rule is applied once to each usable seed. The rules default to those of `preset`, else to the
    catalogue; a false claim raises ClaimError at once. `limit` takes a random sample of the seeds. `only` names the
    seeds to build examples around, while all remain available as partners. `wrap_all` negates every sentence with
    "it is not the case that".
    """
    refuse_outside(1, n=n, limit=limit)
    default_rules = preset_named(preset).rules if preset else catalogue()
    chosen = load_rules(default_rules if rules is None else rules)
    if not chosen:
        raise InputError("no rule was given")
    require_claims(chosen)
    wording = Wording(load_phrasings(phrasings), plain=preset is not None)
    realizer = Realizer(spacy_model, workers, llm, wrap_all)
    return Corpus(as_dataset(seeds), chosen, wording, realizer, preset, n, seed, limit, only, progress)


def as_dataset(seeds: Seeds) -> Dataset:
    if seeds is None:
        return bundled_seeds()
    if isinstance(seeds, Dataset | str | os.PathLike):
        dataset = seeds if isinstance(seeds, Dataset) else read(seeds)
        if dataset and not dataset.seeds:
            raise InputError(f"{dataset.origin} holds questions; seeds are NLI pairs or plain sentences")
        return dataset
    rows = [_as_record(row) for row in seeds]
    pairs = tuple(row for row in rows if isinstance(row, Pair))
    sentences = tuple(row for row in rows if isinstance(row, Sentence))
    return Dataset(pairs, sentences, Counter(), "the seeds", stable_id(*rows))


def _as_record(row: Pair | Sentence | str | tuple[str, str]) -> Pair | Sentence:
    match row:
        case Pair() | Sentence():
            return row
        case str():
            return Sentence(stable_id(row), row)
        case (str(premise), str(hypothesis)):
            return Pair(stable_id(premise, hypothesis), premise, hypothesis, "entailment")
    raise InputError(f"a seed must be a Pair, a sentence or a (premise, hypothesis) tuple, not {row!r:.80}")


@dataclass(eq=False, repr=False)
class Corpus:
    """Iterating gives the same examples every time. The counts describe the latest pass."""

    _dataset: Dataset
    _rules: Sequence[Rule]
    _wording: Wording
    _realizer: Realizer
    _preset: str | None
    _n: int | None
    _seed: int
    _limit: int | None
    _only: Collection[str] | None
    _progress: Progress
    labels: Counter[str] = field(default_factory=Counter)
    skipped_examples: Counter[str] = field(default_factory=Counter)

    @property
    def skipped_seeds(self) -> Counter[str]:
        return self._dataset.skipped + self._pool.skipped

    @property
    def skipped(self) -> Counter[str]:
        """Seed rows and single examples that were left out, by reason."""
        return self.skipped_seeds + self.skipped_examples

    def __iter__(self) -> Iterator[Example]:
        # Taking an example over from another process costs as much as making it.
        return self._made(_as_it_is, workers=1)

    def json_lines(self) -> Iterator[bytes]:
        """The examples as `write` stores them, made on every core."""
        return self._made(json_line, self._realizer.workers)

    def _made(self, finish: Callable[[Example], Made], workers: int | None) -> Iterator[Made]:
        self.labels, self.skipped_examples = Counter(), Counter()
        pool = self._pool
        seeds = [seed for seed in pool.seeds if self._only is None or seed.id in self._only]
        plans = [Plan(rule, self._wording, any(seed.hypothesis for seed in pool.seeds)) for rule in self._rules]
        if self._n and self._n < len(plans):
            # Rules tend to be listed by label, so the first few would all have the same one.
            spread = {place * len(plans) // self._n for place in range(self._n)}
            plans = [plans[place] for place in sorted(range(len(plans)), key=lambda place: place not in spread)]
        schedule = Schedule(pool, seeds, plans, bool(self._n), finish, min(_BATCH, self._n or _BATCH))
        total = self._n or schedule.round
        made = 0
        for made, (label, example) in enumerate(self._distinct(schedule, total, workers), 1):
            self.labels[label] += 1
            yield example
            if made % _PROGRESS_STEP == 0:
                self._progress("Generating", made, total)
            if made == self._n:
                return
        if not made and self._only is None:
            reasons = "; ".join(f"{number:,} {reason}" for reason, number in self.skipped.most_common())
            raise InputError(f"{self._dataset.origin}: no example could be made (skipped: {reasons or 'nothing'})")
        if self._n:
            message = f"the seeds gave only {made:,} distinct examples of the {self._n:,} asked for; add seeds or rules"
            warnings.warn(message, TooFewExamples, stacklevel=2)

    def manifest(self) -> dict[str, object]:
        return {
            **self._realizer.describe(),
            "seed": self._seed,
            "preset": self._preset,
            "requested": self._n,
            "limit": self._limit,
            "rules": [str(rule) for rule in self._rules],
            "input": {"sha256": self._dataset.digest, "rows": len(self._dataset), "seeds_used": len(self._pool.seeds)},
            "examples": self.labels.total(),
            "labels": dict(sorted(self.labels.items())),
            "skipped": {
                "seeds": dict(sorted(self.skipped_seeds.items())),
                "examples": dict(sorted(self.skipped_examples.items())),
            },
        }

    def __repr__(self) -> str:
        return f"<Corpus on {self._dataset.origin}, rules: {len(self._rules)}; iterate over it, or write it>"

    @cached_property
    def _pool(self) -> Pool:
        # Twice n leaves room for seeds that one rule or another cannot use.
        wanted = 2 * self._n if self._n and self._only is None else None
        settings = self._dataset.seeds, self._realizer, self._seed, self._progress
        return build_pool(*settings, wanted=wanted, limit=self._limit, pairs_only=self._preset is not None)

    def _distinct(self, schedule: Schedule[Made], total: int, workers: int | None) -> Iterator[tuple[str, Made]]:
        seen = SeenIds()
        misses, patience = 0, max(_PATIENCE, 2 * schedule.round)
        with closing(map_batches(schedule, schedule.starts, workers, total // schedule.batch_size)) as batches:
            for number, turn in enumerate(chain.from_iterable(batches)):
                if not isinstance(turn, str) and seen.add(turn[0]):
                    misses = 0
                    yield turn[1:]
                    continue
                if number < schedule.round:
                    self.skipped_examples[turn if isinstance(turn, str) else "duplicate example"] += 1
                misses += 1
                if misses > patience:
                    return


def _as_it_is(example: Example) -> Example:
    return example
