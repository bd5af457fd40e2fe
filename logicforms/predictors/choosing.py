"""The predictor that suits a model and its data."""

from collections.abc import Mapping, Sequence
from typing import Any

from logicforms.arguments import refuse_outside, refuse_unused
from logicforms.errors import InputError
from logicforms.models.loading import ModelSource, load_model
from logicforms.models.model import Model
from logicforms.predictors.classifying import ClassifyingPredictor
from logicforms.predictors.patterns.conditions import is_original_t5
from logicforms.predictors.patterns.panel import Panel
from logicforms.predictors.patterns.schemes import scheme_named, scheme_names
from logicforms.predictors.picking import PickingPredictor
from logicforms.predictors.predictor import Predictor
from logicforms.predictors.prompting import SCHEMES, PromptingPredictor
from logicforms.predictors.voting import VotingPredictor
from logicforms.records import NOT_ENTAILMENT, Item, Pair, gold_of

MAX_VOTES = 1000
_WRITING = ("cot", "max_tokens", "temperature")
_PROMPTING = ("shots", "shots_from", "prompts", "scheme", *_WRITING)
_ONLY_WITH_PATTERNS = ("pattern", "verbalizer", "vary", "fit", "beams")
_ALSO_WITH_PATTERNS = ("shots", "shots_from", "scheme", "max_tokens")
_NOT_WITH_PATTERNS = ("labels", "prompts", "cot", "temperature")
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

    Other options go to `PromptingPredictor`, `Panel` or `load_model`. An option that would have no effect is refused.
    """
    if asks_for_patterns(options):
        panel = make_panel(model, files, labels=labels, votes=votes, shuffle=shuffle, seed=seed, **options)
        if len(panel.predictors) > 1:
            raise InputError("only evaluate compares several patterns, verbalizers or schemes; give one of each")
        return list(panel.predictors[0])
    options = {name: value for name, value in options.items() if name not in _ONLY_WITH_PATTERNS}
    if "scheme" in options:
        options["scheme"] = next(iter(scheme_names(options["scheme"])), None)
    prompting = {name: options.pop(name) for name in _PROMPTING if name in options}
    refuse_outside(1, MAX_VOTES, votes=votes)
    if votes == 1:
        refuse_unused("a run without --votes", no_shuffle=not shuffle)
    if isinstance(model, Predictor):
        refuse_unused("a predictor that is already made", **prompting, labels=labels, votes=votes > 1, **options)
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
        if _takes_trained_pattern(loaded, items, prompting):
            shared = {name: value for name, value in prompting.items() if name in _ALSO_WITH_PATTERNS}
            return Panel(loaded, [items], seed=seed, **shared).predictors[0][0]
        return PromptingPredictor(loaded, items, seed=seed, turn=turn, **prompting)

    def predictor(items: Sequence[Item]) -> Predictor:
        if votes == 1:
            return voter(items, 0)
        voters = [voter(items, turn) for turn in range(votes)] if not shuffle else [voter(items, 0)] * votes
        two_way = any(gold_of(item) == NOT_ENTAILMENT for item in items)
        return VotingPredictor(voters, shuffle=shuffle, seed=seed, two_way=two_way)

    return list(map(predictor, files))


def asks_for_patterns(options: Mapping[str, Any]) -> bool:
    schemes = scheme_names(options.get("scheme"))
    has_scheme = len(schemes) > 1 or any(name not in SCHEMES and scheme_named(name) for name in schemes)
    return has_scheme or any(options.get(name) not in (None, [], ()) for name in _ONLY_WITH_PATTERNS)


def make_panel(
    model: ModelSource | Model | Predictor,
    files: Sequence[Sequence[Item]],
    *,
    votes: int = 1,
    shuffle: bool = True,
    seed: int = 0,
    encoding: str | None = None,
    **options: Any,
) -> Panel:
    """The predictors for every pattern, verbalizer and scheme that the options name."""
    own = {name: options.pop(name) for name in (*_ONLY_WITH_PATTERNS, *_ALSO_WITH_PATTERNS) if name in options}
    others = {name: options.pop(name, None) for name in _NOT_WITH_PATTERNS}
    if isinstance(model, Predictor):
        raise InputError("patterns and their schemes do not apply to a predictor that is already made")
    loaded = open_model(model, options)
    if loaded.kind not in ("seq2seq", "causal", "endpoint", "prompted function", "manual"):
        refuse_unused(f"{loaded.name}, which takes no prompt", **own, consistency=True)
    refuse_unused("patterns and their schemes", **others, votes=votes != 1, no_shuffle=not shuffle)
    if not own.get("shots"):
        refuse_unused("a prompt without --shots", shots_from=own.get("shots_from"))
    return Panel(loaded, files, seed=seed, encoding=encoding, **own)


def _takes_trained_pattern(model: Model, items: Sequence[Item], prompting: Mapping[str, Any]) -> bool:
    is_plain = not any(map(prompting.get, _NOT_WITH_PATTERNS)) and scheme_named(prompting.get("scheme") or "string")
    return bool(is_plain) and is_original_t5(model) and all(isinstance(item, Pair) for item in items)


def open_model(model: ModelSource | Model, options: dict[str, Any]) -> Model:
    if not isinstance(model, Model):
        return load_model(model, **options)
    refuse_unused("a model that is already loaded", **dict.fromkeys(options, True))
    return model


def _check(model: Model, prompting: dict[str, Any], labels: object, shuffle: bool) -> None:
    if model.kind == "extractive":
        raise InputError(f"{model.name} answers with a span of a context, so it needs SQuAD data")
    if model.kind == "chooser":
        refuse_unused(f"{model.name}, which picks among options", labels=labels)
    if model.kind in ("classifier", "chooser", "function"):
        refuse_unused(f"{model.name}, which takes no prompt", **prompting, no_shuffle=not shuffle)
        return
    refuse_unused(f"{model.name}, which answers in words", labels=labels)
    if not prompting.get("shots"):
        refuse_unused("a prompt without --shots", shots_from=prompting.get("shots_from"))
    if prompting.get("scheme") not in (None, "string"):
        writing = {name: prompting.get(name) for name in _WRITING} | {"no_shuffle": not shuffle}
        refuse_unused(f"--scheme {prompting['scheme']}, in which the model writes nothing", **writing)
    if not shuffle and prompting.get("temperature") == 0:
        raise InputError("--no-shuffle needs a --temperature above 0, or every vote would be the same")
