"""`evaluate`: a model's accuracy on labelled data."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from logicforms.arguments import refuse_outside
from logicforms.corpus.dataset import Dataset
from logicforms.corpus.reading import ReadOptions
from logicforms.errors import InputError
from logicforms.evaluation import inputs
from logicforms.evaluation.answering import evaluate_spans
from logicforms.evaluation.benchmark import benchmark_summary
from logicforms.evaluation.outcomes import outcome_of
from logicforms.evaluation.pattern_runs import open_panel, training_pairs, try_patterns
from logicforms.evaluation.run import Run, heading
from logicforms.evaluation.saving import check_folder, save_run
from logicforms.evaluation.summary import accuracy_summary
from logicforms.models.manual import PromptSheet
from logicforms.models.model import Model
from logicforms.paths import StrPath
from logicforms.predictors.choosing import asks_for_patterns
from logicforms.predictors.predictor import Predictor
from logicforms.progress import Progress, no_progress, staged
from logicforms.records import Example, Item, Outcome, Pair


def evaluate(
    data: inputs.Data | Iterable[inputs.Data],
    model: inputs.AnyModel,
    *,
    output: StrPath | None = None,
    limit: int | None = None,
    seed: int = 0,
    reading: ReadOptions | None = None,
    progress: Progress = no_progress,
    fit: inputs.Data | None = None,
    fit_limit: int | None = None,
    consistency: bool = False,
    **options: Any,
) -> Run:
    """Score a model on files, folders, Datasets or lists of records, and save the run if `output` names a folder.

    Scores are given by pattern, else by file, or by rule for one generated corpus. `limit` samples each file. Other
    options are `labels`, `shots`, `shots_from`, `cot`, `max_tokens`, `prompts`, `scheme`, `votes`, `shuffle`,
    `temperature`, `pattern`, `verbalizer`, `vary` and `beams`, and those of `load_model`.
    """
    reading = reading or ReadOptions()
    sources = inputs.sources_of(data, inputs.test_files)
    refuse_outside(1, limit=limit, fit_limit=fit_limit)
    other_inputs = [fit, options.get("shots_from"), model.name if isinstance(model, Model) else None]
    check_folder(output, [*sources, *other_inputs])
    datasets = [inputs.labelled_dataset(source, reading, questions=True, spans=True) for source in sources]
    if any(dataset.span_questions for dataset in datasets):
        options |= {"fit": fit, "fit_limit": fit_limit, "consistency": consistency}
        return save_run(evaluate_spans(datasets, model, limit, seed, reading, progress, options), output)
    files = dict(zip(inputs.file_names(datasets), datasets, strict=True))
    items = [dataset.items for dataset in datasets]
    options["fit"] = training_pairs(fit, fit_limit, reading, seed)

    panel = open_panel(model, items, reading, seed, options) if consistency or asks_for_patterns(options) else None
    predictors = panel.predictors[0] if panel else inputs.open_predictors(model, items, reading, seed, options)
    loaded = predictors[0].model
    usage = copy(loaded.usage)
    skipped = sum((dataset.skipped for dataset in datasets), Counter[str]())
    answerable = _answerable(files, predictors, skipped)
    samples = {name: inputs.sample(each, limit, seed) for name, each in answerable.items()}
    if panel and (consistency or options.get("pattern") or options.get("vary") or len(panel.predictors) > 1):
        pairs = {name: [item for item in each if isinstance(item, Pair)] for name, each in samples.items()}
        outcomes, figures, settings = try_patterns(panel, pairs, consistency, progress, skipped)
    else:
        outcomes, figures = _by_file_or_rule(answerable, samples, predictors, progress)
        settings = inputs.model_settings(*predictors)

    settings |= inputs.data_settings(datasets, reading) | {"limit": limit, "seed": seed}
    summary = {**heading("evaluate", settings), "model": loaded.name, **figures}
    added = benchmark_summary(summary["groups"], outcomes, files)
    summary |= {"faults": added["faults"]} if "patterns" in settings else added
    summary |= {"skipped": dict(skipped), "usage": loaded.usage.since(usage)}
    return save_run(Run(summary, outcomes), output)


def export_prompts(data: inputs.Data | Iterable[inputs.Data], output: StrPath, **options: Any) -> int:
    """Write the prompts that `evaluate` would send with these options, and return their number.

    Once the file's `reply` column is filled in, `evaluate(data, load_replies(output), **options)` scores it.
    """
    sheet = PromptSheet(output)
    evaluate(data, Model("export", sheet), **options)
    return sheet.save()


def _group(item: Item, file_name: str, by_rule: bool) -> str:
    return item.rule if by_rule and isinstance(item, Example) else file_name


def _answerable(
    files: Mapping[str, Dataset], predictors: Sequence[Predictor], skipped: Counter[str]
) -> dict[str, list[Item]]:
    answerable = {
        name: list(filter(predictor.can_answer, dataset.items))
        for (name, dataset), predictor in zip(files.items(), predictors, strict=True)
    }
    first = predictors[0]
    if not any(answerable.values()):
        raise InputError(f"{first.model.name} {first.limitation}; the data has nothing else")
    if others := +Counter({name: len(dataset.items) - len(answerable[name]) for name, dataset in files.items()}):
        skipped[f"items of {', '.join(others)}: the model {first.limitation}"] = others.total()
    return answerable


def _by_file_or_rule(
    files: Mapping[str, Sequence[Item]],
    samples: Mapping[str, Sequence[Item]],
    predictors: Sequence[Predictor],
    progress: Progress,
) -> tuple[list[Outcome], dict[str, Any]]:
    by_rule = len(files) == 1
    outcomes: list[Outcome] = []
    for (name, items), predictor in zip(samples.items(), predictors, strict=True):
        predictions = predictor.predict(items, progress if by_rule else staged(progress, name))
        outcomes += map(outcome_of, items, predictions, (_group(item, name, by_rule) for item in items))
    inputs.refuse_unanswered(outcomes)
    sampled = {outcome.group for outcome in outcomes}
    groups = dict.fromkeys(_group(item, name, by_rule) for name, items in files.items() for item in items)
    return outcomes, accuracy_summary(outcomes, (group for group in groups if group in sampled))
