"""Models with a sequence classification head. In bf16, close calls are decided again in fp32."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import torch
from torch import Tensor

from logicforms.models.backend import Prepared, Reply
from logicforms.models.checkpoint import Checkpoint
from logicforms.models.local import LocalBackend
from logicforms.models.packed import PackedClassifier, can_pack

NEAR_TIE = 0.5
"""bf16 is not trusted where the two best logits are closer than this."""
PACKED_SHARE = 0.5
"""The packed pass keeps attention and residuals in fp32, and needs only this share of that margin."""

_PACKED_TOKENS = 5120
_Forward = Callable[[Mapping[str, Tensor]], Tensor]


class Classifier(LocalBackend):
    auto_class = "AutoModelForSequenceClassification"
    kind = "classifier"

    def __init__(self, checkpoint: Checkpoint, **options: Any) -> None:
        super().__init__(checkpoint, **options)
        self.labels = checkpoint.labels

    def _suits_bf16(self) -> bool:
        return True

    def _dtype(self) -> torch.dtype:
        return torch.float32

    def prepare(self, inputs: Sequence[tuple[str, str]], settings: None) -> list[Prepared]:
        if self.tokenizer.pad_token is None or self.tokenizer.pad_token_id != self.network.config.pad_token_id:
            # A decoder finds the last real token by the padding token that its config names.
            self.batch_size = 1
        if can_pack(self.network):
            self.pads, self.batch_tokens = False, _PACKED_TOKENS
        limit = self.limit(min(self.tokenizer.model_max_length, 2048))
        premises, hypotheses = ([self.as_text(text) for text in texts] for texts in zip(*inputs, strict=True))
        encoded = self.tokenizer(premises, hypotheses, return_attention_mask=True, verbose=False)
        prepared = []
        for index, tokens in enumerate(encoded["input_ids"]):
            source, row = encoded, index
            if len(tokens) > limit:
                pair = [premises[index]], [hypotheses[index]]
                source, row = self.tokenizer(*pair, return_attention_mask=True, truncation=True, max_length=limit), 0
            fields = {name: rows[row] for name, rows in source.items()}
            prepared.append(Prepared(fields, len(fields["input_ids"]), len(tokens) > limit))
        return prepared

    @torch.inference_mode()
    def answer(self, payloads: Sequence[Any], settings: None) -> list[Reply]:
        rows = self._logits(payloads, self._quick if self.bf16 else self._exact)
        margin = NEAR_TIE * (PACKED_SHARE if can_pack(self.network) else 1)
        doubtful = [index for index, row in enumerate(rows) if self.bf16 and not _is_clear(row, margin)]
        if doubtful:
            for index, row in zip(doubtful, self._logits([payloads[i] for i in doubtful], self._exact), strict=True):
                rows[index] = row
        return [
            Reply(scores=tuple(row)) if _is_finite(row) else Reply(status="failed", error="the logits are not finite")
            for row in rows
        ]

    def _logits(self, payloads: Sequence[Any], forward: _Forward) -> list[list[float]]:
        side = "right" if isinstance(forward, PackedClassifier) else None
        batch = self.tokenizer.pad(list(payloads), padding=len(payloads) > 1, padding_side=side, return_tensors="pt")
        return forward(batch.to(self.device)).float().tolist()

    @cached_property
    def _exact(self) -> _Forward:
        return self._forward(torch.float32)

    @cached_property
    def _quick(self) -> _Forward:
        return self._forward(torch.bfloat16)

    def _forward(self, dtype: torch.dtype) -> _Forward:
        return PackedClassifier(self.network, dtype) if can_pack(self.network) else partial(_stock, self.network, dtype)


def _stock(network: Any, dtype: torch.dtype, batch: Mapping[str, Tensor]) -> Tensor:
    with torch.autocast(network.device.type, torch.bfloat16, enabled=dtype == torch.bfloat16):
        logits: Tensor = network(**batch).logits
    return logits


def _is_finite(logits: list[float]) -> bool:
    return all(map(math.isfinite, logits))


def _is_clear(logits: list[float], margin: float) -> bool:
    *_, second, best = -math.inf, *sorted(logits)
    return _is_finite(logits) and best - second >= margin
