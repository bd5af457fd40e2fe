"""The tables that a benchmark adds to a report."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from statistics import fmean
from typing import Any

from logicforms.corpus.dataset import TASKS
from logicforms.evaluation.published import SETS, SYSTEMS
from logicforms.evaluation.run import METRICS, Run, score_of
from logicforms.evaluation.scores import Score
from logicforms.evaluation.tables import Row, Table, rows_by_run
from logicforms.records import Outcome

_ACCURACY = METRICS["evaluate"]
_Entry = Mapping[str, Any]


def benchmark_tables(runs: Mapping[str, Run]) -> Iterator[Table]:
    runs = {title: run for title, run in runs.items() if run.summary["task"] == "evaluate"}
    if any(len(run.groups) > 1 for run in runs.values()) and (rows := rows_by_run(runs, _listed("tasks"))):
        yield Table("Accuracy by task, over all its items, % [95% interval]", list(runs), rows, _ACCURACY)
    if rows := rows_by_run(runs, _listed("types")):
        yield Table("Accuracy by reasoning type, % [95% interval]", list(runs), rows, _ACCURACY)
    yield from _beside_published(runs)
    for title, run in runs.items():
        if "ballots" in run.summary:
            yield _ballots(title, run)
    for direct, reasoned in product(runs, repeat=2):
        if _differ_in_cot(runs[direct], runs[reasoned]):
            yield from _cot_table(direct, reasoned, cot_confusion(runs[direct], runs[reasoned]))


def _listed(key: str) -> Callable[[Run], dict[str, Score]]:
    return lambda run: {entry["name"]: score_of(entry) for entry in run.summary.get(key, ())}


def _beside_published(runs: Mapping[str, Run]) -> Iterator[Table]:
    """Every mean is over the sets in the table, so that columns can be compared. Two files of a set count as one."""
    columns = [{group["name"]: group for group in run.summary["groups"] if group["n"]} for run in runs.values()]
    known = {name: group for column in columns for name, group in column.items() if group.get("set") in SETS}

    def row(title: str, names: Sequence[str], is_total: bool) -> Row:
        sets = {known[name]["set"]: [x for x in names if known[x]["set"] == known[name]["set"]] for name in names}
        ours = [
            f"{100 * fmean(fmean(column[name]['score'] for name in files) for files in sets.values()):.2f}"
            if column.keys() >= set(names)
            else None
            for column in columns
        ]
        theirs = zip(*(SETS[name].scores for name in sets), strict=True)
        return Row(title, [*ours, *(f"{fmean(scores):.2f}" for scores in theirs)], is_total)

    rows = [row(f"{name} ({group['set']})", [name], False) for name, group in known.items()]
    if len(known) > 1:
        by_task = {task: [name for name, group in known.items() if group["task"] == task] for task in TASKS}
        rows += [row(f"mean, {task}", names, True) for task, names in by_task.items() if names]
        rows.append(row("mean", list(known), True))
    if rows:
        yield Table("Accuracy beside GLoRE's published results on the whole sets, %", [*runs, *SYSTEMS], rows)


def _ballots(title: str, run: Run) -> Table:
    summary = run.summary
    count = len(summary["ballots"])
    shuffled = ["given order", *(f"shuffle {turn}" for turn in range(1, count))]
    names = shuffled if summary["settings"]["shuffle"] == "yes" else [f"sample {turn + 1}" for turn in range(count)]

    def row(name: str, ballots: Sequence[_Entry], vote: _Entry, is_total: bool = False) -> Row:
        alone = [f"{100 * ballot['score']:.1f}" if ballot["n"] else None for ballot in ballots]
        return Row(name, [*alone, *[None] * (count - len(alone)), f"{100 * vote['score']:.1f}"], is_total)

    rows = [row(group["name"], group["ballots"], group) for group in summary["groups"] if group["n"]]
    rows.append(row("overall", summary["ballots"], summary["overall"], True))
    return Table(f"{title}: accuracy of each ballot alone, and of the vote, %", [*names, "vote"], rows)


def cot_confusion(direct: Run, reasoned: Run) -> Counter[tuple[bool, bool]]:
    """The items that both runs scored, counted by (right without a chain of thought, right with one)."""

    def scored(run: Run) -> dict[tuple[str, ...], bool]:
        return {_key(each): each.correct for each in run.outcomes if each.correct is not None}

    without, with_cot = scored(direct), scored(reasoned)
    return Counter((right, with_cot[key]) for key, right in without.items() if key in with_cot)


def _key(outcome: Outcome) -> tuple[str, ...]:
    return outcome.group, outcome.id, *outcome.input.values()


def _differ_in_cot(direct: Run, reasoned: Run) -> bool:
    first, second = direct.summary["settings"], reasoned.summary["settings"]
    # Replies given by hand come in two files, whose names say nothing of the model.
    is_manual = direct.is_manual and reasoned.is_manual
    return bool(not first.get("cot") and second.get("cot") and (is_manual or first.get("model") == second.get("model")))


def _cot_table(direct: str, reasoned: str, counts: Counter[tuple[bool, bool]]) -> Iterator[Table]:
    if total := counts.total():
        rows = [
            Row(
                name,
                [f"{100 * counts[before, after] / total:.1f} ({counts[before, after]:,})" for after in (True, False)],
            )
            for name, before in (("right without", True), ("wrong without", False))
        ]
        title = f"Chain of thought: {direct} without, {reasoned} with, % (count) of {total:,} items"
        yield Table(title, ["right with", "wrong with"], rows)
