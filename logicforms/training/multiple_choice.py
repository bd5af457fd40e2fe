"""Multiple-choice questions, on an encoder that gives each option one logit."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from logicforms.corpus.dataset import Dataset
from logicforms.errors import InputError
from logicforms.models.checkpoint import Checkpoint
from logicforms.models.chooser import Chooser
from logicforms.records import LETTERS, has_letters
from logicforms.training.settings import Settings
from logicforms.training.task import Batch, Encoded, Task
from logicforms.training.tasks import kind_of

_TARGETS = ("sizes", "answers")


class MultipleChoice(Task, Chooser):
    options = ("new_head",)

    def __init__(self, checkpoint: Checkpoint, datasets: Sequence[Dataset], settings: Settings) -> None:
        super().__init__(checkpoint, datasets, settings)
        self.new_head = settings.new_head or kind_of(checkpoint) != "chooser"

    def examples(self, dataset: Dataset) -> list[Encoded]:
        if not all(map(has_letters, dataset.items)):
            raise InputError(
                f"{dataset.origin} has items without options; an encoder learns multiple choice or NLI, "
                "and only a model that writes text learns both"
            )
        questions = dataset.questions
        prepared = self.prepare([(each.context, each.question, each.options) for each in questions], None)
        return [
            Encoded(each.payload, LETTERS.index(question.answer), each.tokens, each.truncated)
            for question, each in zip(questions, prepared, strict=True)
        ]

    def collate(self, examples: Sequence[Encoded]) -> Batch:
        """Each option goes as a question of its own, so that questions with four and with five can share a batch."""
        options = self.tokenizer.pad([row for each in examples for row in each.inputs], return_tensors="pt")
        return {
            **{name: rows[:, None] for name, rows in options.items()},
            "sizes": torch.tensor([len(each.inputs) for each in examples]),
            "answers": torch.tensor([each.target for each in examples]),
        }

    def judge(self, batch: Batch) -> tuple[Tensor, Tensor]:
        flat = self.network(**{name: rows for name, rows in batch.items() if name not in _TARGETS}).logits.float()
        by_question = list(flat.flatten().split_with_sizes(batch["sizes"].tolist()))
        logits = pad_sequence(by_question, batch_first=True, padding_value=-torch.inf)
        answers = batch["answers"]
        return functional.cross_entropy(logits, answers, reduction="none"), logits.argmax(1) == answers
