"""`attack`: how often rules of logic, or a search over edits, turn a model's right answer into a wrong one."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, Literal

from logicforms.arguments import refuse_outside, refuse_unused
from logicforms.attacks.goals import Goal
from logicforms.attacks.logic import logic_attack
from logicforms.attacks.recipe import Recipe
from logicforms.attacks.recipes import DEFAULT, RECIPES, find_recipe, with_synonyms
from logicforms.attacks.tools import MASKED_MODEL, SIMILARITY_MODEL, Tools
from logicforms.attacks.variants import make_variants
from logicforms.corpus.dataset import Dataset
from logicforms.corpus.reading import ReadOptions
from logicforms.errors import InputError
from logicforms.evaluation import inputs
from logicforms.evaluation.adversarial_data import check_export, export_successes
from logicforms.evaluation.run import Run, heading
from logicforms.evaluation.saving import check_folder, save_run
from logicforms.evaluation.searching import SearchPlan, choose_goal, search_attack
from logicforms.evaluation.summary import attack_summary
from logicforms.grammar.catalogue import RuleSource, bundled_rules, load_rules
from logicforms.logic.rule import Rule
from logicforms.models.loading import load_similarity
from logicforms.models.model import Model
from logicforms.paths import StrPath
from logicforms.predictors.predictor import judged
from logicforms.progress import Progress, no_progress, staged
from logicforms.records import Outcome

LOGICATTACK = "logicattack"
CONTROLS = 100
_ENCODERS: dict[Literal["bertscore", "embedding_similarity"], str] = {
    "bertscore": "FacebookAI/roberta-base",
    "embedding_similarity": SIMILARITY_MODEL,
}


def attack(
    data: inputs.Data,
    model: inputs.AnyModel,
    *,
    output: StrPath | None = None,
    recipe: str | Recipe | None = None,
    limit: int | None = None,
    seed: int = 0,
    spacy_model: str | None = None,
    similarity: bool | str = False,
    rules: RuleSource | Iterable[RuleSource] | None = None,
    controls: int = CONTROLS,
    wrap_all: bool = False,
    bertscore: bool | str = False,
    workers: int | None = None,
    budget: int | None = None,
    goal: str | Goal | None = None,
    synonyms: str | None = None,
    wordnet: StrPath | None = None,
    masked_model: str | None = None,
    quality: bool = True,
    export: StrPath | None = None,
    mix: float | None = None,
    reading: ReadOptions | None = None,
    progress: Progress = no_progress,
    **options: Any,
) -> Run:
    """Attack the examples that a model gets right. The default recipe is `faithful` for SQuAD, `logicattack` for NLI.

    `rules` to `workers` are for `logicattack`, whose `limit` samples the entailed pairs that can be put into logic;
    `controls` is how many of those the controls are built around. `bertscore` and `similarity` are a switch or an
    encoder's name. `budget` to `mix` are for the recipes that search. Other options are as for `evaluate`.
    """
    reading = reading or ReadOptions()
    chosen = _recipe(recipe)
    rule_sources = [rules] if isinstance(rules, str) or not isinstance(rules, Iterable) else list(rules)
    own_rules = load_rules([source for source in rule_sources if source is not None], reading.encoding)
    refuse_outside(1, limit=limit, controls=controls, budget=budget)
    check_folder(output, [data, *rule_sources, options.get("shots_from")])
    dataset = inputs.labelled_dataset(data, reading, spans=recipe != LOGICATTACK)
    if chosen is None and not dataset.span_questions:
        searching = {"budget": budget, "goal": goal, "synonyms": synonyms, "wordnet": wordnet, "export": export}
        refuse_unused(
            f"the recipe {LOGICATTACK}", **searching, masked_model=masked_model, no_quality=not quality, mix=mix
        )
        encoders = {"bertscore": bertscore, "embedding_similarity": similarity}
        building = {"limit": limit, "controls": controls, "seed": seed, "wrap_all": wrap_all}
        parsing = {"workers": workers, "spacy_model": spacy_model}
        run = _logicattack(dataset, model, own_rules, encoders, building, parsing, reading, progress, options)
        return save_run(run, output)

    chosen = chosen or RECIPES[DEFAULT]
    if chosen is RECIPES["logic"] and not dataset.span_questions:
        raise InputError(f"the recipe logic is for SQuAD data; for NLI data there is {LOGICATTACK}")
    refuse_unused(
        f"the recipe {chosen.name}",
        rule=own_rules,
        wrap_all=wrap_all,
        bertscore=bertscore,
        controls=controls != CONTROLS,
    )
    check_export(export, mix, dataset, data, output)
    tools = Tools(
        masked_model=masked_model or MASKED_MODEL,
        similarity_model=similarity if isinstance(similarity, str) else SIMILARITY_MODEL,
        wordnet_folder=wordnet,
        spacy_model=spacy_model,
        **_shared(options),
    )
    plan = SearchPlan(
        recipe=with_synonyms(chosen, synonyms) if synonyms else chosen,
        goal=choose_goal(goal, chosen, dataset),
        budget=budget or chosen.budget,
        tools=tools,
        quality=quality,
        limit=limit,
        seed=seed,
    )
    run, results = search_attack(dataset, model, plan, reading, progress, options)
    if export is not None:
        counts = export_successes(results, chosen.name, dataset, export, mix, seed)
        run = replace(run, summary={**run.summary, "export": counts})
    return save_run(run, output)


def _recipe(recipe: str | Recipe | None) -> Recipe | None:
    """None for LogicAttack, and for no choice."""
    if recipe is None or isinstance(recipe, Recipe):
        return recipe
    found = find_recipe(recipe)
    if found is None and recipe != LOGICATTACK:
        raise InputError(f"--recipe {recipe} is unknown; there are {', '.join([LOGICATTACK, *RECIPES])}")
    return found


def _shared(options: dict[str, Any]) -> dict[str, Any]:
    """The victim's options that hold for the attacker's models too."""
    return {name: options[name] for name in ("cache", "device") if name in options}


def _logicattack(
    dataset: Dataset,
    model: inputs.AnyModel,
    own_rules: Sequence[Rule],
    wanted: dict[str, bool | str],
    building: dict[str, Any],
    parsing: dict[str, Any],
    reading: ReadOptions,
    progress: Progress,
    options: dict[str, Any],
) -> Run:
    all_rules = list(own_rules or bundled_rules(LOGICATTACK))
    predictor = inputs.open_predictor(model, reading, building["seed"], options)
    usage = copy(predictor.model.usage)
    encoders = _encoders(wanted, options)

    variants = make_variants(dataset.pairs, all_rules, **building, **parsing, progress=progress)
    outcomes = logic_attack(predictor, variants.originals, variants.attacks, encoders, progress)
    inputs.refuse_unanswered(outcomes)
    predictions = predictor.predict(variants.controls, staged(progress, "controls"))
    control_outcomes = [
        Outcome(**judged(control, prediction), group=control.rule, source_id=control.seed_id)
        for control, prediction in zip(variants.controls, predictions, strict=True)
    ]

    settings = {
        **inputs.model_settings(predictor),
        **inputs.data_settings([dataset], reading),
        "recipe": LOGICATTACK,
        "rules": [f"({rule})" for rule in own_rules],
        "wrap_all": building["wrap_all"],
        "parser": variants.manifest.get("pipeline"),
        **{name: encoder.identity.get("model", encoder.name) for name, encoder in encoders.items()},
        **{name: building[name] for name in ("limit", "controls", "seed")},
    }
    summary = {
        **heading("attack", settings),
        "model": predictor.model.name,
        **attack_summary(outcomes, (rule.title for rule in all_rules), control_outcomes),
        "skipped": dict(dataset.skipped + variants.skipped),
        "usage": predictor.model.usage.since(usage),
    }
    return Run(summary, outcomes, control_outcomes)


def _encoders(wanted: dict[str, bool | str], options: dict[str, Any]) -> dict[str, Model]:
    return {
        measure: load_similarity(measure, default if name is True else name, **_shared(options))
        for measure, default in _ENCODERS.items()
        if (name := wanted[measure])
    }
