"""`attack`: how often rules of logic turn a model's right answer into a wrong one."""

from collections.abc import Iterable
from copy import copy
from typing import Any, Literal

from logicforms.attacks.logic import logic_attack
from logicforms.attacks.variants import make_variants
from logicforms.corpus.reading import ReadOptions
from logicforms.corpus.sources import StrPath
from logicforms.errors import InputError
from logicforms.evaluation import inputs
from logicforms.evaluation.run import Run, heading
from logicforms.evaluation.saving import check_folder, save_run
from logicforms.evaluation.summary import attack_summary
from logicforms.grammar.catalogue import RuleSource, bundled_rules, load_rules
from logicforms.models.loading import load_similarity
from logicforms.models.model import Model
from logicforms.predictors.predictor import judged
from logicforms.progress import Progress, no_progress, staged
from logicforms.records import Outcome

RECIPES = ("logicattack",)
_ENCODERS: dict[Literal["bertscore", "embedding_similarity"], str] = {
    "bertscore": "FacebookAI/roberta-base",
    "embedding_similarity": "sentence-transformers/all-MiniLM-L6-v2",
}


def attack(
    data: inputs.Data,
    model: inputs.AnyModel,
    *,
    output: StrPath | None = None,
    recipe: str | None = None,
    rules: RuleSource | Iterable[RuleSource] | None = None,
    limit: int | None = None,
    controls: int = 100,
    wrap_all: bool = False,
    bertscore: bool | str = False,
    similarity: bool | str = False,
    seed: int = 0,
    workers: int | None = None,
    spacy_model: str | None = None,
    reading: ReadOptions | None = None,
    progress: Progress = no_progress,
    **options: Any,
) -> Run:
    """Attack the entailed pairs that a model gets right, with LogicAttack's nine rules or with `rules`.

    `limit` samples the entailed pairs that can be put into logic, and `controls` is how many of those the controls
    are built around. `bertscore` and `similarity` are a switch or an encoder's name. Other options are as for
    `evaluate`.
    """
    if recipe not in (None, *RECIPES):
        raise InputError(f"--recipe {recipe} is unknown; for NLI data there is {', '.join(RECIPES)}")
    reading = reading or ReadOptions()
    rule_sources = [rules] if isinstance(rules, str) or not isinstance(rules, Iterable) else list(rules)
    own_rules = load_rules([source for source in rule_sources if source is not None], reading.encoding)
    all_rules = own_rules or list(bundled_rules("logicattack"))
    inputs.refuse_empty_sample(limit=limit, controls=controls)
    check_folder(output, [data, *rule_sources, options.get("shots_from")])
    dataset = inputs.labelled_dataset(data, reading)
    predictor = inputs.open_predictor(model, reading, seed, options)
    usage = copy(predictor.model.usage)
    encoders = _encoders({"bertscore": bertscore, "embedding_similarity": similarity}, options)

    variants = make_variants(
        dataset.pairs,
        all_rules,
        limit=limit,
        controls=controls,
        seed=seed,
        wrap_all=wrap_all,
        workers=workers,
        spacy_model=spacy_model,
        progress=progress,
    )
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
        "recipe": "logicattack",
        "rules": [f"({rule})" for rule in own_rules],
        "wrap_all": wrap_all,
        "parser": variants.manifest.get("pipeline"),
        **{name: encoder.identity.get("model", encoder.name) for name, encoder in encoders.items()},
        "limit": limit,
        "controls": controls,
        "seed": seed,
    }
    summary = {
        **heading("attack", settings),
        "model": predictor.model.name,
        **attack_summary(outcomes, (rule.title for rule in all_rules), control_outcomes),
        "skipped": dict(dataset.skipped + variants.skipped),
        "usage": predictor.model.usage.since(usage),
    }
    return save_run(Run(summary, outcomes, control_outcomes), output)


def _encoders(wanted: dict[str, bool | str], options: dict[str, Any]) -> dict[str, Model]:
    shared = {name: options[name] for name in ("cache", "device") if name in options}
    return {
        measure: load_similarity(measure, default if name is True else name, **shared)
        for measure, default in _ENCODERS.items()
        if (name := wanted[measure])
    }
