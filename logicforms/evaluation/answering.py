"""`evaluate` on SQuAD data: exact match and F1."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from statistics import fmean
from typing import Any

from logicforms.corpus.dataset import Dataset
from logicforms.corpus.reading import ReadOptions
from logicforms.errors import InputError
from logicforms.evaluation import inputs
from logicforms.evaluation.run import Run, heading
from logicforms.evaluation.summary import accuracy_summary, grouped, score_entry
from logicforms.predictors.extracting import SpanPredictor, judged_span
from logicforms.progress import Progress, staged
from logicforms.records import Outcome
from logicforms.seeding import stable_id


def evaluate_spans(
    datasets: Sequence[Dataset],
    model: Any,
    limit: int | None,
    seed: int,
    reading: ReadOptions,
    progress: Progress,
    options: Mapping[str, Any],
) -> Run:
    if other := next((dataset for dataset in datasets if not dataset.span_questions), None):
        raise InputError(f"{other.origin} is not SQuAD data, as the other files are; evaluate it by itself")
    predictor = SpanPredictor(model, **options)
    usage = copy(predictor.model.usage)
    names = inputs.file_names(datasets)
    outcomes: list[Outcome] = []
    for name, dataset in zip(names, datasets, strict=True):
        questions = inputs.sample(dataset.span_questions, limit, seed)
        outcomes += [
            Outcome(**judged_span(question, prediction), group=name, source_id=stable_id(question.context))
            for question, prediction in zip(
                questions, predictor.predict(questions, staged(progress, name)), strict=True
            )
        ]
    inputs.refuse_unanswered(outcomes)

    settings = {"model": predictor.model.name, **predictor.model.identity, **inputs.data_settings(datasets, reading)}
    summary = {
        **heading("evaluate", settings | {"limit": limit, "seed": seed}),
        "model": predictor.model.name,
        **accuracy_summary(outcomes, names),
        "confusion": {},
        "f1": _mean_f1(outcomes),
        "by_answerability": _by_answerability(outcomes),
        "skipped": dict(sum((dataset.skipped for dataset in datasets), Counter[str]())),
        "usage": predictor.model.usage.since(usage),
    }
    for group, members in zip(summary["groups"], grouped(outcomes, lambda each: each.group).values(), strict=True):
        group["f1"] = _mean_f1(members)
    return Run(summary, outcomes)


def _mean_f1(outcomes: Sequence[Outcome]) -> float:
    return fmean([outcome.f1 or 0.0 for outcome in outcomes if outcome.correct is not None] or [0.0])


def _by_answerability(outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    kinds = grouped(outcomes, lambda outcome: "with an answer" if outcome.gold else "without an answer")
    entries = [
        {"name": name, **score_entry(own, correct=True), "f1": _mean_f1(own)} for name, own in sorted(kinds.items())
    ]
    return entries if "without an answer" in kinds else []
