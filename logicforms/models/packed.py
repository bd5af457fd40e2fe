"""A faster forward pass for encoders of the BERT, RoBERTa and DistilBERT families, on a CPU.

The tokens of a batch are laid end to end, so no work goes into padding; the large intermediate results reuse their
memory; and the last layer is computed only for the tokens that the head reads. The mathematics is unchanged.
"""

from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from logicforms.models.products import Products

_FAMILIES = ("Bert", "Roberta", "XLMRoberta", "Camembert")
_CLASSIFIERS = {f"{name}ForSequenceClassification" for name in _FAMILIES}
_ENCODERS = {f"{name}Model" for name in (*_FAMILIES, "DistilBert")}
_IDS = ("input_ids", "token_type_ids")


class _Layer(NamedTuple):
    query: Any
    key: Any
    value: Any
    mixing: Any
    mixing_norm: Any
    widening: Any
    narrowing: Any
    output_norm: Any


_BERT_PARTS = attrgetter(
    *("attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"),
    *("attention.output.LayerNorm", "intermediate.dense", "output.dense", "output.LayerNorm"),
)
_DISTILBERT_PARTS = attrgetter(
    *("attention.q_lin", "attention.k_lin", "attention.v_lin", "attention.out_lin"),
    *("sa_layer_norm", "ffn.lin1", "ffn.lin2", "output_layer_norm"),
)


def can_pack(network: Any) -> bool:
    """Whether `PackedClassifier` can stand in for the whole network."""
    return type(network).__name__ in _CLASSIFIERS and can_pack_encoder(network)


def can_pack_encoder(network: Any) -> bool:
    config = network.config
    return (
        type(network.base_model).__name__ in _ENCODERS
        and type(network).__module__.startswith("transformers.models.")
        and network.device.type == "cpu"
        and (getattr(config, "hidden_act", None) or config.activation) == "gelu"
        and not getattr(config, "is_decoder", False)
        and not hasattr(config, "quantization_config")
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
    )


class PackedEncoder:
    """Only the matrix products run in `dtype`. Attention, residuals and normalisation stay in fp32."""

    def __init__(self, network: Any, dtype: torch.dtype) -> None:
        self._network = network
        self._dtype = dtype
        self._heads: int = network.config.num_attention_heads
        base = network.base_model
        stack, parts = (
            (base.encoder, _BERT_PARTS) if hasattr(base, "encoder") else (base.transformer, _DISTILBERT_PARTS)
        )
        self._layers = [_Layer(*parts(layer)) for layer in stack.layer]
        self._id_names = _IDS if hasattr(base, "encoder") else _IDS[:1]
        self._products = Products(dtype)
        self._weights = {
            module: self._products.weights(module) for module in stack.modules() if isinstance(module, torch.nn.Linear)
        }

    def states(self, batch: Mapping[str, Tensor], only: Tensor | None = None) -> Tensor:
        """The last states of a batch that is padded on the right, end to end. Equal lengths should be neighbours.

        `only` holds one position for each text, and limits the result to those.
        """
        lengths = batch["attention_mask"].sum(1)
        runs = [(len(list(run)), length) for length, run in groupby(lengths.tolist())]
        states = torch.cat(list(self._embed(batch, runs)))
        *early, last = self._layers
        for layer in early:
            states = self._layer(layer, states, runs, None)
        return self._layer(last, states, runs, None if only is None else lengths.cumsum(0) - lengths + only)

    def _embed(self, batch: Mapping[str, Tensor], runs: list[tuple[int, int]]) -> Iterator[Tensor]:
        start = 0
        for count, length in runs:
            ids = {name: batch[name][start : start + count, :length] for name in self._id_names if name in batch}
            yield self._network.base_model.embeddings(**ids).flatten(0, 1)
            start += count

    def _layer(self, layer: _Layer, states: Tensor, runs: list[tuple[int, int]], only: Tensor | None) -> Tensor:
        inputs = states.to(self._dtype)
        keys = self._linear(layer.key, inputs, "keys")
        values = self._linear(layer.value, inputs, "values")
        if only is not None:
            states, inputs = states[only], inputs[only]
        mixed = self._linear(layer.query, inputs, "queries")
        self._attend(mixed, keys, values, runs, one_each=only is not None)
        states = self._add_and_normalise(layer.mixing, layer.mixing_norm, mixed, states)
        wide = self._linear(layer.widening, states.to(self._dtype), "wide", gelu=True)
        return self._add_and_normalise(layer.narrowing, layer.output_norm, wide, states)

    def _attend(
        self, queries: Tensor, keys: Tensor, values: Tensor, runs: list[tuple[int, int]], one_each: bool
    ) -> None:
        """Overwrite the queries with the result. Texts of one length need no mask, and go through together."""
        sizes = [count * length for count, length in runs]
        query_sizes = [count for count, _ in runs] if one_each else sizes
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

    def _add_and_normalise(self, dense: Any, norm: Any, inputs: Tensor, residual: Tensor) -> Tensor:
        normalised: Tensor = norm(residual.add_(self._linear(dense, inputs, "update")))
        return normalised

    def _linear(self, module: Any, inputs: Tensor, buffer: str, gelu: bool = False) -> Tensor:
        return self._products.linear(inputs, *self._weights[module], buffer, gelu)


class PackedClassifier(PackedEncoder):
    def __call__(self, batch: Mapping[str, Tensor]) -> Tensor:
        """The logits, from the first token of each text."""
        first_tokens = self.states(batch, torch.zeros(len(batch["input_ids"]), dtype=torch.long))[:, None]
        pooler = self._network.base_model.pooler
        logits: Tensor = self._network.classifier(pooler(first_tokens) if pooler else first_tokens)
        return logits
