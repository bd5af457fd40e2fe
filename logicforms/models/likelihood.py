"""The log-likelihood of several continuations of one prompt, which is encoded once for all of them."""

import inspect
from collections.abc import Sequence
from itertools import takewhile
from operator import eq
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence


class Scorer:
    """A causal model also keeps what a prompt shares with the one before it: the instruction and worked examples."""

    def __init__(self, network: Any) -> None:
        self._network = network
        parameters = inspect.signature(network.forward).parameters
        self._last_only = {"logits_to_keep": 1} if "logits_to_keep" in parameters else {}
        # transformers renamed it within version 5.
        self._cache_name = "cache" if "cache" in parameters else "past_key_values"
        self._earlier: tuple[list[int], Any] = [], None

    @torch.inference_mode()
    def log_likelihoods(self, prompt: list[int], continuations: Sequence[Sequence[int]]) -> list[float]:
        """One pass over the prompt scores every first token. The other tokens go together, on copies of its cache."""
        tokens = torch.tensor([prompt], device=self._network.device)
        output, states = self._encode(tokens) if self._network.config.is_encoder_decoder else self._read(prompt, tokens)
        cache = output["cache"] if "cache" in output else output.get("past_key_values")
        scores = output.logits[0, -1].float().log_softmax(-1)[[continuation[0] for continuation in continuations]]
        rows = {index: tokens.new_tensor(each) for index, each in enumerate(continuations) if len(each) > 1}
        if rows:
            # Padding comes last, where no real token attends to it.
            inputs = pad_sequence([row[:-1] for row in rows.values()], batch_first=True)
            for (index, row), steps in zip(rows.items(), self._continue(cache, tokens, states, inputs), strict=True):
                scores[index] += steps[: len(row) - 1].float().log_softmax(-1).gather(1, row[1:, None]).sum()
        if _can_rewind(cache):
            self._earlier = prompt, cache
        return list(scores.tolist())

    def _read(self, prompt: list[int], tokens: Tensor) -> tuple[Any, None]:
        # It is let go first, since an interrupt would leave it half changed.
        (earlier, cache), self._earlier = self._earlier, ([], None)
        shared = sum(takewhile(bool, map(eq, earlier, prompt[:-1])))
        if not shared:
            return self._network(input_ids=tokens, use_cache=True, **self._last_only), None
        if surplus := cache.get_seq_length() - shared:
            cache.crop(-surplus)
        cache.reorder_cache(tokens.new_zeros(1))
        return self._after(cache, input_ids=tokens[:, shared:], **self._last_only), None

    def _after(self, cache: Any, **inputs: Any) -> Any:
        return self._network(**inputs, **{self._cache_name: cache}, use_cache=True)

    def _encode(self, tokens: Tensor) -> tuple[Any, Tensor]:
        states = self._network.get_encoder()(input_ids=tokens).last_hidden_state
        config = self._network.generation_config
        opening = [token for token in (config.decoder_start_token_id, config.forced_bos_token_id) if token is not None]
        start = tokens.new_tensor([opening])
        return self._network(encoder_outputs=(states,), decoder_input_ids=start, use_cache=True), states

    def _continue(self, cache: Any, prompt: Tensor, states: Tensor | None, rows: Tensor) -> Any:
        if states is None and not _holds_only_attention(cache):
            # A recurrent state goes on by one token at a time.
            whole = torch.cat([prompt.expand(len(rows), -1), rows], 1)
            return self._network(input_ids=whole).logits[:, prompt.shape[1] :]
        cache.reorder_cache(rows.new_zeros(len(rows)))
        if states is None:
            return self._after(cache, input_ids=rows).logits
        return self._after(cache, encoder_outputs=(states.expand(len(rows), -1, -1),), decoder_input_ids=rows).logits


def _layer_kinds(cache: Any) -> set[str]:
    return {type(layer).__name__ for layer in cache.layers} if type(cache).__name__ == "DynamicCache" else {"unknown"}


def _holds_only_attention(cache: Any) -> bool:
    return _layer_kinds(cache) <= {"DynamicLayer", "DynamicSlidingWindowLayer"}


def _can_rewind(cache: Any) -> bool:
    """A sliding window has forgotten the start of its prompt."""
    return _layer_kinds(cache) == {"DynamicLayer"}
