"""How alike two texts are, by an encoder's vectors: BERTScore, and the cosine of sentence embeddings."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from logicforms.models.backend import Prepared, Reply
from logicforms.models.checkpoint import Checkpoint
from logicforms.models.local import LocalBackend
from logicforms.models.packed import PackedEncoder, can_pack_encoder

# The layers that BERTScore's authors (Zhang, Kishore, Wu, Weinberger and Artzi, 2020) found best, by depth and type.
_BEST_LAYERS = {("roberta", 24): 17, ("roberta", 12): 10, ("bert", 24): 18, ("bert", 12): 9, ("distilbert", 6): 5}


class _Similarity(LocalBackend):
    auto_class = "AutoModel"
    kind = "similarity"

    def _is_needed(self, weight: str) -> bool:
        return not weight.startswith("pooler.")

    def prepare(self, inputs: Sequence[tuple[str, str]], settings: None) -> list[Prepared]:
        limit = self.limit(512)
        encoded = (
            self.tokenizer([self.as_text(text) for text in texts], truncation=True, max_length=limit)["input_ids"]
            for texts in inputs
        )
        return [Prepared(pair, sum(map(len, pair))) for pair in encoded]

    @torch.inference_mode()
    def answer(self, payloads: Sequence[list[list[int]]], settings: None) -> list[Reply]:
        # An attack compares many variants with one original.
        texts = sorted({tuple(text) for pair in payloads for text in pair}, key=lambda text: (len(text), text))
        vectors = dict(zip(texts, self._vectors(list(map(list, texts))), strict=True))
        return [Reply(scores=(float(self._compare(*(vectors[tuple(text)] for text in pair))),)) for pair in payloads]

    def _vectors(self, texts: Sequence[list[int]]) -> list[Tensor]:
        batch = self.tokenizer.pad({"input_ids": list(texts)}, padding_side="right", return_tensors="pt")
        return list(self._states(batch.to(self.device)).float().split(list(map(len, texts))))

    @abstractmethod
    def _states(self, batch: Any) -> Any:
        """The vectors of all real tokens, end to end."""

    @abstractmethod
    def _compare(self, first: Tensor, second: Tensor) -> Tensor: ...


class EmbeddingSimilarity(_Similarity):
    """The cosine of the mean token vectors."""

    def __init__(self, checkpoint: Checkpoint, **options: Any) -> None:
        super().__init__(checkpoint, **options)
        self.identity = {**self.identity, "measure": "mean cosine"}

    @cached_property
    def _packed(self) -> PackedEncoder | None:
        return PackedEncoder(self.network, torch.float32) if can_pack_encoder(self.network) and not self.bf16 else None

    def _states(self, batch: Any) -> Any:
        if self._packed:
            return self._packed.states(batch)
        return self.network(**batch).last_hidden_state[batch["attention_mask"].bool()]

    def _compare(self, first: Tensor, second: Tensor) -> Tensor:
        return functional.cosine_similarity(first.mean(0), second.mean(0), dim=0)


class BertScore(_Similarity):
    """F1, without idf weights or rescaling. A model of another type than those listed uses its last layer."""

    def __init__(self, checkpoint: Checkpoint, **options: Any) -> None:
        super().__init__(checkpoint, **options)
        config = checkpoint.config
        depth = config.get("num_hidden_layers") or config.get("n_layers", 0)
        self._layer = _BEST_LAYERS.get((config.get("model_type", ""), depth), -1)
        self.identity = {**self.identity, "measure": "bertscore", "layer": self._layer}

    def _states(self, batch: Any) -> Any:
        return self.network(**batch, output_hidden_states=True).hidden_states[self._layer][
            batch["attention_mask"].bool()
        ]

    def _compare(self, first: Tensor, second: Tensor) -> Tensor:
        cosines = functional.normalize(first, dim=1) @ functional.normalize(second, dim=1).T
        # The opening and closing tokens can be matched, but need no match themselves.
        recall, precision = cosines.amax(1)[1:-1].mean(), cosines.amax(0)[1:-1].mean()
        return (2 * precision * recall / (precision + recall)).nan_to_num()
