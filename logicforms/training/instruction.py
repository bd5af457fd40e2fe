"""Instruction tuning of seq2seq and causal models. Only the reply counts towards the loss."""

import inspect
from collections.abc import Iterable, Sequence
from dataclasses import asdict

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from logicforms.corpus.dataset import Dataset
from logicforms.errors import InputError
from logicforms.models.backend import Chat, Scoring, messages_of
from logicforms.models.generator import Generator
from logicforms.models.model import Model
from logicforms.predictors.patterns.conditions import default_pattern, is_original_t5
from logicforms.predictors.patterns.pattern import Pattern
from logicforms.predictors.wording import Wording
from logicforms.records import NEUTRAL, NOT_ENTAILMENT, Item, Pair, gold_of
from logicforms.training.task import Batch, Encoded, Task, place_of

IGNORED = -100
_T5_RATE = 3e-4


class Instruction(Task, Generator):
    options = ("cot",)

    def usual_learning_rate(self) -> float:
        """T5's weights are about ten times as large as those of other models."""
        return _T5_RATE if "t5" in self.network.config.model_type else super().usual_learning_rate()

    def examples(self, dataset: Dataset) -> list[Encoded]:
        items = dataset.items
        if self.settings.cot and not any(getattr(item, "rationale", "") for item in items):
            raise InputError(f"--cot teaches rationales, and {dataset.origin} has none")
        family = "seq2seq" if self.kind == "seq2seq" else "instruction"
        wordings = [Wording(family, items, from_file=False, cot=cot, by_text=False) for cot in (False, True)]
        for wording in wordings:
            wording.two_way = any(isinstance(item, Pair) and item.label == NOT_ENTAILMENT for item in items)
        model = Model(self.checkpoint.location, self)
        pattern = default_pattern(model) if is_original_t5(model) and not dataset.questions else None
        exchanges = [
            self._own_exchange(item, dataset.origin) or self._exchange(item, pattern, *wordings) for item in items
        ]
        prepared = self.prepare([(messages_of(prompt), [reply]) for prompt, reply in exchanges], Scoring())
        end = [] if self.tokenizer.eos_token_id is None else [self.tokenizer.eos_token_id]
        examples = []
        for item, each in zip(items, prepared, strict=True):
            prompt, [reply] = each.payload
            examples.append(Encoded(prompt, reply + end, len(prompt) + len(reply), each.truncated, *place_of(item)))
        return examples

    def _own_exchange(self, item: Item, origin: str) -> tuple[Chat, str] | None:
        messages = getattr(item, "messages", ())
        if messages and (len(messages) < 2 or messages[-1].role != "assistant"):
            raise InputError(f"{origin}: the messages of {item.id} must end with a reply by the assistant")
        return (list(map(asdict, messages[:-1])), messages[-1].content) if messages else None

    def _exchange(self, item: Item, pattern: Pattern | None, direct: Wording, reasoned: Wording) -> tuple[Chat, str]:
        """The prompt that `evaluate` would give. The original T5 has a `pattern` of its own, with labels as answers."""
        answers = direct.answers(item)
        answer = answers.get(gold_of(item) or "") or answers[NOT_ENTAILMENT]
        if self.settings.cot and (rationale := getattr(item, "rationale", "")):
            return reasoned.prompt(item, ()), f"{rationale}\nAnswer: {answer}"
        if pattern and isinstance(item, Pair):
            return pattern.fill(item), NEUTRAL if item.label == NOT_ENTAILMENT else item.label or ""
        return direct.prompt(item, ()), answer

    def collate(self, examples: Sequence[Encoded]) -> Batch:
        """A causal model's labels stand at the places that predict them."""
        if self.kind == "seq2seq":
            inputs, labels = [each.inputs for each in examples], [each.target for each in examples]
        else:
            inputs = [(each.inputs + each.target)[:-1] for each in examples]
            labels = [[IGNORED] * (len(each.inputs) - 1) + each.target for each in examples]
        return {
            "input_ids": _padded(inputs, self.tokenizer.pad_token_id or 0),
            "attention_mask": _padded(([1] * len(row) for row in inputs), 0),
            "labels": _padded(labels, IGNORED),
        }

    def judge(self, batch: Batch) -> tuple[Tensor, None]:
        """The mean over each reply, so that one-word answers weigh as much as long ones."""
        labels = batch["labels"]
        if self.kind == "seq2seq":
            logits = self.network(**batch, use_cache=False).logits
        else:
            labels = labels[:, int((labels != IGNORED).any(0).nonzero()[0]) :]
            inputs = {name: rows for name, rows in batch.items() if name != "labels"}
            # In a small model, the output layer would take a quarter of the time and most of the memory.
            can_skip = "logits_to_keep" in inspect.signature(self.network.forward).parameters
            kept = {"logits_to_keep": labels.shape[1]} if can_skip else {}
            logits = self.network(**inputs, **kept, use_cache=False).logits[:, -labels.shape[1] :]
        counted = labels != IGNORED
        losses = functional.cross_entropy(logits[counted].float(), labels[counted], reduction="none")
        return torch.stack([reply.mean() for reply in losses.split_with_sizes(counted.sum(1).tolist())]), None


def _padded(rows: Iterable[list[int]], value: int) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=value)
