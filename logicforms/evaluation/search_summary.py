"""The figures of an attack that searches, all derived from its outcomes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from statistics import fmean, median
from typing import Any

from logicforms.attacks.goals import is_f1_drop
from logicforms.attacks.logic import ALREADY_WRONG
from logicforms.evaluation.scores import share
from logicforms.evaluation.summary import answer_counts, mean_measures, score_entry, trait_splits
from logicforms.records import AttackOutcome


def search_summary(outcomes: Sequence[AttackOutcome]) -> dict[str, Any]:
    attacked = [outcome for outcome in outcomes if outcome.status != "skipped"]
    successes = [outcome for outcome in attacked if outcome.status == "succeeded"]
    counted = [outcome for outcome in outcomes if outcome.status != "skipped" or outcome.reason == ALREADY_WRONG]
    overall = score_entry(attacked, correct=False)
    measures = mean_measures(counted)
    # A few absurd texts decide a mean perplexity.
    for name in [name for name in measures if name.startswith("perplexity")]:
        measures[f"median_{name}"] = median(outcome.measures[name] for outcome in successes)
    search = {
        "examples": len(outcomes),
        "attacked": len(attacked),
        "succeeded": len(successes),
        "not_attacked": dict(Counter(outcome.reason for outcome in outcomes if outcome.reason)),
        "queries": _mean_queries(attacked),
        "queries_of_successes": _mean_queries(successes),
        "robustqa_count": asdict(share((outcome.source_id, outcome.status != "failed") for outcome in counted)),
        "robustqa_queries": _mean_queries(counted),
        "edits": dict(
            Counter(kind for each in successes for kind in (each.variant or {})["edits"].split(", ")).most_common()
        ),
    }
    if "f1_before" in measures:
        drops = (
            (each.source_id, is_f1_drop(each.measures["f1_before"], each.measures["f1_after"])) for each in attacked
        )
        search["f1_drop"] = asdict(share(drops))
    return {
        "overall": overall,
        "groups": [{"name": outcomes[0].group, **overall}],
        "controls": [],
        "search": search,
        "measures": measures,
        "splits": trait_splits(attacked),
        "answers": answer_counts(outcomes),
    }


def _mean_queries(outcomes: Sequence[AttackOutcome]) -> float | None:
    return fmean(outcome.queries for outcome in outcomes) if outcomes else None
