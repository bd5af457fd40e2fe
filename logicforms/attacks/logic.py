"""LogicAttack (Nakamura, Mashetty, Parmar, Varshney and Baral, 2023).

Each entailed pair that a model gets right is rebuilt by rules of inference. An attack succeeds where the model then
gives a wrong label. That is the paper's prose; its Algorithm 1 counts the right labels.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from logicforms.attacks.measures import formula_counts, negation_form, overlap_f1, source_text
from logicforms.models.model import Model
from logicforms.predictors.predictor import Predictor, agrees, judged, texts_of
from logicforms.progress import Progress, no_progress, staged
from logicforms.records import ENTAILMENT, AttackOutcome, Example, Pair, Prediction

NO_ANSWER = "the request failed"
ALREADY_WRONG = "the model gets the original wrong"


def logic_attack(
    predictor: Predictor,
    originals: Sequence[Pair],
    variants: Sequence[Example],
    similarities: Mapping[str, Model],
    progress: Progress = no_progress,
) -> list[AttackOutcome]:
    """One outcome for each variant of a pair that the model gets right, then one for each other pair."""
    predictions = predictor.predict(originals, staged(progress, "originals"))
    before = {pair.id: (pair, prediction) for pair, prediction in zip(originals, predictions, strict=True)}
    missed = {pair_id for pair_id, (_, prediction) in before.items() if not agrees(ENTAILMENT, prediction.answer)}
    tried = [variant for variant in variants if variant.seed_id not in missed]
    after = predictor.predict(tried, staged(progress, "attacks"))
    measures = _measures(tried, similarities, progress)
    return [
        *(
            _attacked(*before[variant.seed_id], variant, prediction, measured)
            for variant, prediction, measured in zip(tried, after, measures, strict=True)
        ),
        *(_not_attacked(*before[pair.id]) for pair in originals if pair.id in missed),
    ]


def _measures(
    variants: Sequence[Example], similarities: Mapping[str, Model], progress: Progress
) -> list[dict[str, float]]:
    texts = [(source_text(variant), f"{variant.premise} {variant.hypothesis}") for variant in variants]
    measures = [
        {"overlap_f1": round(overlap_f1(*pair), 4), **formula_counts(variant.formula)}
        for variant, pair in zip(variants, texts, strict=True)
    ]
    for name, model in similarities.items():
        for measured, reply in zip(measures, model.ask(texts, None, staged(progress, name)), strict=True):
            measured[name] = round(reply.scores[0], 4)
    return measures


def _attacked(
    pair: Pair, before: Prediction, variant: Example, after: Prediction, measures: dict[str, float]
) -> AttackOutcome:
    fields = judged(variant, after)
    return AttackOutcome(
        **fields,
        group=variant.rule,
        source_id=pair.id,
        status="skipped" if fields["correct"] is None else "failed" if fields["correct"] else "succeeded",
        reason=NO_ANSWER if fields["correct"] is None else "",
        queries=1,
        original=_described(pair, before),
        variant=_described(variant, after),
        measures=measures,
        traits={"negation": negation_form(variant)},
    )


def _not_attacked(pair: Pair, prediction: Prediction) -> AttackOutcome:
    fields: dict[str, Any] = judged(pair, prediction) | {"correct": None}
    return AttackOutcome(
        **fields,
        group="",
        source_id=pair.id,
        status="skipped",
        reason=NO_ANSWER if prediction.status == "failed" else ALREADY_WRONG,
        queries=0,
        original=_described(pair, prediction),
        variant=None,
        measures={},
        traits={},
    )


def _described(pair: Pair, prediction: Prediction) -> dict[str, str]:
    return {"id": pair.id, **texts_of(pair), "label": pair.label or "", "prediction": prediction.answer or ""}
