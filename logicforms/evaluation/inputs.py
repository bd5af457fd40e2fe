"""The data and the model of a run, from whatever a caller has."""

import hashlib
import heapq
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from logicforms.corpus.dataset import Dataset
from logicforms.corpus.reading import ReadOptions
from logicforms.corpus.sources import StrPath
from logicforms.errors import InputError, ModelError
from logicforms.models.loading import ModelSource
from logicforms.models.model import Model
from logicforms.predictors.choosing import make_predictor
from logicforms.predictors.predictor import Predictor
from logicforms.records import LABELS, NOT_ENTAILMENT, Outcome, Pair
from logicforms.seeding import stable_hash, stable_id

Data = StrPath | Dataset | Iterable[Pair]
AnyModel = ModelSource | Model | Predictor


def labelled_dataset(data: Data, reading: ReadOptions) -> Dataset:
    if isinstance(data, str | os.PathLike):
        data = reading.read(data)
    if not isinstance(data, Dataset):
        data = _from_pairs(tuple(data))
    if not data.pairs:
        raise InputError(f"{data.origin} holds no pairs of a premise and a hypothesis")
    for pair in data.pairs:
        if pair.label not in (*LABELS, NOT_ENTAILMENT):
            cause = "no labels to score against" if pair.label is None else f"the unknown label {pair.label!r}"
            raise InputError(f"{data.origin} has {cause}")
    return data


def _from_pairs(pairs: tuple[Pair, ...]) -> Dataset:
    digest = hashlib.sha256()
    for pair in pairs:
        if not isinstance(pair, Pair):
            raise InputError(f"data is a path, a Dataset or Pair records, not {pair!r:.60}")
        digest.update(stable_id(pair.id, pair.premise, pair.hypothesis, pair.label).encode())
    return Dataset(pairs, origin="the data", digest=digest.hexdigest())


def data_settings(datasets: Sequence[Dataset], reading: ReadOptions) -> dict[str, object]:
    return {"data": [f"{Path(data.origin).name}@{data.digest[:12]}" for data in datasets], **vars(reading)}


def refuse_empty_sample(**sizes: int | None) -> None:
    for name, size in sizes.items():
        if size is not None and size < 1:
            raise InputError(f"--{name} must be at least 1, not {size}")


def sample(pairs: Sequence[Pair], limit: int | None, seed: int) -> Sequence[Pair]:
    """A seeded sample in the data's order. A larger limit keeps the pairs of a smaller one."""
    if limit is None:
        return pairs

    def rank(index: int) -> int:
        return stable_hash(seed, "sample", pairs[index].id, pairs[index].premise, pairs[index].hypothesis)

    return [pairs[index] for index in sorted(heapq.nsmallest(limit, range(len(pairs)), key=rank))]


def open_predictor(model: AnyModel, reading: ReadOptions, seed: int, options: Mapping[str, Any]) -> Predictor:
    if options.get("shots_from") is not None:
        options = {**options, "shots_from": labelled_dataset(options["shots_from"], reading).pairs}
    return make_predictor(model, seed=seed, **options)


def model_settings(predictor: Predictor) -> dict[str, object]:
    return {"model": predictor.model.name, **predictor.model.identity, **predictor.settings}


def refuse_unanswered(outcomes: Sequence[Outcome]) -> None:
    if all(outcome.answer_status == "failed" for outcome in outcomes):
        raise ModelError(f"every request failed, so there is nothing to score; the first: {outcomes[0].reply}")
