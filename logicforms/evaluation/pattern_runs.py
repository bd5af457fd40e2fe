"""`evaluate` with patterns: every condition on the same sample of each file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from logicforms.arguments import refuse_unused
from logicforms.corpus.reading import ReadOptions
from logicforms.evaluation import inputs
from logicforms.evaluation.consistency import ConsistencyCheck
from logicforms.evaluation.outcomes import source_of
from logicforms.evaluation.pattern_summary import PatternOutcome, Trial, pattern_groups, pattern_notes
from logicforms.evaluation.summary import accuracy_summary
from logicforms.predictors.choosing import make_panel
from logicforms.predictors.patterns.panel import Panel
from logicforms.predictors.patterns.predictor import PatternPredictor
from logicforms.predictors.patterns.training_pairs import TrainingPairs
from logicforms.predictors.predictor import judged
from logicforms.progress import Progress, staged
from logicforms.records import Example, Item, Outcome, Pair
from logicforms.seeding import stable_id

FIT_LIMIT = 1000


def training_pairs(
    data: inputs.Data | None, limit: int | None, reading: ReadOptions, seed: int
) -> TrainingPairs | None:
    if data is None:
        refuse_unused("a run without --fit", fit_limit=limit)
        return None
    dataset = inputs.labelled_dataset(data, reading)
    sample = [item for item in inputs.sample(dataset.pairs, limit or FIT_LIMIT, seed) if isinstance(item, Pair)]
    return TrainingPairs(dataset.pairs, sample, dataset.origin, dataset.digest)


def open_panel(
    model: inputs.AnyModel, files: Sequence[Sequence[Item]], reading: ReadOptions, seed: int, options: dict[str, Any]
) -> Panel:
    if options.get("shots_from") is not None:
        options = options | {"shots_from": inputs.labelled_dataset(options["shots_from"], reading).pairs}
    return make_panel(model, files, seed=seed, encoding=reading.encoding, **options)


def try_patterns(
    panel: Panel, files: Mapping[str, Sequence[Pair]], consistency: bool, progress: Progress, skipped: Counter[str]
) -> tuple[list[Outcome], dict[str, Any], dict[str, object]]:
    """The outcomes, the summary's figures, and the settings. What is left out is counted in `skipped`."""
    check = ConsistencyCheck(panel) if consistency else None
    skipped.update(panel.skipped)
    trials: list[Trial] = []
    for row in panel.predictors:
        if trials and trials[-1].predictor.condition.pattern is not row[0].condition.pattern:
            panel.outputs.forget()
        done = len(trials), len(panel.predictors)
        trial = _trial(row, files, _among(progress, *done), skipped)
        trials += [trial] if trial.outcomes else []
    outcomes: list[Outcome] = [outcome for trial in trials for outcome in trial.outcomes]
    inputs.refuse_unanswered(outcomes)

    figures = accuracy_summary(outcomes, ())
    figures["groups"] = pattern_groups(figures["groups"], trials)
    figures["notes"] = pattern_notes(figures["groups"])
    if check:
        figures["consistency"] = check.summary(list(files.values()), source_of, staged(progress, "consistency"))
    settings = inputs.model_settings(panel.predictors[0][0])
    digest = stable_id(*(row[0].settings[key] for row in panel.predictors for key in ("prompt", "scheme")))
    schemes = list(dict.fromkeys(condition.scheme for condition in panel.conditions))
    return outcomes, figures, settings | {"prompts": None, "prompt": None, "patterns": digest, "scheme": schemes}


def _among(progress: Progress, done: int, total: int) -> Progress:
    """One bar for all conditions, in hundredths of each."""
    return lambda _, part, whole: progress("patterns, %", 100 * done + 100 * part // max(1, whole), 100 * total)


def _trial(
    row: Sequence[PatternPredictor], files: Mapping[str, Sequence[Pair]], progress: Progress, skipped: Counter[str]
) -> Trial:
    outcomes: list[PatternOutcome] = []
    places: list[tuple[int, int]] = []
    for number, (predictor, (name, pairs)) in enumerate(zip(row, files.items(), strict=True)):
        if not predictor.suits_labels:
            skipped[f"verbalizers on {name}: they join entailment with a label that it does not have"] += 1
            continue
        places += [(number, index) for index in range(len(pairs))]
        outcomes += [
            PatternOutcome(
                **judged(pair, prediction),
                group=predictor.condition.name,
                source_id=source_of(pair),
                file=name,
                rule=pair.rule if isinstance(pair, Example) else "",
            )
            for pair, prediction in zip(pairs, predictor.predict(pairs, progress), strict=True)
        ]
    return Trial(row[0], outcomes, places)
