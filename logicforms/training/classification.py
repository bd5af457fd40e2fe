"""NLI pairs and true/false questions, on a sequence classification head."""

from collections.abc import Sequence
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
from logicforms.records import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL, NOT_ENTAILMENT, Item, Pair, has_letters
from logicforms.training.packed import packed_logits
from logicforms.training.settings import Settings
from logicforms.training.task import Batch, Encoded, Task, twin_group
from logicforms.training.tasks import kind_of


class Classification(Task, Classifier):
    options = ("labels", "new_head")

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
        """The target marks every output that is right: `not_entailment` leaves a three-way head its choice of two."""
        items = dataset.items
        if any(map(has_letters, items)):
            raise InputError(f"{dataset.origin} has multiple-choice questions, which a classifier cannot learn")
        targets = {label: [agrees(label, output) for output in self._outputs] for label in set(map(_label, items))}
        if lacking := sorted(label for label, right in targets.items() if not any(right)):
            raise InputError(f"{dataset.origin} has the label {lacking[0]}, which the model lacks; pass --new-head")
        self.give_padding_token()
        return [
            Encoded(each.payload, targets[_label(item)], each.tokens, each.truncated, twin_group(item))
            for item, each in zip(items, self.prepare(list(map(as_pair, items)), None), strict=True)
        ]

    def collate(self, examples: Sequence[Encoded]) -> Batch:
        batch = self.tokenizer.pad([each.inputs for each in examples], padding_side="right", return_tensors="pt")
        return {**batch, "right": torch.tensor([each.target for each in examples])}

    def judge(self, batch: Batch) -> tuple[Tensor, Tensor]:
        inputs = {name: rows for name, rows in batch.items() if name != "right"}
        logits = packed_logits(self.network, inputs) if can_pack(self.network) else self.network(**inputs).logits
        right = batch["right"]
        losses = -logits.float().log_softmax(1).masked_fill(~right, -torch.inf).logsumexp(1)
        return losses, right.gather(1, logits.argmax(1, keepdim=True))[:, 0]


def _label(item: Item) -> str:
    if isinstance(item, Pair):
        return item.label or ""
    return ENTAILMENT if item.answer == "true" else NOT_ENTAILMENT
