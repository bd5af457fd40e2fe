"""A forward pass without padding that can be differentiated, for classifiers of the BERT and RoBERTa families.

The tokens of a batch are laid end to end, and the last layer is computed only for the token that the head reads.
`models.packed` does the same in reused memory, which autograd cannot follow.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

_IDS = ("input_ids", "token_type_ids")


def packed_logits(network: Any, batch: Mapping[str, Tensor]) -> Tensor:
    """The logits of a batch that is padded on the right."""
    base, real = network.base_model, batch["attention_mask"].bool()
    lengths = real.sum(1)
    states = base.embeddings(**{name: batch[name] for name in _IDS if name in batch})[real]
    *early, last = base.encoder.layer
    for layer in early:
        states = _layer(layer, states, lengths.tolist(), None)
    first_tokens = _layer(last, states, lengths.tolist(), lengths.cumsum(0) - lengths)[:, None]
    head_input = network.dropout(base.pooler(first_tokens)) if base.pooler else first_tokens
    logits: Tensor = network.classifier(head_input)
    return logits


def _layer(layer: Any, states: Tensor, lengths: Sequence[int], only: Tensor | None) -> Tensor:
    attention = layer.attention.self
    inputs = states.to(torch.get_autocast_dtype("cpu")) if torch.is_autocast_enabled("cpu") else states
    keys, values = attention.key(inputs), attention.value(inputs)
    if only is not None:
        states, inputs = states[only], inputs[only]
    mixed = _attend(attention, attention.query(inputs), keys, values, lengths)
    states = layer.attention.output(mixed, states)
    result: Tensor = layer.output(layer.intermediate(states), states)
    return result


def _attend(attention: Any, queries: Tensor, keys: Tensor, values: Tensor, lengths: Sequence[int]) -> Tensor:
    """Each text by itself, so no mask is needed. Products this small are faster in fp32."""

    def by_text(rows: Tensor) -> list[Tensor]:
        heads = rows.float().view(1, len(rows), attention.num_attention_heads, -1)
        sizes = lengths if len(rows) == len(keys) else [1] * len(rows)
        return [text.transpose(1, 2) for text in heads.split_with_sizes(sizes, dim=1)]

    dropout = attention.dropout.p if attention.training else 0.0
    with torch.autocast("cpu", enabled=False):
        texts = [
            functional.scaled_dot_product_attention(query, key, value, dropout_p=dropout).transpose(1, 2)
            for query, key, value in zip(*map(by_text, (queries, keys, values)), strict=True)
        ]
    return torch.cat(texts, dim=1).view(len(queries), -1)
