"""The three splits of `augment`, made as they are read or saved."""

import heapq
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any

from logicforms.corpus.dataset import Dataset
from logicforms.errors import InputError
from logicforms.generators.curriculum import Stream
from logicforms.generators.drawing import draw_sets, prepare_sets
from logicforms.generators.folder import save_folder
from logicforms.generators.formats import FORMATS, Line, as_original, as_two_way, which_follows
from logicforms.generators.generate import TooFewExamples
from logicforms.generators.pool import Pool, build_pool, texts_of
from logicforms.generators.splits import SPLITS, Splits
from logicforms.paths import StrPath
from logicforms.progress import Progress
from logicforms.realizers.realizer import Realizer
from logicforms.records import ExplainedExample, Pair, Question
from logicforms.seeding import stable_hash

_FEWEST_SEEDS = 700
_PROGRESS_STEP = 1_000


@dataclass(frozen=True)
class Recipe:
    """The settings, as the manifest records them."""

    requested: int
    seed: int
    limit: int | None
    output_format: str
    two_way: bool
    originals: bool
    shares: Mapping[str, float]
    rules: Sequence[str]
    """Empty for the catalogue."""
    depths: Sequence[int]
    distractors: int | None
    held_out: Mapping[str, Sequence[object]]
    credit: str | None


@dataclass
class Tally:
    """The lines of one split. `labels` and `depths` count its logic examples."""

    originals: int = 0
    labels: Counter[str] = field(default_factory=Counter)
    depths: Counter[int] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)


@dataclass(eq=False, repr=False)
class TrainingSet:
    """`train`, `validation` and `test` are lists. `lines` and `save` hold nothing in memory, and give the same."""

    _dataset: Dataset
    recipe: Recipe
    _training: Sequence[Stream]
    _test: Sequence[Stream]
    _realizer: Realizer
    _inputs: Sequence[StrPath]
    _progress: Progress
    counts: dict[str, Tally] = field(default_factory=dict)
    """By split, once it has been made."""

    @cached_property
    def train(self) -> list[Line]:
        return list(self.lines("train"))

    @cached_property
    def validation(self) -> list[Line]:
        return list(self.lines("validation"))

    @cached_property
    def test(self) -> list[Line]:
        return list(self.lines("test"))

    @property
    def skipped_seeds(self) -> Counter[str]:
        """Rows that no logic example was built around, by reason. They remain among the originals."""
        return sum((pool.skipped for pool in self._pools.values()), self._dataset.skipped)

    @cached_property
    def skipped_rules(self) -> list[str]:
        """The user's rules that have no sound twins, or whose `given` the seed pairs cannot guarantee."""
        streams = {each for each in (*self._training, *self._test) if each.depth == 1 and each.syllabus.rules}
        return sorted({rule.title for stream in streams for rule in stream.barren_rules()})

    def lines(self, split: str) -> Iterator[Line]:
        """The user's rows, spread evenly among the logic examples."""
        if split not in SPLITS:
            raise InputError(f"there is no split {split!r}; the splits are {', '.join(SPLITS)}")
        quota, tally = self._quota(split), Tally()
        rows = self._splits.rows[split] if self.recipe.originals else []
        labelled = [row for row in rows if isinstance(row, Pair) and row.label]
        originals = map(self._line, map(as_original, labelled))
        placed = 0
        for lines in self._sets(split, quota, tally):
            # A whole set comes first, so that a reader that guesses types from the first lines sees every one.
            yield from lines
            due = len(labelled) * tally.labels.total() // quota
            if due > placed:
                yield from islice(originals, due - placed)
                placed = due
        yield from originals
        tally.originals = len(labelled)
        self.counts[split] = tally
        self._report_shortfall(split, quota)

    def save(self, folder: StrPath, *, parquet: bool = False) -> Path:
        """Write the splits, `manifest.json` and a data card. An earlier training set in the folder is replaced."""
        # The small splits go first: what they lack, the training split makes up.
        makers = {split: partial(self.lines, split) for split in reversed(SPLITS) if self.recipe.shares[split]}
        return save_folder(folder, parquet, self._inputs, makers, self.manifest)

    def manifest(self) -> dict[str, Any]:
        tallies = {split: self._tally(split) for split in SPLITS if self.recipe.shares[split]}
        return {
            **self._realizer.describe(),
            **asdict(self.recipe),
            "input": {
                "name": Path(self._dataset.origin).name,
                "sha256": self._dataset.digest,
                "rows": len(self._dataset),
            },
            "examples": sum(tally.labels.total() for tally in tallies.values()),
            "labels": _ordered(sum((tally.labels for tally in tallies.values()), Counter[str]())),
            "splits": {
                split: {"originals": each.originals, "labels": _ordered(each.labels), "depths": _ordered(each.depths)}
                for split, each in tallies.items()
            },
            "skipped": {
                "seeds": _ordered(self.skipped_seeds),
                "sets": _ordered(sum((tally.skipped for tally in tallies.values()), Counter[str]())),
                "rules": self.skipped_rules,
            },
        }

    def __repr__(self) -> str:
        return f"<TrainingSet of {self.recipe.requested:,} logic examples on {self._dataset.origin}>"

    def _sets(self, split: str, quota: int, tally: Tally) -> Iterator[list[Line]]:
        streams = self._test if split == "test" else self._training
        pool, salt = self._pools[split], stable_hash(self.recipe.seed, split)
        prepare_sets(streams, salt, quota // self._set_size, self._realizer.workers)
        sets = draw_sets(streams, pool, salt, tally.skipped)
        made = 0
        for turn, twins in enumerate(sets if quota else ()):
            lines = self._lines_of(twins, turn)[: quota - made]
            made += len(lines)
            tally.depths[twins[0].depth] += len(lines)
            for line in lines:
                tally.labels[line.answer if isinstance(line, Question) else line.label] += 1
            yield lines
            if turn % _PROGRESS_STEP == 0 or made == quota:
                self._progress(f"Writing {split}", made, quota)
            if made == quota:
                return

    def _lines_of(self, twins: list[ExplainedExample], turn: int) -> list[Line]:
        """A set's own hash decides which of its lines comes first, so that position says nothing."""
        luck = int(twins[0].id, 16)
        if FORMATS[self.recipe.output_format].options:
            return [which_follows(twins, turn + stable_hash(self.recipe.seed, turn // 4))]
        if self.recipe.two_way:
            twins = [twins[0], twins[1 + turn % 2]]
        first = luck % len(twins)
        return list(map(self._line, twins[first:] + twins[:first]))

    def _line(self, example: ExplainedExample) -> Line:
        two_way = self.recipe.two_way
        return FORMATS[self.recipe.output_format].line(as_two_way(example) if two_way else example, two_way)

    @property
    def _set_size(self) -> int:
        return 1 if FORMATS[self.recipe.output_format].options else 2 if self.recipe.two_way else 3

    def _quota(self, split: str) -> int:
        if split == "train":
            return self.recipe.requested - sum(self._tally(other).labels.total() for other in SPLITS[1:])
        size = self._set_size
        sets, share = self.recipe.requested // size, self.recipe.shares[split]
        return size * max(int(sets * share + 1e-6), bool(share) and sets * (1 - share) >= 2 and sets >= 3)

    def _tally(self, split: str) -> Tally:
        if split not in self.counts:
            for _ in self.lines(split):
                pass
        return self.counts[split]

    def _report_shortfall(self, split: str, quota: int) -> None:
        tally = self.counts[split]
        made = tally.labels.total()
        if made == quota:
            return
        reasons = "; ".join([*tally.skipped, *(f"no twins for {name}" for name in self.skipped_rules)])
        if split == "train" and not made:
            reasons = reasons or "; ".join(f"{count:,} {reason}" for reason, count in self.skipped_seeds.items())
            raise InputError(f"{self._dataset.origin}: no logic example could be made ({reasons})")
        remedy = "add seeds" if split == "train" else "the training split makes up the rest"
        message = f"the {split} split has only {made:,} of its {quota:,} logic examples ({reasons or 'no usable seed'})"
        warnings.warn(f"{message}; {remedy}", TooFewExamples, stacklevel=2)

    @cached_property
    def _splits(self) -> Splits:
        seed, limit = self.recipe.seed, self.recipe.limit
        rows = list(self._dataset.seeds)
        if limit:
            rows = heapq.nsmallest(limit, rows, key=lambda row: stable_hash(seed, "sample", *texts_of(row)))
        return Splits(rows, self.recipe.shares, seed)

    @cached_property
    def _pools(self) -> dict[str, Pool]:
        """Only as many seeds are parsed as there are sets to build around them."""
        pools = {}
        for split in reversed(SPLITS):
            most = max(_FEWEST_SEEDS, round(self.recipe.requested * self.recipe.shares[split] / 3))
            pool = build_pool(self._splits.rows[split], self._realizer, self.recipe.seed, self._progress, limit=most)
            pools[split] = self._splits.confine(pool, split)
        return pools


def _ordered(counts: Mapping[Any, int]) -> dict[str, int]:
    return {str(key): counts[key] for key in sorted(counts)}
