"""Encoders with a multiple-choice head, which give each option of a question one logit."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any

from torch import Tensor

from logicforms.models.backend import Prepared
from logicforms.models.checkpoint import Checkpoint
from logicforms.models.classifier import Classifier


class Chooser(Classifier):
    """An input is a context, a question and options. An option is read as the pair (context, question + option)."""

    auto_class = "AutoModelForMultipleChoice"
    kind: Any = "chooser"

    def __init__(self, checkpoint: Checkpoint, **options: Any) -> None:
        super().__init__(checkpoint, **options)
        self.labels = ()

    def prepare(self, inputs: Sequence[Any], settings: None) -> list[Prepared]:
        pairs = [(context, f"{question} {text}".strip()) for context, question, options in inputs for text in options]
        rows = iter(super().prepare(pairs, settings))
        return [_together(list(islice(rows, len(options)))) for _, _, options in inputs]

    def _logits(self, payloads: Sequence[Any], forward: Callable[[Mapping[str, Tensor]], Tensor]) -> list[list[float]]:
        """Each option goes as a question of its own, so that questions with four and with five can share a batch."""
        batch = self.tokenizer.pad([row for options in payloads for row in options], return_tensors="pt")
        logits = forward({name: rows[:, None].to(self.device) for name, rows in batch.items()}).float().flatten()
        return [each.tolist() for each in logits.split_with_sizes([len(options) for options in payloads])]


def _together(options: Sequence[Prepared]) -> Prepared:
    tokens = len(options) * max(option.tokens for option in options)
    return Prepared([option.payload for option in options], tokens, any(option.truncated for option in options))
