"""Models that answer with a span of the context. In bf16, close calls are decided again in fp32."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
import torch
from torch import Tensor

from logicforms.models.backend import Prepared, Reply
from logicforms.models.local import LocalBackend
from logicforms.models.packed import PackedEncoder, can_pack_encoder
from logicforms.models.spans import Logits, Scored, best_spans
from logicforms.models.windows import WINDOW, Window, cut_windows

NEAR_TIE = 0.1
"""bf16 is not trusted where the best span's log-probability is closer than this to the next, or to no answer's."""

_Passage = tuple[str, list[Window]]


class Extractor(LocalBackend):
    """An input is a question and a context. A reply's `scores` are those of `best_spans`, four for each span."""

    auto_class = "AutoModelForQuestionAnswering"
    kind = "extractive"

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._packed: dict[torch.dtype, PackedEncoder] = {}

    def _suits_bf16(self) -> bool:
        return True

    def _dtype(self) -> torch.dtype:
        return torch.float32

    def prepare(self, inputs: Sequence[tuple[str, str]], settings: None) -> list[Prepared]:
        self.pads = not can_pack_encoder(self.network)
        cut = cut_windows(self.tokenizer, inputs, min(self.limit(WINDOW), self._max_length or WINDOW))
        return [
            Prepared((context, windows), sum(map(_length, windows)), truncated)
            for (_, context), (windows, truncated) in zip(inputs, cut, strict=True)
        ]

    @torch.inference_mode()
    def answer(self, payloads: Sequence[_Passage], settings: None) -> list[Reply]:
        found = self._spans(payloads, torch.bfloat16 if self.bf16 else torch.float32)
        doubtful = [index for index, spans in enumerate(found) if self.bf16 and not _is_clear(spans)]
        for index, spans in zip(doubtful, self._spans([payloads[i] for i in doubtful], torch.float32), strict=True):
            found[index] = spans
        return [
            Reply(scores=tuple(round(number, 4) for span in spans for number in span))
            if spans
            else Reply(status="failed", error="the logits are not finite")
            for spans in found
        ]

    def _spans(self, passages: Sequence[_Passage], dtype: torch.dtype) -> list[list[Scored]]:
        windows = [window for _, own in passages for window in own]
        # One long context may have more windows than a batch should hold.
        step = max(1, 2 * self.batch_tokens // max(map(_length, windows), default=1))
        logits = (rows for at in range(0, len(windows), step) for rows in self._logits(windows[at : at + step], dtype))
        return [_decoded(context, own, list(islice(logits, len(own)))) for context, own in passages]

    def _logits(self, windows: Sequence[Window], dtype: torch.dtype) -> list[Logits]:
        lengths = list(map(_length, windows))
        batch = {name: rows.to(self.device) for name, rows in padded(windows, self.tokenizer.pad_token_id).items()}
        if can_pack_encoder(self.network):
            if dtype not in self._packed:
                self._packed[dtype] = PackedEncoder(self.network, dtype)
            parts = self.network.qa_outputs(self._packed[dtype].states(batch)).split(lengths)
        else:
            with torch.autocast(self.device.type, torch.bfloat16, enabled=dtype == torch.bfloat16):
                output = self.network(**batch)
            both = torch.stack([output.start_logits, output.end_logits], -1).float().cpu()
            parts = [rows[:length] for rows, length in zip(both, lengths, strict=True)]
        return [part.numpy() for part in parts]


def padded(windows: Sequence[Window], padding_token: int | None) -> dict[str, Tensor]:
    """On the right, so that positions in a window hold in the batch."""
    length, fill = max(map(_length, windows)), {"input_ids": padding_token or 0}
    return {
        name: torch.tensor([each.fields[name] + [fill.get(name, 0)] * (length - _length(each)) for each in windows])
        for name in windows[0].fields
    }


def _length(window: Window) -> int:
    return len(window.fields["input_ids"])


def _decoded(context: str, windows: Sequence[Window], logits: Sequence[Logits]) -> list[Scored]:
    if not windows:
        return [(0, 0, 0.0, 0.0)]
    return best_spans(context, windows, logits) if all(np.isfinite(rows).all() for rows in logits) else []


def _is_clear(spans: Sequence[Scored]) -> bool:
    if len(spans) < 2:
        return bool(spans)
    null, best, *second = (start + end for _, _, start, end in spans[:3])
    return all(abs(best - other) >= NEAR_TIE for other in (null, *second))
