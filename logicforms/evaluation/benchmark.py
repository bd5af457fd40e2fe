"""What a benchmark adds to a summary: scores by task, by reasoning type and by ballot, and the faults of the data."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from logicforms.corpus.dataset import TASKS, Dataset, Fault
from logicforms.corpus.faults import repeats
from logicforms.evaluation.published import SYSTEMS, set_of
from logicforms.evaluation.summary import grouped, mean_score, score_entry
from logicforms.predictors.predictor import agrees
from logicforms.records import Outcome


def benchmark_summary(
    groups: Sequence[dict[str, Any]], outcomes: Sequence[Outcome], files: Mapping[str, Dataset]
) -> dict[str, Any]:
    by_group = grouped(outcomes, lambda outcome: outcome.group)
    groups = [group | _described(files.get(group["name"])) | _ballots(by_group[group["name"]]) for group in groups]
    tasks = []
    for task in TASKS:
        if members := [group for group in groups if group.get("task") == task]:
            pooled = score_entry((each for group in members for each in by_group[group["name"]]), correct=True)
            tasks.append({"name": task, **pooled, "mean_of_groups": mean_score(members)})
    by_type: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        for name in outcome.types:
            by_type[name].append(outcome)
    return {
        "groups": groups,
        "tasks": tasks,
        "types": [{"name": name, **score_entry(by_type[name], correct=True)} for name in sorted(by_type)],
        **_ballots(outcomes),
        "faults": [{"file": name, **asdict(fault)} for name, dataset in files.items() for fault in _faults(dataset)],
    }


def _described(dataset: Dataset | None) -> dict[str, Any]:
    """GLoRE counts NaN-NLI as NLI, although its answers are Yes and No."""
    if dataset is None or not dataset.task:
        return {}
    published = set_of(dataset)
    if published is None:
        return {"task": dataset.task}
    shares = {system: round(score / 100, 4) for system, score in zip(SYSTEMS, published.scores, strict=True)}
    return {"task": published.task, "set": published.name, "published": shares}


def _ballots(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    """The accuracy of each ballot alone. An item with fewer orders than there are votes starts over."""

    def alone(outcome: Outcome, turn: int) -> Outcome:
        answer = outcome.votes[turn % len(outcome.votes)]["prediction"]
        return outcome if outcome.correct is None else replace(outcome, correct=agrees(outcome.gold, answer))

    count = max(len(outcome.votes) for outcome in outcomes)
    scores = [score_entry((alone(outcome, turn) for outcome in outcomes), correct=True) for turn in range(count)]
    return {"ballots": scores} if scores else {}


def _faults(dataset: Dataset) -> Sequence[Fault]:
    """Other data than a benchmark's file is scored as it stands, and its intervals allow for repeats."""
    if dataset.task:
        return dataset.faults
    return [Fault(kind, count, scored=True) for kind, count in Counter(repeats(dataset.items).values()).items()]
