"""The figures of `summary.json`, all derived from outcomes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from statistics import fmean
from typing import Any, TypeVar

from logicforms.evaluation.scores import share
from logicforms.records import AttackOutcome, Outcome

_AnyOutcome = TypeVar("_AnyOutcome", bound=Outcome)


def accuracy_summary(outcomes: Sequence[Outcome], groups: Iterable[str]) -> dict[str, Any]:
    by_group = grouped(outcomes, lambda outcome: outcome.group, groups)
    scores = [{"name": name, **score_entry(members, correct=True)} for name, members in by_group.items()]
    return {
        "overall": score_entry(outcomes, correct=True),
        "groups": scores,
        "controls": [],
        "mean_of_groups": mean_score(scores),
        "answers": answer_counts(outcomes),
        "confusion": confusion(outcomes),
    }


def attack_summary(
    outcomes: Sequence[AttackOutcome], groups: Iterable[str], controls: Sequence[Outcome]
) -> dict[str, Any]:
    tried = [outcome for outcome in outcomes if outcome.variant is not None]
    by_group = grouped(tried, lambda outcome: outcome.group, groups)
    scores = [{"name": name, **_attack_scores(members)} for name, members in by_group.items()]
    by_control = grouped(controls, lambda outcome: outcome.group)
    by_gold = grouped(controls, lambda outcome: outcome.gold)
    return {
        "overall": score_entry(tried, correct=False),
        "groups": scores,
        "controls": [
            {"name": name, **score_entry(members, correct=False), "gold": members[0].gold}
            for name, members in by_control.items()
        ],
        "controls_overall": score_entry(controls, correct=False),
        "controls_by_gold": [
            {"name": gold, **score_entry(members, correct=False)} for gold, members in by_gold.items()
        ],
        "mean_of_groups": mean_score(scores),
        "measures": mean_measures(tried),
        "splits": trait_splits(tried),
        "originals": {
            "attacked": len({outcome.source_id for outcome in tried}),
            "not_attacked": len(outcomes) - len(tried),
        },
        "answers": answer_counts([*outcomes, *controls]),
        "confusion": confusion(tried),
        "controls_confusion": confusion(controls),
    }


def confusion(outcomes: Iterable[Outcome]) -> dict[str, dict[str, int]]:
    """Counts by gold, then by prediction or by the reason that there is none."""
    table: dict[str, Counter[str]] = defaultdict(Counter)
    for outcome in outcomes:
        if outcome.correct is not None:
            table[outcome.gold][outcome.prediction or outcome.answer_status] += 1
    return {gold: dict(sorted(row.items())) for gold, row in sorted(table.items())}


def score_entry(outcomes: Iterable[Outcome], *, correct: bool) -> dict[str, Any]:
    """The share of scored outcomes that are correct, or that are not."""
    scored = (outcome for outcome in outcomes if outcome.correct is not None)
    return asdict(share((outcome.source_id, outcome.correct == correct) for outcome in scored))


def _attack_scores(outcomes: Sequence[AttackOutcome]) -> dict[str, Any]:
    return {
        **score_entry(outcomes, correct=False),
        "measures": mean_measures(outcomes),
        "splits": trait_splits(outcomes),
    }


def mean_measures(outcomes: Sequence[AttackOutcome]) -> dict[str, float]:
    names = dict.fromkeys(name for outcome in outcomes for name in outcome.measures)
    return {name: fmean(each.measures[name] for each in outcomes if name in each.measures) for name in names}


def trait_splits(outcomes: Sequence[AttackOutcome]) -> dict[str, dict[str, Any]]:
    parts: dict[str, dict[str, list[Outcome]]] = defaultdict(lambda: defaultdict(list))
    for outcome in outcomes:
        for trait, value in outcome.traits.items():
            parts[trait][value].append(outcome)
    return {
        trait: {value: score_entry(values[value], correct=False) for value in sorted(values)}
        for trait, values in parts.items()
    }


def answer_counts(outcomes: Sequence[Outcome]) -> dict[str, int]:
    statuses = Counter(outcome.answer_status for outcome in outcomes)
    return {
        "unparsed": statuses["unparsed"],
        "refused": statuses["refused"],
        "truncated": statuses["truncated"],
        "failed": statuses["failed"],
        "inputs_truncated": sum(outcome.input_truncated for outcome in outcomes),
    }


def mean_score(scores: Sequence[dict[str, Any]]) -> float | None:
    present = [score["score"] for score in scores if score["n"]]
    return fmean(present) if present else None


def grouped(
    outcomes: Iterable[_AnyOutcome], key: Callable[[_AnyOutcome], str], order: Iterable[str] = ()
) -> dict[str, list[_AnyOutcome]]:
    groups: dict[str, list[_AnyOutcome]] = {name: [] for name in order}
    for outcome in outcomes:
        groups.setdefault(key(outcome), []).append(outcome)
    return groups
