"""A masked language model, asked which words could stand in one place of a text."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from torch import Tensor

from logicforms.errors import ModelError
from logicforms.models.backend import Prepared, Reply
from logicforms.models.gaps import UNSCORED, Gap
from logicforms.models.local import LocalBackend
from logicforms.models.packed import PackedEncoder, can_pack_encoder

_PROPOSALS = 64


class MaskedModel(LocalBackend):
    """A reply's `text` is its best words, in order. Its `scores` are their log-probabilities, then those wanted."""

    auto_class = "AutoModelForMaskedLM"
    kind = "masked"

    def _suits_bf16(self) -> bool:
        return True

    def _dtype(self) -> torch.dtype:
        return torch.float32

    def prepare(self, inputs: Sequence[Gap], settings: None) -> list[Prepared]:
        if self.tokenizer.mask_token_id is None:
            raise ModelError(f"{self.checkpoint.location} has no mask token")
        self.pads = self._head is None
        return [self._prepared(gap) for gap in inputs]

    def _prepared(self, gap: Gap) -> Prepared:
        reach = self.limit(512) // 4 - 4
        left, right = self._tokens(gap.left.rstrip())[-reach:], self._tokens(gap.right)[:reach]
        word = self._tokens(" " * gap.left.endswith(" ") + gap.word)[:2]
        shown = word if gap.view == "visible" and len(word) == 1 else [self.tokenizer.mask_token_id]
        opening, closing = [self.tokenizer.cls_token_id], [self.tokenizer.sep_token_id]
        if gap.view == "paired":
            opening += [*left, *word, *right, *closing]
        tokens = [*opening, *left, *shown, *right, *closing]
        second = len(opening) if gap.view == "paired" else len(tokens)
        fields = {"input_ids": tokens, "attention_mask": [1] * len(tokens)}
        if getattr(self.network.config, "type_vocab_size", 0) > 1:
            fields["token_type_ids"] = [0] * second + [1] * (len(tokens) - second)
        wanted = [self._tokens(f" {each}") for each in gap.wanted]
        return Prepared((fields, len(opening) + len(left), wanted), len(tokens))

    def _tokens(self, text: str) -> list[int]:
        tokens: list[int] = self.tokenizer.encode(self.as_text(text), add_special_tokens=False, verbose=False)
        return tokens

    @torch.inference_mode()
    def answer(self, payloads: Sequence[Any], settings: None) -> list[Reply]:
        fields, positions, wanted = zip(*payloads, strict=True)
        batch = self.tokenizer.pad(list(fields), padding_side="right", return_tensors="pt").to(self.device)
        rows = self._logits(batch, torch.tensor(positions)).float().log_softmax(-1).cpu()
        return [self._reply(row, own) for row, own in zip(rows, wanted, strict=True)]

    def _logits(self, batch: Any, positions: Tensor) -> Any:
        if self._head is not None:
            return self._head(self._packed.states(batch, positions))
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.bf16):
            return self.network(**batch).logits[torch.arange(len(positions)), positions]

    def _reply(self, row: Tensor, wanted: Sequence[Sequence[int]]) -> Reply:
        scores, tokens = (part.tolist() for part in row.topk(min(_PROPOSALS, len(row))))
        words = [(word, score) for token, score in zip(tokens, scores, strict=True) if (word := self._word(token))]
        asked = [float(row[pieces[0]]) if len(pieces) == 1 else UNSCORED for pieces in wanted]
        all_scores = tuple(round(score, 2) for score in (*(score for _, score in words), *asked))
        return Reply(" ".join(word for word, _ in words), scores=all_scores)

    def _word(self, token: int) -> str:
        """Nothing for a piece that continues a word, or that is not made of letters."""
        piece = self.tokenizer.convert_ids_to_tokens(token) or ""
        parts = self.tokenizer.convert_tokens_to_string(["a", piece]).split()
        return parts[1] if len(parts) == 2 and parts[1].isalpha() else ""

    @cached_property
    def _head(self) -> Any:
        head = getattr(self.network, "cls", None) or getattr(self.network, "lm_head", None)
        return head if can_pack_encoder(self.network) else None

    @cached_property
    def _packed(self) -> PackedEncoder:
        return PackedEncoder(self.network, torch.bfloat16 if self.bf16 else torch.float32)
