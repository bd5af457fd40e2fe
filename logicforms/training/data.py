"""The data of a run, from files, records or the folder that `augment` wrote."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from logicforms.corpus.dataset import Dataset
from logicforms.corpus.reading import ReadOptions
from logicforms.errors import InputError
from logicforms.evaluation.inputs import Data, labelled_dataset, sample, sources_of
from logicforms.generators.training_set import TrainingSet
from logicforms.paths import as_path
from logicforms.records import Item, Pair, Question, SpanQuestion
from logicforms.training.conversations import read_conversations

_SPLITS = {"train": "train", "training": "train", "validation": "validation", "valid": "validation"}
_SPLITS |= {"val": "validation", "dev": "validation", "test": "test"}


def splits_of(data: Any) -> tuple[list[Data], list[Data]]:
    """What to train on, and what to validate on. A folder's test file is never read."""
    entries: list[Any] = [data] if isinstance(data, str | os.PathLike | Dataset | TrainingSet) else list(data)
    if not entries:
        raise InputError("there is no data to train on")
    training: list[Data] = []
    validation: list[Data] = []
    entries = [entries] if isinstance(entries[0], Item | SpanQuestion) else entries
    for entry in entries:
        if isinstance(entry, TrainingSet):
            training.append(entry.train)
            validation += [entry.validation] if entry.validation else []
        elif isinstance(entry, str | os.PathLike) and os.fspath(entry) and as_path(entry).is_dir():
            files = {Path(str(file)): _split_of(Path(str(file))) for file in sources_of(entry)}
            wanted = "train" if "train" in files.values() else None
            if wanted not in files.values():
                raise InputError(f"{entry}: the folder has no file to train on, only validation or test data")
            training += [file for file, split in files.items() if split == wanted]
            validation += [file for file, split in files.items() if split == "validation" and file.stat().st_size]
        else:
            training.append(entry)
    return training, validation


def read_sample(source: Data, reading: ReadOptions, limit: int | None, seed: int) -> Dataset:
    chats = read_conversations(source, reading.encoding)
    dataset = labelled_dataset(source if chats is None else chats, reading, questions=True, spans=True)
    if dataset.span_questions:
        return replace(dataset, span_questions=tuple(sample(dataset.span_questions, limit, seed)))
    items = sample(dataset.items, limit, seed)
    pairs = tuple(item for item in items if isinstance(item, Pair))
    return replace(dataset, pairs=pairs, questions=tuple(item for item in items if isinstance(item, Question)))


def _split_of(file: Path) -> str | None:
    """By a word of its name, as in `snli_1.0_dev.jsonl`."""
    words = file.name.lower().translate(str.maketrans("._-", "   ")).split()
    return next((_SPLITS[word] for word in words if word in _SPLITS), None)
