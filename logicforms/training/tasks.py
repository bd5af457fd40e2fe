"""The tasks, and which one a model and its data call for."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from logicforms.corpus.dataset import Dataset
from logicforms.errors import InputError
from logicforms.models.checkpoint import Checkpoint
from logicforms.records import has_letters
from logicforms.training.conversations import Conversation

if TYPE_CHECKING:
    from logicforms.training.task import Task

# Each is imported on first use, so that bad input is refused before torch has loaded.
TASKS = {
    "classification": "classification.Classification",
    "multiple-choice": "multiple_choice.MultipleChoice",
    "instruction": "instruction.Instruction",
    "extractive": "extraction.Extraction",
}


def choose_task(wanted: str | None, checkpoint: Checkpoint, datasets: Sequence[Dataset]) -> str:
    writes_text = kind_of(checkpoint) in ("seq2seq", "causal")
    if wanted is not None and wanted not in TASKS:
        raise InputError(f"--task is one of {', '.join(TASKS)}, not {wanted}")
    if any(dataset.span_questions for dataset in datasets):
        if wanted not in (None, "extractive") or writes_text:
            raise InputError("SQuAD data trains an encoder, with the task extractive")
        return "extractive"
    chats = [data.origin for data in datasets if data.questions and isinstance(data.questions[0], Conversation)]
    if chats and (not writes_text or wanted not in (None, "instruction")):
        raise InputError(f"{chats[0]} holds only chats, which need a model that writes text and the task instruction")
    if wanted == "instruction" and not writes_text:
        raise InputError(f"--task instruction needs a model that writes text, and {checkpoint.location} does not")
    if wanted or writes_text:
        return wanted or "instruction"
    has_options = any(has_letters(item) for dataset in datasets for item in dataset.items)
    return "multiple-choice" if has_options else "classification"


def task_class(name: str) -> "type[Task]":
    module, _, attribute = TASKS[name].partition(".")
    found: type[Task] = getattr(import_module(f"{__package__}.{module}"), attribute)
    return found


def kind_of(checkpoint: Checkpoint) -> str | None:
    """None for a pretrained model with no head that `evaluate` could use."""
    try:
        return checkpoint.kind
    except InputError:
        return None
