"""`audit`: can an NLI file be solved without reasoning, does it leak, and are its labels right?"""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any

from logicforms.arguments import refuse_outside
from logicforms.corpus.dataset import Dataset
from logicforms.corpus.manifest import files_of_folder
from logicforms.corpus.reading import ReadOptions
from logicforms.errors import InputError
from logicforms.generators.audit_text import described
from logicforms.generators.splits import sentence_key
from logicforms.generators.training_set import TrainingSet
from logicforms.generators.verification import Fault, verify
from logicforms.paths import StrPath, as_path
from logicforms.progress import Progress, no_progress
from logicforms.records import Example, Pair
from logicforms.seeding import stable_hash

if TYPE_CHECKING:
    from logicforms.generators.baselines import TellingCue

Audited = StrPath | TrainingSet | Iterable[Pair] | Iterable[StrPath] | Mapping[str, Iterable[Pair]]
"""A file, a folder, several files, a training set, pairs, or pairs by the name of their split."""

DEFAULT_LIMIT = 30_000
_FEWEST_GROUPS = 10
_SHOWN = 20
_SPLIT_NAMES = ("train", "validation", "valid", "val", "dev", "test")
_PROGRESS_STEP = 1_000


@dataclass(frozen=True, slots=True)
class Leak:
    splits: tuple[str, str]
    sentences: int
    pairs: int
    examples: list[str]


@dataclass(frozen=True, slots=True)
class WrongLabel:
    split: str
    id: str
    reason: str


@dataclass(frozen=True, slots=True)
class Audit:
    """It is truthy when no label is wrong and nothing leaks. Shares run from 0 to 1."""

    rows: int
    labels: dict[str, int]
    splits: dict[str, dict[str, int]]
    skipped: dict[str, int]
    duplicates: int
    """Rows that repeat the premise and hypothesis of an earlier one."""
    conflicts: int
    """Pairs that occur under more than one label."""
    leaks: list[Leak]
    verified: int
    unknown_wording: int
    """Verified lines whose English could not be compared with their formula, for phrasings that are not bundled."""
    wrong_labels: int
    wrong: list[WrongLabel]
    """The first few."""
    baseline_rows: int
    baselines: dict[str, float]
    """Where logic examples are mixed with other rows, on the logic examples. Empty for too few labelled rows."""
    cues: "list[TellingCue]"
    original_baselines: dict[str, float]
    """On the other rows of such a mixture."""

    def __bool__(self) -> bool:
        return not self.wrong_labels and not self.leaks

    def __str__(self) -> str:
        return "\n".join(described(self))

    def as_dict(self) -> dict[str, Any]:
        return {"format": 1, "passed": bool(self), **asdict(self)}


def audit(
    data: Audited,
    *,
    limit: int = DEFAULT_LIMIT,
    seed: int = 0,
    reading: ReadOptions | None = None,
    progress: Progress = no_progress,
) -> Audit:
    """Audit the rows as one corpus, and each file as one of its splits.

    One file of a training set is also checked for leaks against the others. The baselines are fitted on a sample of
    about `limit` rows; everything else covers every row.
    """
    refuse_outside(1, limit=limit)
    splits, neighbours = _splits(data, reading or ReadOptions())
    pairs = [pair for dataset in splits.values() for pair in dataset.pairs]
    key = cache(sentence_key)
    labels_of = defaultdict(set)
    for pair in pairs:
        labels_of[key(pair.premise), key(pair.hypothesis)].add(pair.label)
    wrong, verified, unknown_wording = _verify(splits, progress)

    logic, others = list(filter(_has_formula, pairs)), [pair for pair in pairs if not _has_formula(pair)]
    fitted, baselines, cues = _baselines(logic or others, limit, seed, progress)
    return Audit(
        rows=len(pairs),
        labels=_labels(pairs),
        splits={name: _labels(dataset.pairs) for name, dataset in splits.items()},
        skipped=dict(sum((dataset.skipped for dataset in splits.values()), Counter[str]())),
        duplicates=len(pairs) - len(labels_of),
        conflicts=sum(len(labels) > 1 for labels in labels_of.values()),
        leaks=[leak for leak in _leaks(splits | neighbours, key) if splits.keys() & leak.splits],
        verified=verified,
        unknown_wording=unknown_wording,
        wrong_labels=len(wrong),
        wrong=wrong[:_SHOWN],
        baseline_rows=fitted,
        baselines=baselines,
        cues=cues,
        original_baselines=_baselines(others, limit, seed, progress)[1] if logic else {},
    )


def _splits(data: Any, reading: ReadOptions) -> tuple[dict[str, Dataset], dict[str, Dataset]]:
    """What to audit, and the other files of its training set."""
    if isinstance(data, TrainingSet):
        data = {split: data.lines(split) for split, share in data.recipe.shares.items() if share}
    if isinstance(data, Mapping):
        return {name: _of_pairs(rows) for name, rows in data.items()}, {}
    items = [data] if isinstance(data, str | os.PathLike) else list(data)
    if not items:
        raise InputError("there is nothing to audit")
    if not isinstance(items[0], str | os.PathLike):
        return {"data": _of_pairs(items)}, {}
    names = [os.fspath(name) for item in items for name in _files_in(item)]
    folder, own = as_path(names[0]).parent, as_path(names[0]).name
    listed = files_of_folder(folder) if len(names) == 1 else []
    others = [str(folder / name) for name in listed if own in listed and name != own and _has_rows(folder / name)]
    if len({os.path.realpath(name) for name in names}) < len(names):
        raise InputError("a file is named twice, and would seem to leak into itself")
    return {name: _read(name, reading) for name in names}, {name: _read(name, reading) for name in others}


def _files_in(source: StrPath) -> Sequence[StrPath]:
    folder = as_path(source)
    if not os.path.isdir(folder):  # noqa: PTH112
        return [source]
    listed = [folder / name for name in files_of_folder(folder)]
    found = listed or sorted(path for path in folder.iterdir() if _is_split(path.name.lower()))
    if not (found := [path for path in found if not path.exists() or _has_rows(path)]):
        raise InputError(f"{source}: the folder has no train, validation or test file; name the files")
    return found


def _is_split(name: str) -> bool:
    return name.split(".")[0] in _SPLIT_NAMES and ".manifest." not in name


def _has_rows(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _read(name: str, reading: ReadOptions) -> Dataset:
    dataset = reading.read(name)
    if not dataset.pairs:
        raise InputError(f"{dataset.origin} holds no pairs of a premise and a hypothesis")
    return dataset


def _of_pairs(rows: Iterable[object]) -> Dataset:
    pairs = []
    for row in rows:
        if not isinstance(row, Pair):
            raise InputError(f"audit takes pairs of a premise and a hypothesis, not {row!r:.60}")
        pairs.append(row)
    return Dataset(tuple(pairs))


def _has_formula(pair: Pair) -> bool:
    return isinstance(pair, Example) and bool(pair.formula or pair.atoms)


def _labels(pairs: Iterable[Pair]) -> dict[str, int]:
    return dict(sorted(Counter(pair.label or "unlabelled" for pair in pairs).items()))


def _verify(splits: Mapping[str, Dataset], progress: Progress) -> tuple[list[WrongLabel], int, int]:
    lines = [(name, pair) for name, dataset in splits.items() for pair in dataset.pairs if _has_formula(pair)]
    wrong, unknown_wording = [], 0
    for done, (name, example) in enumerate(lines, 1):
        assert isinstance(example, Example)
        try:
            unknown_wording += not verify(example)
        except Fault as fault:
            wrong.append(WrongLabel(name, example.id, str(fault)))
        if done % _PROGRESS_STEP == 0:
            progress("Verifying", done, len(lines))
    return wrong, len(lines), unknown_wording


def _leaks(splits: Mapping[str, Dataset], key: Callable[[str], str]) -> list[Leak]:
    if len(splits) < 2:
        return []
    sentences = {name: {key(text) for pair in data.pairs for text in _sentences(pair)} for name, data in splits.items()}
    pairs = {name: {(key(pair.premise), key(pair.hypothesis)) for pair in data.pairs} for name, data in splits.items()}
    return [
        Leak((first, second), len(shared), len(pairs[first] & pairs[second]), sorted(shared)[:3])
        for first, second in combinations(splits, 2)
        if (shared := sentences[first] & sentences[second])
    ]


def _sentences(pair: Pair) -> list[str]:
    atoms = pair.atoms if isinstance(pair, Example) else ()
    return [pair.premise, pair.hypothesis, *(text for a in atoms for text in (a.source, a.statement, a.negation))]


def _baselines(
    pairs: Sequence[Pair], limit: int, seed: int, progress: Progress
) -> "tuple[int, dict[str, float], list[TellingCue]]":
    groups = defaultdict(list)
    for pair in pairs:
        if pair.label:
            groups[_group(pair)].append(pair)
    sample: list[tuple[Pair, str]] = []
    for count, group in enumerate(sorted(groups, key=lambda group: stable_hash(seed, group))):
        if len(sample) >= limit and count >= _FEWEST_GROUPS:
            break
        sample += [(pair, group) for pair in groups[group]]
    if len(groups) < _FEWEST_GROUPS:
        return 0, {}, []
    from logicforms.generators.baselines import run_baselines

    return len(sample), *run_baselines([pair for pair, _ in sample], [group for _, group in sample], seed, progress)


def _group(pair: Pair) -> str:
    """Twins; else the examples made from one seed; else the pairs with one premise."""
    if isinstance(pair, Example):
        return pair.seed_id if pair.group == pair.id else pair.group
    return sentence_key(pair.premise)
