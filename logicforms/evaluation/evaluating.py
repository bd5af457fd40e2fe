"""`evaluate`: a model's accuracy on labelled data."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from typing import Any

from logicforms.corpus.reading import ReadOptions
from logicforms.corpus.sources import StrPath
from logicforms.errors import InputError
from logicforms.evaluation import inputs
from logicforms.evaluation.benchmark import benchmark_summary
from logicforms.evaluation.run import Run, heading
from logicforms.evaluation.saving import check_folder, save_run
from logicforms.evaluation.summary import accuracy_summary
from logicforms.models.manual import PromptSheet
from logicforms.models.model import Model
from logicforms.predictors.predictor import judged
from logicforms.progress import Progress, no_progress, staged
from logicforms.records import Example, Item, LogicQuestion, Outcome, Question
from logicforms.seeding import stable_id


def evaluate(
    data: inputs.Data | Iterable[inputs.Data],
    model: inputs.AnyModel,
    *,
    output: StrPath | None = None,
    limit: int | None = None,
    seed: int = 0,
    reading: ReadOptions | None = None,
    progress: Progress = no_progress,
    **options: Any,
) -> Run:
    """Score a model on files, folders, Datasets or lists of records, and save the run if `output` names a folder.

    Scores are given by file, or by rule for one generated corpus. `limit` samples each file. Other options are
    `labels`, `shots`, `shots_from`, `cot`, `max_tokens`, `prompts`, `scheme`, `votes`, `shuffle` and `temperature`,
    and those of `load_model`.
    """
    reading = reading or ReadOptions()
    sources = inputs.sources_of(data)
    inputs.refuse_empty_sample(limit=limit)
    check_folder(output, [*sources, options.get("shots_from"), model.name if isinstance(model, Model) else None])
    datasets = [inputs.labelled_dataset(source, reading, questions=True) for source in sources]
    predictors = inputs.open_predictors(model, [dataset.items for dataset in datasets], reading, seed, options)
    loaded = predictors[0].model
    usage = copy(loaded.usage)

    files = dict(zip(inputs.file_names(datasets), datasets, strict=True))
    by_rule = len(files) == 1
    skipped = sum((dataset.skipped for dataset in datasets), Counter[str]())
    outcomes: list[Outcome] = []
    groups: dict[str, None] = {}
    unanswerable = Counter[str]()
    for (name, dataset), predictor in zip(files.items(), predictors, strict=True):
        answerable = list(filter(predictor.can_answer, dataset.items))
        unanswerable[name] = len(dataset.items) - len(answerable)
        items = inputs.sample(answerable, limit, seed)
        predictions = predictor.predict(items, progress if by_rule else staged(progress, name))
        groups |= dict.fromkeys(_group(item, name, by_rule) for item in answerable)
        outcomes += [
            Outcome(
                **judged(item, each), group=_group(item, name, by_rule), source_id=_source(item), types=_types(item)
            )
            for item, each in zip(items, predictions, strict=True)
        ]
    if not outcomes:
        raise InputError(f"{loaded.name} {predictors[0].limitation}; the data has nothing else")
    if unanswerable.total():
        skipped[f"items of {', '.join(+unanswerable)}: the model {predictors[0].limitation}"] = unanswerable.total()
    inputs.refuse_unanswered(outcomes)

    sampled = {outcome.group for outcome in outcomes}
    settings = inputs.model_settings(*predictors) | inputs.data_settings(datasets, reading)
    summary = {
        **heading("evaluate", settings | {"limit": limit, "seed": seed}),
        "model": loaded.name,
        **accuracy_summary(outcomes, (group for group in groups if group in sampled)),
    }
    summary |= benchmark_summary(summary["groups"], outcomes, files)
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


def _source(item: Item) -> str:
    """Twins have one source, and so have the questions on one passage. By text, since files repeat their ids."""
    if isinstance(item, Question):
        return item.group if isinstance(item, LogicQuestion) else stable_id(item.context or item.question)
    return item.seed_id if isinstance(item, Example) else stable_id(item.premise, item.hypothesis)


def _types(item: Item) -> list[str]:
    return [item.rule] if isinstance(item, LogicQuestion) else list(getattr(item, "types", ()))
