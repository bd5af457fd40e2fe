"""Extractive question answering: the first and the last token of the answer, in each window of the context."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from logicforms.corpus.dataset import Dataset
from logicforms.errors import InputError
from logicforms.models.checkpoint import Checkpoint
from logicforms.models.extractive import Extractor, padded
from logicforms.models.windows import Window
from logicforms.records import SpanQuestion
from logicforms.training.settings import Settings
from logicforms.training.task import Batch, Encoded, Task
from logicforms.training.tasks import kind_of

# A model that can already answer needs only a nudge, and forgets at the rate that suits a new head.
_GENTLER = 0.3


class Extraction(Task, Extractor):
    options = ("new_head",)

    def __init__(self, checkpoint: Checkpoint, datasets: Sequence[Dataset], settings: Settings) -> None:
        super().__init__(checkpoint, datasets, settings)
        self.new_head = settings.new_head or kind_of(checkpoint) != "extractive"

    def usual_learning_rate(self) -> float:
        return float(f"{super().usual_learning_rate() * (1 if self.new_head else _GENTLER):.2g}")

    def examples(self, dataset: Dataset) -> list[Encoded]:
        questions = dataset.span_questions
        if not questions:
            raise InputError(f"{dataset.origin} is not SQuAD data, which the task extractive needs")
        prepared = self.prepare([(each.question, each.context) for each in questions], None)
        self.pads = True
        return [
            Encoded(window, answer_positions(question, window), len(window.fields["input_ids"]), each.truncated)
            for question, each in zip(questions, prepared, strict=True)
            for window in each.payload[1]
        ]

    def collate(self, examples: Sequence[Encoded]) -> Batch:
        batch = padded([each.inputs for each in examples], self.tokenizer.pad_token_id)
        return {**batch, "answers": torch.tensor([each.target for each in examples])}

    def judge(self, batch: Batch) -> tuple[Tensor, Tensor]:
        output = self.network(**{name: rows for name, rows in batch.items() if name != "answers"})
        logits = torch.stack([output.start_logits, output.end_logits], -1).float()
        logits = logits.masked_fill(batch["attention_mask"][..., None] == 0, -torch.inf)
        losses = functional.cross_entropy(logits, batch["answers"], reduction="none")
        return losses.mean(1), (logits.argmax(1) == batch["answers"]).all(1)


def answer_positions(question: SpanQuestion, window: Window) -> tuple[int, int]:
    """Those of the first gold answer, or of "no answer" if the window does not hold all of it."""
    if question.answers:
        span = question.answers[0]
        start, end = span.start + len(span.text) - len(span.text.lstrip()), span.start + len(span.text.rstrip())
        inside = [index for index, (first, last) in enumerate(window.offsets) if first < end and last > start]
        if inside and window.offsets[0][0] <= start and window.offsets[-1][1] >= end:
            return window.first + inside[0], window.first + inside[-1]
    return window.null, window.null
