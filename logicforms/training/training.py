"""`train`: fine-tune a model, and save it as plain transformers does."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from logicforms.arguments import refuse_outside
from logicforms.corpus.reading import ReadOptions
from logicforms.errors import InputError
from logicforms.evaluation.inputs import Data, sources_of
from logicforms.extras import require
from logicforms.generators.training_set import TrainingSet
from logicforms.models.checkpoint import find_checkpoint
from logicforms.paths import StrPath
from logicforms.progress import Progress, no_progress
from logicforms.training.data import read_sample, splits_of
from logicforms.training.folder import ModelFolder
from logicforms.training.settings import Settings
from logicforms.training.tasks import choose_task

MOST_VALIDATED = 1000


@dataclass(frozen=True)
class TrainedModel(os.PathLike[str]):
    """It stands for its folder, so it can be passed as a `model` or to `from_pretrained`."""

    folder: Path
    record: Mapping[str, Any]
    """The contents of `training.json`."""
    skipped: Counter[str]
    """Rows left out, by reason."""

    def __fspath__(self) -> str:
        return str(self.folder)

    __str__ = __fspath__


def train(
    data: Data | TrainingSet | Iterable[Data | TrainingSet],
    model: StrPath,
    output: StrPath,
    *,
    validation: Data | Iterable[Data] | None = None,
    overwrite: bool = False,
    checkpoint_minutes: float = 5,
    reading: ReadOptions | None = None,
    progress: Progress = no_progress,
    **settings: Any,
) -> TrainedModel:
    """Fine-tune a hub model or a folder on files, records or what `augment` made, and save it in `output`.

    The task follows from the model and the data. `settings` are the fields of `Settings`, such as `epochs`,
    `learning_rate`, `batch_size`, `lora` and `seed`. A run that was cut short goes on when it is repeated.
    """
    chosen, reading = Settings(**settings), reading or ReadOptions()
    if not isinstance(model, str | os.PathLike) or not os.fspath(model) or os.fspath(model).startswith("openai:"):
        raise InputError(f"only a hub model or a folder can be trained, not {model!r:.80}")
    refuse_outside(0, checkpoint_minutes=checkpoint_minutes)
    require("models", "training")
    sources, held_out = splits_of(data)
    if validation is not None:
        held_out = sources_of(validation)
    folder = ModelFolder(output, model, [*sources, *held_out], overwrite=overwrite)
    datasets = [read_sample(source, reading, chosen.limit, chosen.seed) for source in sources]
    most = min(MOST_VALIDATED, chosen.limit or MOST_VALIDATED)
    validating = [read_sample(source, reading, most, chosen.seed) for source in held_out]
    checkpoint = find_checkpoint(os.fspath(model))
    chosen = replace(chosen, task=choose_task(chosen.task, checkpoint, [*datasets, *validating]))

    from logicforms.training.fitting import fit

    record = fit(checkpoint, datasets, validating, chosen, folder, 60 * checkpoint_minutes, progress)
    return TrainedModel(folder.path, record, sum((dataset.skipped for dataset in datasets), Counter[str]()))
