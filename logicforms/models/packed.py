"""A faster forward pass for classifiers of the BERT and RoBERTa families, on a CPU.

The tokens of a batch are laid end to end, so no work goes into padding; the large intermediate results reuse their
memory; and the last layer is computed only for the token that the head reads. The mathematics is unchanged.
"""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from logicforms.models.products import Products

_ARCHITECTURES = {f"{name}ForSequenceClassification" for name in ("Bert", "Roberta", "XLMRoberta", "Camembert")}
_IDS = ("input_ids", "token_type_ids")


def can_pack(network: Any) -> bool:
    config = network.config
    return (
        type(network).__name__ in _ARCHITECTURES
        and type(network).__module__.startswith("transformers.models.")
        and network.device.type == "cpu"
        and config.hidden_act == "gelu"
        and not config.is_decoder
        and not hasattr(config, "quantization_config")
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
    )


class PackedClassifier:
    """Only the matrix products run in `dtype`. Attention, residuals and normalisation stay in fp32."""

    def __init__(self, network: Any, dtype: torch.dtype) -> None:
        self._network = network
        self._dtype = dtype
        self._heads: int = network.config.num_attention_heads
        self._weights = {
            module: (module.weight.to(dtype).T, module.bias.to(dtype))
            for module in network.base_model.encoder.modules()
            if isinstance(module, torch.nn.Linear)
        }
        self._products = Products(dtype)

    def __call__(self, batch: Mapping[str, Tensor]) -> Tensor:
        """The logits of a batch that is padded on the right. Equal lengths should be neighbours."""
        base = self._network.base_model
        lengths = batch["attention_mask"].sum(1)
        runs = [(len(list(run)), length) for length, run in groupby(lengths.tolist())]
        states = torch.cat(list(self._embed(batch, runs)))
        *early, last = base.encoder.layer
        for layer in early:
            states = self._layer(layer, states, runs, None)
        first_tokens = self._layer(last, states, runs, lengths.cumsum(0) - lengths)[:, None]
        logits: Tensor = self._network.classifier(base.pooler(first_tokens) if base.pooler else first_tokens)
        return logits

    def _embed(self, batch: Mapping[str, Tensor], runs: list[tuple[int, int]]) -> Iterator[Tensor]:
        start = 0
        for count, length in runs:
            ids = {name: batch[name][start : start + count, :length] for name in _IDS if name in batch}
            yield self._network.base_model.embeddings(**ids).flatten(0, 1)
            start += count

    def _layer(self, layer: Any, states: Tensor, runs: list[tuple[int, int]], only: Tensor | None) -> Tensor:
        attention = layer.attention.self
        inputs = states.to(self._dtype)
        keys = self._linear(attention.key, inputs, "keys")
        values = self._linear(attention.value, inputs, "values")
        if only is not None:
            states, inputs = states[only], inputs[only]
        mixed = self._linear(attention.query, inputs, "queries")
        self._attend(mixed, keys, values, runs, first_only=only is not None)
        states = self._add_and_normalise(layer.attention.output, mixed, states)
        wide = self._linear(layer.intermediate.dense, states.to(self._dtype), "wide")
        return self._add_and_normalise(layer.output, torch.ops.aten.gelu_(wide), states)

    def _attend(
        self, queries: Tensor, keys: Tensor, values: Tensor, runs: list[tuple[int, int]], first_only: bool
    ) -> None:
        """Overwrite the queries with the result. Texts of one length need no mask, and go through together."""
        sizes = [count * length for count, length in runs]
        query_sizes = [count for count, _ in runs] if first_only else sizes
        head_width = keys.shape[1] // self._heads
        groups = zip(
            runs,
            queries.split_with_sizes(query_sizes),
            *(x.split_with_sizes(sizes) for x in (keys, values)),
            strict=True,
        )
        for (count, _), *parts in groups:
            query, key, value = (part.view(count, -1, self._heads, head_width).transpose(1, 2) for part in parts)
            query.copy_(functional.scaled_dot_product_attention(query.float(), key.float(), value.float()))

    def _add_and_normalise(self, block: Any, inputs: Tensor, residual: Tensor) -> Tensor:
        normalised: Tensor = block.LayerNorm(residual.add_(self._linear(block.dense, inputs, "update")))
        return normalised

    def _linear(self, module: Any, inputs: Tensor, buffer: str) -> Tensor:
        return self._products.linear(inputs, *self._weights[module], buffer)
