"""The data and the model of a run, from whatever a caller has."""

import hashlib
import heapq
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from logicforms.corpus.dataset import Dataset
from logicforms.corpus.manifest import files_of_folder
from logicforms.corpus.reading import ReadOptions
from logicforms.errors import InputError, ModelError
from logicforms.evaluation.run import RUN_FILES
from logicforms.models.loading import ModelSource
from logicforms.models.model import Model
from logicforms.paths import StrPath, as_path
from logicforms.predictors.choosing import make_predictors
from logicforms.predictors.predictor import Predictor
from logicforms.records import (
    LABELS,
    LETTERS,
    NOT_ENTAILMENT,
    TRUTH_VALUES,
    Item,
    Outcome,
    Pair,
    Question,
    SpanQuestion,
    gold_of,
    has_letters,
    texts_of,
)
from logicforms.seeding import stable_hash, stable_id

Data = StrPath | Dataset | Iterable[Item] | Iterable[SpanQuestion]
AnyModel = ModelSource | Model | Predictor

_Sampled = TypeVar("_Sampled", bound=Item | SpanQuestion)
_DATA_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet")


def data_files(folder: Path) -> list[Path]:
    return sorted(filter(_is_data_file, folder.iterdir()))


def test_files(folder: Path) -> list[Path]:
    """Of a training set, only the test split: a score over what a model was trained on would flatter it."""
    if not (splits := files_of_folder(folder)):
        return data_files(folder)
    if found := [folder / name for name in splits if name.startswith("test.")]:
        return found
    raise InputError(f"{folder}: this training set has no test split; name the file to score")


def _expand_folders(sources: Iterable[Data], files_of: Callable[[Path], list[Path]]) -> list[Data]:
    expanded: list[Data] = []
    for source in sources:
        if not isinstance(source, str | os.PathLike) or not os.fspath(source) or not as_path(source).is_dir():
            expanded.append(source)
        elif found := files_of(as_path(source)):
            expanded += found
        else:
            raise InputError(f"{source}: the folder has no data files ({', '.join(_DATA_SUFFIXES)})")
    return expanded


def _is_data_file(path: Path) -> bool:
    name = path.name.lower().removesuffix(".gz")
    is_record = name.startswith(".") or name.endswith("manifest.json") or name in RUN_FILES
    return name.endswith(_DATA_SUFFIXES) and not is_record and path.is_file()


def labelled_dataset(data: Data, reading: ReadOptions, *, questions: bool = False, spans: bool = False) -> Dataset:
    if isinstance(data, str | os.PathLike):
        data = reading.read(data)
    if not isinstance(data, Dataset):
        data = _from_items(tuple(data))
    if spans and data.span_questions:
        return data
    if not (data.items if questions else data.pairs):
        raise InputError(f"{data.origin} holds no pairs of a premise and a hypothesis{', or questions' * questions}")
    for pair in data.pairs:
        if pair.label not in (*LABELS, NOT_ENTAILMENT):
            cause = "no labels to score against" if pair.label is None else f"the unknown label {pair.label!r}"
            raise InputError(f"{data.origin} has {cause}")
    for question in data.questions:
        if question.answer not in (tuple(LETTERS[: len(question.options)]) if has_letters(question) else TRUTH_VALUES):
            raise InputError(f"{data.origin} has the answer {question.answer!r}, which is not the letter of an option")
    return data


def _from_items(items: tuple[Item | SpanQuestion, ...]) -> Dataset:
    digest = hashlib.sha256()
    for item in items:
        if not isinstance(item, Item | SpanQuestion):
            raise InputError(f"data is a path, a Dataset, or Question or Pair records, not {item!r:.60}")
        digest.update(stable_id(item.id, *texts_of(item).values(), gold_of(item)).encode())
    pairs = tuple(item for item in items if isinstance(item, Pair))
    questions = tuple(item for item in items if isinstance(item, Question))
    spans = tuple(item for item in items if isinstance(item, SpanQuestion))
    if spans and len(spans) < len(items):
        raise InputError("the data mixes SpanQuestion records with others")
    return Dataset(pairs, origin="the data", digest=digest.hexdigest(), questions=questions, span_questions=spans)


def file_names(datasets: Sequence[Dataset]) -> list[str]:
    """The shortest names that tell the files apart."""
    origins = [dataset.origin for dataset in datasets]
    for names in ([Path(origin.removesuffix(".gz")).stem for origin in origins], origins):
        if len(set(names)) == len(names):
            return names
    return [f"{origin} {number}" for number, origin in enumerate(origins, 1)]


def sources_of(data: Any, files_of: Callable[[Path], list[Path]] = data_files) -> list[Data]:
    """One entry for each file, Dataset or list of records."""
    items: list[Any] = [data] if isinstance(data, str | os.PathLike | Dataset) else list(data)
    if not items:
        raise InputError("there is no data to evaluate on")
    return [items] if isinstance(items[0], Item | SpanQuestion) else _expand_folders(items, files_of)


def data_settings(datasets: Sequence[Dataset], reading: ReadOptions) -> dict[str, object]:
    return {"data": [f"{Path(data.origin).name}@{data.digest[:12]}" for data in datasets], **vars(reading)}


def sample(items: Sequence[_Sampled], limit: int | None, seed: int) -> Sequence[_Sampled]:
    """A seeded sample in the data's order. A larger limit keeps the items of a smaller one."""
    if limit is None:
        return items

    def rank(index: int) -> int:
        return stable_hash(seed, "sample", items[index].id, *texts_of(items[index]).values())

    return [items[index] for index in sorted(heapq.nsmallest(limit, range(len(items)), key=rank))]


def open_predictor(model: AnyModel, reading: ReadOptions, seed: int, options: Mapping[str, Any]) -> Predictor:
    return open_predictors(model, [()], reading, seed, options)[0]


def open_predictors(
    model: AnyModel, files: Sequence[Sequence[Item]], reading: ReadOptions, seed: int, options: Mapping[str, Any]
) -> list[Predictor]:
    if options.get("shots_from") is not None:
        options = {**options, "shots_from": labelled_dataset(options["shots_from"], reading, questions=True).items}
    return make_predictors(model, files, seed=seed, **options)


def model_settings(*predictors: Predictor) -> dict[str, object]:
    """A setting that differs by file is listed for each."""
    model = predictors[0].model
    settings: dict[str, object] = {"model": model.name, **model.identity}
    for name, first in predictors[0].settings.items():
        values = [predictor.settings[name] for predictor in predictors]
        settings[name] = first if all(value == first for value in values) else values
    return settings


def refuse_unanswered(outcomes: Sequence[Outcome]) -> None:
    if all(outcome.answer_status == "failed" for outcome in outcomes):
        raise ModelError(f"every request failed, so there is nothing to score; the first: {outcomes[0].reply}")
