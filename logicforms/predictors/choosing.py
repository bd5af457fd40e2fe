"""The predictor that suits a model and its data."""

from collections.abc import Sequence
from typing import Any

from logicforms.errors import InputError
from logicforms.models.loading import ModelSource, load_model
from logicforms.models.model import Model
from logicforms.predictors.classifying import ClassifyingPredictor
from logicforms.predictors.picking import PickingPredictor
from logicforms.predictors.predictor import Predictor
from logicforms.predictors.prompting import PromptingPredictor
from logicforms.predictors.voting import VotingPredictor
from logicforms.records import NOT_ENTAILMENT, Item, gold_of

MAX_VOTES = 1000
_WRITING = ("cot", "max_tokens", "temperature")
_PROMPTING = ("shots", "shots_from", "prompts", "scheme", *_WRITING)
_SAMPLING_TEMPERATURE = 0.7


def make_predictor(model: ModelSource | Model | Predictor, **options: Any) -> Predictor:
    return make_predictors(model, [()], **options)[0]


def make_predictors(
    model: ModelSource | Model | Predictor,
    files: Sequence[Sequence[Item]],
    *,
    labels: str | Sequence[str] | None = None,
    votes: int = 1,
    shuffle: bool = True,
    seed: int = 0,
    **options: Any,
) -> list[Predictor]:
    """One for each file's items, all on one model.

    Other options go to `PromptingPredictor` or `load_model`. An option that would have no effect is refused.
    """
    prompting = {name: options.pop(name) for name in _PROMPTING if name in options}
    if not 1 <= votes <= MAX_VOTES:
        raise InputError(f"--votes is from 1 to {MAX_VOTES}, not {votes}")
    if votes == 1:
        _refuse({"no_shuffle": not shuffle}, "a run without --votes")
    if isinstance(model, Predictor):
        _refuse(prompting | {"labels": labels, "votes": votes > 1} | options, "a predictor that is already made")
        return [model] * len(files)
    loaded = open_model(model, options)
    _check(loaded, prompting, labels, shuffle)
    if not shuffle:
        prompting["temperature"] = prompting.get("temperature") or _SAMPLING_TEMPERATURE

    def voter(items: Sequence[Item], turn: int) -> Predictor:
        if loaded.kind == "chooser":
            return PickingPredictor(loaded)
        if loaded.kind in ("classifier", "function"):
            return ClassifyingPredictor(loaded, labels)
        return PromptingPredictor(loaded, items, seed=seed, turn=turn, **prompting)

    def predictor(items: Sequence[Item]) -> Predictor:
        if votes == 1:
            return voter(items, 0)
        voters = [voter(items, turn) for turn in range(votes)] if not shuffle else [voter(items, 0)] * votes
        two_way = any(gold_of(item) == NOT_ENTAILMENT for item in items)
        return VotingPredictor(voters, shuffle=shuffle, seed=seed, two_way=two_way)

    return list(map(predictor, files))


def open_model(model: ModelSource | Model, options: dict[str, Any]) -> Model:
    if not isinstance(model, Model):
        return load_model(model, **options)
    _refuse(dict.fromkeys(options, True), "a model that is already loaded")
    return model


def _check(model: Model, prompting: dict[str, Any], labels: object, shuffle: bool) -> None:
    if model.kind == "chooser":
        _refuse({"labels": labels}, f"{model.name}, which picks among options")
    if model.kind in ("classifier", "chooser", "function"):
        _refuse(prompting | {"no_shuffle": not shuffle}, f"{model.name}, which takes no prompt")
        return
    _refuse({"labels": labels}, f"{model.name}, which answers in words")
    if not prompting.get("shots"):
        _refuse({"shots_from": prompting.get("shots_from")}, "a prompt without --shots")
    if prompting.get("scheme") not in (None, "string"):
        writing = {name: prompting.get(name) for name in _WRITING} | {"no_shuffle": not shuffle}
        _refuse(writing, f"--scheme {prompting['scheme']}, in which the model writes nothing")
    if not shuffle and prompting.get("temperature") == 0:
        raise InputError("--no-shuffle needs a --temperature above 0, or every vote would be the same")


def _refuse(options: dict[str, Any], target: str) -> None:
    for name, value in options.items():
        if value:
            raise InputError(f"--{name.replace('_', '-')} does not apply to {target}")
