"""A faster forward pass for the T5 family, on a CPU. The mathematics is unchanged.

The encoder lays a batch's tokens end to end, so no work goes into padding. The decoder never projects the encoder's
states into keys and values: it moves each query into their space, which is far less work for a short reply.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, groupby
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence


def is_plain_t5(config: Mapping[str, Any]) -> bool:
    return config.get("model_type") == "t5" and not config.keys() & {"quantization_config", "auto_map"}


def encode(network: Any, prompts: Sequence[Sequence[int]]) -> list[Tensor]:
    """The encoder's states for each prompt. Equal lengths should be neighbours."""
    encoder, lengths = network.encoder, [len(prompt) for prompt in prompts]
    runs = [(len(list(run)), length) for length, run in groupby(lengths)]
    bias = encoder.block[0].layer[0].SelfAttention.compute_bias(max(lengths), max(lengths)).float().contiguous()
    states = encoder.embed_tokens(torch.tensor(list(chain.from_iterable(prompts)))).float()
    for block in encoder.block:
        first, feed_forward = block.layer
        attention, inputs = first.SelfAttention, _normalised(first.layer_norm, states)
        projected = [_linear(module, inputs) for module in (attention.q, attention.k, attention.v)]
        sizes = [count * length for count, length in runs]
        for (count, length), *parts in zip(runs, *(each.split_with_sizes(sizes) for each in projected), strict=True):
            query, key, value = (part.view(count, length, attention.n_heads, -1).transpose(1, 2) for part in parts)
            positions = bias[..., :length, :length]
            query.copy_(_attend(query.float(), key.float(), value.float(), positions))
        states += _linear(attention.o, projected[0])
        states += _feed_forward(feed_forward, states)
    return list(_normalised(encoder.final_layer_norm, states).float().split_with_sizes(lengths))


class T5Decoder:
    """Writes one token at a time for several prompts, each with the same number of beams."""

    def __init__(self, network: Any, prompts: Sequence[Sequence[int]]) -> None:
        self._network = network
        encoded = encode(network, prompts)
        self._encoded = pad_sequence(encoded, batch_first=True)
        zeros = [torch.zeros(len(states)) for states in encoded]
        self._padding = pad_sequence(zeros, batch_first=True, padding_value=-torch.inf)[:, None]
        self._past: dict[Any, Tensor] = {}
        self._position = 0
        self._bias = torch.zeros(0)

    def advance(self, tokens: Tensor) -> Tensor:
        """From the last token of each prompt and beam to the states that `logits` takes."""
        decoder = self._network.decoder
        if self._position == self._bias.shape[-1]:
            size = max(16, 2 * self._position)
            self._bias = decoder.block[0].layer[0].SelfAttention.compute_bias(size, size).float()
        bias = self._bias[:, :, self._position, None, : self._position + 1]
        states = decoder.embed_tokens(tokens).float()
        for block in decoder.block:
            own, cross, feed_forward = block.layer
            states += self._look_back(own.SelfAttention, _normalised(own.layer_norm, states), bias)
            states += self._look_at_prompt(cross.EncDecAttention, _normalised(cross.layer_norm, states))
            states += _feed_forward(feed_forward, states)
        self._position += 1
        config = self._network.config
        is_scaled = getattr(config, "scale_decoder_outputs", config.tie_word_embeddings)
        scaled: Tensor = _normalised(decoder.final_layer_norm, states) * (config.d_model**-0.5 if is_scaled else 1)
        return scaled

    def logits(self, states: Tensor) -> Tensor:
        return _linear(self._network.lm_head, states).float()

    def keep(self, rows: Tensor, beams: Tensor) -> None:
        """Go on with these prompts only, and for each with copies of the beams that are named."""
        if len(rows) < len(self._encoded):
            self._encoded, self._padding = self._encoded[rows], self._padding[rows]
        elif beams.shape[1] == 1 == next(iter(self._past.values())).shape[1]:
            return
        self._past = {module: past[rows[:, None], beams] for module, past in self._past.items()}

    def _look_back(self, attention: Any, inputs: Tensor, bias: Tensor) -> Tensor:
        shape = (*inputs.shape[:2], attention.n_heads, 1, -1)
        for module in (attention.k, attention.v):
            new = _linear(module, inputs).float().view(shape)
            self._past[module] = torch.cat([self._past[module], new], 3) if self._position else new
        parts = _linear(attention.q, inputs).float().view(shape), self._past[attention.k], self._past[attention.v]
        query, key, value = (part.flatten(0, 1) for part in parts)
        return _linear(attention.o, _attend(query, key, value, bias).reshape(*inputs.shape[:2], -1))

    def _look_at_prompt(self, attention: Any, inputs: Tensor) -> Tensor:
        (rows, beams, width), heads = inputs.shape, attention.n_heads
        keys, values = (module.weight.view(heads, -1, width) for module in (attention.k, attention.v))
        queries = _linear(attention.q, inputs).view(rows * beams, heads, -1).transpose(0, 1)
        moved = (queries @ keys).transpose(0, 1).reshape(rows, beams * heads, width).float()
        weights = torch.baddbmm(self._padding, moved, self._encoded.mT).softmax(-1)
        mixed = (weights @ self._encoded).view(rows * beams, heads, width).transpose(0, 1)
        return _linear(attention.o, (mixed.to(values.dtype) @ values.mT).transpose(0, 1).reshape(rows, beams, -1))


def _attend(query: Tensor, key: Tensor, value: Tensor, bias: Tensor) -> Tensor:
    return functional.scaled_dot_product_attention(query, key, value, bias, scale=1.0)


def _feed_forward(layer: Any, states: Tensor) -> Tensor:
    dense, inputs = layer.DenseReluDense, _normalised(layer.layer_norm, states)
    if hasattr(dense, "wi"):
        wide = _activated(dense.act, _linear(dense.wi, inputs))
    else:
        wide = _activated(dense.act, _linear(dense.wi_0, inputs)).mul_(_linear(dense.wi_1, inputs))
    return _linear(dense.wo, wide)


def _activated(activation: Any, values: Tensor) -> Tensor:
    """In place where we can, since fresh memory of this size is slow to touch."""
    if isinstance(activation, torch.nn.ReLU):
        return values.relu_()
    is_tanh = type(activation).__name__ == "NewGELUActivation"
    result: Tensor = torch.ops.aten.gelu_(values, approximate="tanh") if is_tanh else activation(values)
    return result


def _normalised(norm: Any, states: Tensor) -> Tensor:
    mean_square = torch.linalg.vector_norm(states, dim=-1, keepdim=True).square_().div_(states.shape[-1])
    result: Tensor = (states * mean_square.add_(norm.variance_epsilon).rsqrt_()).mul_(norm.weight)
    return result.to(norm.weight.dtype)


def _linear(module: Any, inputs: Tensor) -> Tensor:
    result: Tensor = module(inputs.to(module.weight.dtype))
    return result
