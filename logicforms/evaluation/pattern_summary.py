"""What patterns add to a summary: ranks, majority baselines, paired changes, and scores by file and by rule."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from statistics import NormalDist
from typing import Any

from logicforms.evaluation.scores import Score
from logicforms.evaluation.summary import grouped, score_entry
from logicforms.predictors.patterns.predictor import PatternPredictor
from logicforms.predictors.patterns.schemes import FITTED
from logicforms.predictors.predictor import agrees
from logicforms.records import LABELS, Outcome

_UNREAD_SHOWN = 3
_MOST_NOTES = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class PatternOutcome(Outcome):
    """Its `group` is the pattern."""

    file: str
    rule: str


@dataclass(frozen=True, slots=True)
class Trial:
    """All outcomes of one condition. `places` say which item of which file each belongs to."""

    predictor: PatternPredictor
    outcomes: Sequence[PatternOutcome]
    places: Sequence[tuple[int, int]]

    @property
    def merges_labels(self) -> bool:
        """Whether one answer is right for two of the data's labels, which makes the task easier."""
        golds = {outcome.gold for outcome in self.outcomes} & set(LABELS)
        return any(sum(agrees(gold, answer) for gold in golds) > 1 for answer in self.predictor.answers)


def pattern_groups(groups: Sequence[dict[str, Any]], trials: Sequence[Trial]) -> list[dict[str, Any]]:
    """The groups stay in the order given. Those that merge labels rank among themselves."""
    by_name = {trial.predictor.condition.name: trial for trial in trials}
    entries = [group | _details(by_name[group["name"]]) for group in groups]
    for entry in entries:
        trial = by_name[entry["name"]]
        condition = trial.predictor.condition
        rivals = (other for other in entries if other["merges_labels"] == entry["merges_labels"])
        entry["rank"] = 1 + sum(other["score"] > entry["score"] for other in rivals)
        entry["change"] = _change(trial, by_name.get(condition.pattern.origin + condition.suffix, trials[0]))
    return entries


def pattern_notes(groups: Sequence[dict[str, Any]]) -> list[str]:
    lines = []
    if any(group["change"] for group in groups):
        lines.append("change is in points on the same pairs: from a variation's own pattern, else from the first")
    if any(group["merges_labels"] for group in groups):
        lines.append("an answer that merges two labels is right for both; compare its accuracy with its majority")
    lost = [group for group in groups if group["unread"] > group["n"] / 2]
    for group in lost[:_MOST_NOTES]:
        replies = ", ".join(map(repr, group["unread_replies"]))
        lines.append(
            f'most replies to "{group["name"]}" are not in its verbalizer, such as {replies}; see --verbalizer'
        )
    for group in groups:
        if group["tokens"]:
            tokens = ", ".join(f"{token!r} for {label}" for label, token in group["tokens"].items())
            lines.append(f'the most predictable tokens of "{group["name"]}" are {tokens}')
    return lines


def _details(trial: Trial) -> dict[str, Any]:
    condition = trial.predictor.condition
    scored = [outcome for outcome in trial.outcomes if outcome.correct is not None]
    golds = Counter(outcome.gold for outcome in scored)
    most = max(sum(count for gold, count in golds.items() if agrees(gold, each)) for each in trial.predictor.answers)
    unread = Counter(outcome.reply[:80] for outcome in scored if outcome.prediction is None)
    return {
        "pattern": condition.pattern.text,
        "verbalizer": None if condition.scheme in FITTED else condition.verbalizer.name,
        "scheme": condition.scheme,
        "variation": condition.pattern.variation or None,
        "tokens": trial.predictor.fitted_tokens,
        "merges_labels": trial.merges_labels,
        "majority": most / max(1, len(scored)),
        "unread": unread.total(),
        "unread_replies": dict(unread.most_common(_UNREAD_SHOWN)),
        "files": _scores_by(trial.outcomes, lambda outcome: outcome.file),
        "rules": _scores_by(trial.outcomes, lambda outcome: outcome.rule),
    }


def _scores_by(outcomes: Sequence[PatternOutcome], key: Callable[[PatternOutcome], str]) -> list[dict[str, Any]]:
    parts = grouped(outcomes, key)
    return [{"name": name, **score_entry(members, correct=True)} for name, members in parts.items() if name]


def _change(trial: Trial, reference: Trial) -> dict[str, Any] | None:
    """On the items that both scored. There is none between conditions that draw different distinctions."""
    is_alike = set(trial.predictor.answers) == set(reference.predictor.answers)
    if trial is reference or (not is_alike and (trial.merges_labels or reference.merges_labels)):
        return None
    before = dict(zip(reference.places, reference.outcomes, strict=True))
    changes = [
        (outcome.source_id, outcome.correct - earlier.correct)
        for place, outcome in zip(trial.places, trial.outcomes, strict=True)
        if outcome.correct is not None and (earlier := before.get(place)) and earlier.correct is not None
    ]
    return {"from": reference.predictor.condition.name, **asdict(paired_change(changes))} if changes else None


def paired_change(changes: Sequence[tuple[str, int]]) -> Score:
    """The mean of (source, -1 or 0 or 1), with a 95% interval that is clustered by source.

    Half a change in each direction is added to the variance, as Agresti and Min do, so that it is never zero.
    """
    count, mean = len(changes), sum(change for _, change in changes) / len(changes)
    residuals: dict[str, float] = {}
    for source, change in changes:
        residuals[source] = residuals.get(source, 0) + change - mean
    radius = NormalDist().inv_cdf(0.975) * math.sqrt(1 + math.fsum(x**2 for x in residuals.values())) / count
    return Score(count, mean, max(-1.0, mean - radius), min(1.0, mean + radius))
