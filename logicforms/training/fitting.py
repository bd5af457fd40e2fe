"""One run: the examples, the settings that were left open, the Trainer, and the saved model."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

import transformers

import logicforms
from logicforms.corpus.dataset import Dataset
from logicforms.errors import InputError
from logicforms.models.checkpoint import Checkpoint
from logicforms.progress import Progress
from logicforms.training.batches import schedule, steps_per_epoch
from logicforms.training.folder import ModelFolder
from logicforms.training.lora import with_lora
from logicforms.training.settings import Settings
from logicforms.training.task import Task
from logicforms.training.tasks import task_class
from logicforms.training.trainer import TaskTrainer, Watch

FORMAT = 1
_ENOUGH_STEPS, _MOST_EPOCHS = 1000, 3
_LORA_SPEED_UP, _MOST_LORA_RATE = 5, 1e-3


def fit(
    checkpoint: Checkpoint,
    datasets: Sequence[Dataset],
    validation: Sequence[Dataset],
    settings: Settings,
    folder: ModelFolder,
    checkpoint_seconds: float,
    progress: Progress,
) -> dict[str, Any]:
    """Train, save, and return the contents of `training.json`."""
    transformers.set_seed(settings.seed % 2**32)
    task = task_class(settings.task or "")(checkpoint, [*datasets, *validation], settings)
    if task.device.index:
        raise InputError(f"--device {task.device}: training takes the first GPU; choose it with CUDA_VISIBLE_DEVICES")
    examples, held_out = ([each for data in part for each in task.examples(data)] for part in (datasets, validation))
    epoch = steps_per_epoch(len(examples), settings.batch_size)
    settings = _settled(settings, task, epoch)
    # The table is half of a small model, and a step would cost as much for it as for all the layers' weights.
    task.network.get_input_embeddings().requires_grad_(settings.train_embeddings)
    model = with_lora(task.network, settings.lora) if settings.lora else task.network

    run = {
        "model": checkpoint.identity,
        "data": [dataset.digest for dataset in datasets],
        "validation_data": [dataset.digest for dataset in validation],
        **asdict(settings),
    }
    with folder.claimed(run) as earlier, _quietly():
        ready = task.begin(examples, progress)
        steps = schedule(ready, settings.batch_size, settings.epochs or 1, settings.seed, by_length=task.pads)
        trainer = TaskTrainer(task, model, steps, settings, folder.work)
        trainer.add_callback(Watch(trainer, held_out, epoch, checkpoint_seconds, progress))
        resumed = int(earlier.name.rpartition("-")[2]) if earlier else 0
        started = time.monotonic()
        trainer.train(resume_from_checkpoint=str(earlier) if earlier else None)
        seconds, history = time.monotonic() - started, trainer.state.log_history
        record = {
            "format": FORMAT,
            "logicforms": logicforms.__version__,
            "settings": run,
            "examples": len(examples),
            "truncated": sum(example.truncated for example in examples),
            "new_head": task.new_head,
            "rehearsed": task.rehearsed,
            "steps": len(steps),
            "resumed_at": resumed,
            "seconds": round(seconds, 2),
            "examples_per_second": round(sum(map(len, steps[resumed:])) / seconds, 2),
            "losses": [{"step": log["step"], "loss": round(log["loss"], 4)} for log in history if "loss" in log],
            "validation": [log["validation"] for log in history if "validation" in log],
        }
        folder.publish(model.merge_and_unload() if settings.lora else model, task.tokenizer, record)
    return record


def _settled(settings: Settings, task: Task, epoch: int) -> Settings:
    """Dropout costs time, and guards against nothing while every example is new."""
    epochs = settings.epochs or min(_MOST_EPOCHS, max(1, round(_ENOUGH_STEPS / epoch)))
    usual = task.usual_learning_rate()
    usual = min(_MOST_LORA_RATE, _LORA_SPEED_UP * usual) if settings.lora else usual
    return replace(
        settings,
        epochs=epochs,
        learning_rate=settings.learning_rate or usual,
        dropout=epochs > _MOST_EPOCHS if settings.dropout is None else settings.dropout,
        device=task.device.type,
        precision="bf16" if task.bf16 else "fp32",
    )


@contextmanager
def _quietly() -> Iterator[None]:
    """Without transformers' own bars and notices."""
    logging: Any = transformers.logging
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
