"""The log-likelihood of several continuations of one prompt, which is encoded once for all of them."""

import inspect
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence


@torch.inference_mode()
def log_likelihoods(network: Any, prompt: Sequence[int], continuations: Sequence[Sequence[int]]) -> list[float]:
    """One pass over the prompt scores every first token. The other tokens go together, on copies of its cache."""
    device = network.device
    tokens = torch.tensor([prompt], device=device)
    longer = [index for index, continuation in enumerate(continuations) if len(continuation) > 1]
    output, states = _read_prompt(network, tokens, keep_cache=bool(longer))
    first = output.logits[0, -1].float().log_softmax(-1)
    scores = first[[continuation[0] for continuation in continuations]]
    if longer:
        rows = [torch.tensor(continuations[index], device=device) for index in longer]
        # Padding comes last, where no real token attends to it.
        logits = _continue(network, output, tokens, states, pad_sequence([row[:-1] for row in rows], batch_first=True))
        for index, row, steps in zip(longer, rows, logits, strict=True):
            scores[index] -= torch.nn.functional.cross_entropy(steps[: len(row) - 1].float(), row[1:], reduction="sum")
    return scores.tolist()


def _read_prompt(network: Any, tokens: Tensor, keep_cache: bool) -> tuple[Any, Tensor | None]:
    if not network.config.is_encoder_decoder:
        last_only = {"logits_to_keep": 1} if "logits_to_keep" in inspect.signature(network.forward).parameters else {}
        return network(input_ids=tokens, use_cache=keep_cache, **last_only), None
    states = network.get_encoder()(input_ids=tokens).last_hidden_state
    config = network.generation_config
    opening = [token for token in (config.decoder_start_token_id, config.forced_bos_token_id) if token is not None]
    start = tokens.new_tensor([opening])
    return network(encoder_outputs=(states,), decoder_input_ids=start, use_cache=keep_cache), states


def _continue(network: Any, earlier: Any, prompt: Tensor, states: Tensor | None, rows: Tensor) -> Any:
    cache = getattr(earlier, "past_key_values", None)
    if cache is None:
        # A recurrent model has no keys and values to share.
        return network(input_ids=torch.cat([prompt.expand(len(rows), -1), rows], 1)).logits[:, prompt.shape[1] :]
    cache.reorder_cache(rows.new_zeros(len(rows)))
    if states is None:
        return network(input_ids=rows, past_key_values=cache, use_cache=True).logits
    encoded = (states.expand(len(rows), -1, -1),)
    return network(encoder_outputs=encoded, decoder_input_ids=rows, past_key_values=cache, use_cache=True).logits
