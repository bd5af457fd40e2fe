"""NLI pairs and true/false questions, on a sequence classification head."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor

from logicforms.corpus.dataset import Dataset
from logicforms.errors import InputError
from logicforms.models.checkpoint import Checkpoint
from logicforms.models.classifier import Classifier
from logicforms.models.model import Model
from logicforms.models.packed import can_pack
from logicforms.predictors.classifying import as_pair, output_labels
from logicforms.predictors.predictor import agrees
from logicforms.progress import Progress
from logicforms.records import (
    CONTRADICTION,
    ENTAILMENT,
    LABELS,
    NEUTRAL,
    NOT_ENTAILMENT,
    Item,
    Pair,
    has_letters,
)
from logicforms.training.batches import pieces
from logicforms.training.packed import packed_logits
from logicforms.training.rehearsal import KNOWN, FirstWeights, rehearsal_losses
from logicforms.training.settings import Settings
from logicforms.training.task import Batch, Encoded, Task, place_of
from logicforms.training.tasks import kind_of

_TARGETS = ("right", "rehearsed", "first_logits")


@dataclass(frozen=True, slots=True)
class _Target:
    right: list[bool]
    """Every output that is right: `not_entailment` leaves a three-way head its choice of two."""
    first_logits: list[float] | None = None


class Classification(Task, Classifier):
    options = ("labels", "new_head")
    _first_weights: FirstWeights | None = None

    def __init__(self, checkpoint: Checkpoint, datasets: Sequence[Dataset], settings: Settings) -> None:
        super().__init__(checkpoint, datasets, settings)
        self.new_head = settings.new_head or kind_of(checkpoint) != "classifier"
        given = settings.labels.split(",") if isinstance(settings.labels, str) else settings.labels
        if self.new_head:
            found = {_label(item) for dataset in datasets for item in dataset.items}
            two_way = NOT_ENTAILMENT in found and found.isdisjoint((NEUTRAL, CONTRADICTION))
            self.labels, given = (), given or ((ENTAILMENT, NOT_ENTAILMENT) if two_way else LABELS)
        try:
            self._outputs = output_labels(Model(checkpoint.location, self), given)
        except InputError as error:
            raise InputError(f"{error}{'' if given else '; otherwise pass --new-head'}") from None
        self._renamed = bool(given)

    def head_config(self) -> dict[str, Any]:
        if not self._renamed:
            return {}
        numbers = {label: number for number, label in enumerate(self._outputs)}
        return {"id2label": dict(enumerate(self._outputs)), "label2id": numbers, "problem_type": None}

    def examples(self, dataset: Dataset) -> list[Encoded]:
        items = dataset.items
        if any(map(has_letters, items)):
            raise InputError(f"{dataset.origin} has multiple-choice questions, which a classifier cannot learn")
        targets = {label: [agrees(label, output) for output in self._outputs] for label in set(map(_label, items))}
        if lacking := sorted(label for label, right in targets.items() if not any(right)):
            raise InputError(f"{dataset.origin} has the label {lacking[0]}, which the model lacks; pass --new-head")
        self.give_padding_token()
        return [
            Encoded(each.payload, _Target(targets[_label(item)]), each.tokens, each.truncated, *place_of(item))
            for item, each in zip(items, self.prepare(list(map(as_pair, items)), None), strict=True)
        ]

    def begin(self, examples: Sequence[Encoded], progress: Progress) -> Sequence[Encoded]:
        """Beside logic examples, the other rows are rehearsed if the model already knows them."""
        others = [each for each in examples if not each.difficulty]
        if self.new_head or not self.settings.rehearse or len(others) in (0, len(examples)):
            return examples
        rehearsed, right = [], 0
        for piece in pieces(others, self.batch_tokens, pads=self.pads):
            with torch.no_grad(), self.autocast():
                logits = self._logits_of(self.on_device(self.collate(piece)))
            for each, row in zip(piece, logits.tolist(), strict=True):
                rehearsed.append(replace(each, target=replace(each.target, first_logits=row)))
                right += each.target.right[row.index(max(row))]
            progress("Reading the model's first answers", len(rehearsed), len(others))
        if right < KNOWN * len(others):
            return examples
        self.rehearsed = len(others)
        self._first_weights = None if self.settings.lora else FirstWeights(self.network)
        return [*rehearsed, *(each for each in examples if each.difficulty)]

    def end(self) -> None:
        if self._first_weights:
            self._first_weights.go_part_way_back(self.settings.way_back)

    def collate(self, examples: Sequence[Encoded]) -> Batch:
        batch = self.tokenizer.pad([each.inputs for each in examples], padding_side="right", return_tensors="pt")
        targets: list[_Target] = [each.target for each in examples]
        return {
            **batch,
            "right": torch.tensor([each.right for each in targets]),
            "rehearsed": torch.tensor([each.first_logits is not None for each in targets]),
            "first_logits": torch.tensor([each.first_logits or [0.0] * len(each.right) for each in targets]),
        }

    def judge(self, batch: Batch) -> tuple[Tensor, Tensor]:
        logits, right = self._logits_of(batch), batch["right"]
        losses = -logits.log_softmax(1).masked_fill(~right, -torch.inf).logsumexp(1)
        losses = torch.where(batch["rehearsed"], rehearsal_losses(logits, batch["first_logits"]), losses)
        return losses, right.gather(1, logits.argmax(1, keepdim=True))[:, 0]

    def _logits_of(self, batch: Batch) -> Tensor:
        inputs = {name: rows for name, rows in batch.items() if name not in _TARGETS}
        logits = packed_logits(self.network, inputs) if can_pack(self.network) else self.network(**inputs).logits
        return logits.float()


def _label(item: Item) -> str:
    if isinstance(item, Pair):
        return item.label or ""
    return ENTAILMENT if item.answer == "true" else NOT_ENTAILMENT
