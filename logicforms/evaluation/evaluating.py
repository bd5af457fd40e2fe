"""`evaluate`: a model's accuracy on labelled data."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from pathlib import Path
from typing import Any

from logicforms.corpus.dataset import Dataset
from logicforms.corpus.reading import ReadOptions
from logicforms.corpus.sources import StrPath
from logicforms.errors import InputError
from logicforms.evaluation import inputs
from logicforms.evaluation.run import Run, heading
from logicforms.evaluation.saving import check_folder, save_run
from logicforms.evaluation.summary import accuracy_summary
from logicforms.predictors.predictor import judged
from logicforms.progress import Progress, no_progress
from logicforms.records import Example, Outcome, Pair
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
    """Score a model on one or more files, Datasets or lists of pairs, and save the run if `output` names a folder.

    Scores are given by file, or by rule for one generated corpus. `limit` samples each file. Other options are
    `labels`, `shots`, `shots_from`, `cot` and `max_tokens`, and those of `load_model`.
    """
    reading = reading or ReadOptions()
    sources = _sources(data)
    inputs.refuse_empty_sample(limit=limit)
    check_folder(output, [*sources, options.get("shots_from")])
    datasets = [inputs.labelled_dataset(source, reading) for source in sources]
    predictor = inputs.open_predictor(model, reading, seed, options)
    usage = copy(predictor.model.usage)

    names = _names(datasets)
    items = [
        (_group(pair, name, by_rule=len(datasets) == 1), pair)
        for name, dataset in zip(names, datasets, strict=True)
        for pair in inputs.sample(dataset.pairs, limit, seed)
    ]
    predictions = predictor.predict([pair for _, pair in items], progress)
    outcomes = [
        Outcome(**judged(pair, prediction), group=group, source_id=_source_id(pair))
        for (group, pair), prediction in zip(items, predictions, strict=True)
    ]
    inputs.refuse_unanswered(outcomes)

    sampled = {group for group, _ in items}
    groups = names if len(datasets) > 1 else (_group(pair, names[0], by_rule=True) for pair in datasets[0].pairs)
    settings = inputs.model_settings(predictor) | inputs.data_settings(datasets, reading)
    summary = {
        **heading("evaluate", settings | {"limit": limit, "seed": seed}),
        "model": predictor.model.name,
        **accuracy_summary(outcomes, (group for group in groups if group in sampled)),
        "skipped": dict(sum((dataset.skipped for dataset in datasets), Counter[str]())),
        "usage": predictor.model.usage.since(usage),
    }
    return save_run(Run(summary, outcomes), output)


def _sources(data: Any) -> list[inputs.Data]:
    if isinstance(data, str | os.PathLike | Dataset):
        return [data]
    items = list(data)
    if not items:
        raise InputError("there is no data to evaluate on")
    return [items] if isinstance(items[0], Pair) else items


def _names(datasets: Sequence[Dataset]) -> list[str]:
    """The shortest names that tell the files apart."""
    origins = [dataset.origin for dataset in datasets]
    for names in ([Path(origin).stem for origin in origins], origins):
        if len(set(names)) == len(names):
            return names
    return [f"{origin} {number}" for number, origin in enumerate(origins, 1)]


def _group(pair: Pair, file_name: str, by_rule: bool) -> str:
    return pair.rule if by_rule and isinstance(pair, Example) else file_name


def _source_id(pair: Pair) -> str:
    # By text, since files repeat both ids and pairs.
    return pair.seed_id if isinstance(pair, Example) else stable_id(pair.premise, pair.hypothesis)
