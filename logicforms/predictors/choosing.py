"""The predictor that suits a model."""

from collections.abc import Sequence
from typing import Any

from logicforms.errors import InputError
from logicforms.models.loading import ModelSource, load_model
from logicforms.models.model import Model
from logicforms.predictors.classifying import ClassifyingPredictor
from logicforms.predictors.predictor import Predictor
from logicforms.predictors.prompting import PromptingPredictor
from logicforms.records import Pair


def make_predictor(
    model: ModelSource | Model | Predictor,
    *,
    labels: str | Sequence[str] | None = None,
    shots: int = 0,
    shots_from: Sequence[Pair] | None = None,
    cot: bool = False,
    max_tokens: int | None = None,
    seed: int = 0,
    **model_options: Any,
) -> Predictor:
    """Other options go to `load_model`. An option that would have no effect is refused."""
    prompting = {"shots": shots, "shots_from": shots_from, "cot": cot, "max_tokens": max_tokens}
    if isinstance(model, Predictor):
        _refuse(prompting | {"labels": labels} | model_options, "a predictor that is already made")
        return model
    if isinstance(model, Model):
        _refuse(dict.fromkeys(model_options, True), "a model that is already loaded")
    else:
        model = load_model(model, **model_options)
    if model.kind in ("classifier", "function"):
        _refuse(prompting, f"{model.name}, which takes no prompt")
        return ClassifyingPredictor(model, labels)
    _refuse({"labels": labels}, f"{model.name}, which answers in words")
    if not shots:
        _refuse({"shots_from": shots_from}, "a prompt without --shots")
    return PromptingPredictor(model, shots=shots, shots_from=shots_from, cot=cot, max_tokens=max_tokens, seed=seed)


def _refuse(options: dict[str, Any], target: str) -> None:
    for name, value in options.items():
        if value:
            raise InputError(f"--{name.replace('_', '-')} does not apply to {target}")
