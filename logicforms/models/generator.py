"""Local models that write text: seq2seq, causal and chat."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from logicforms.errors import InputError, ModelError
from logicforms.models.backend import (
    BeamDecoding,
    Decoding,
    Prepared,
    Probing,
    Reply,
    Scoring,
    as_one_text,
    split_reasoning,
)
from logicforms.models.checkpoint import Checkpoint, first_line
from logicforms.models.likelihood import Scorer
from logicforms.models.linear import use_onednn
from logicforms.models.local import LocalBackend
from logicforms.seeding import stable_hash

# For models with relative positions, such as T5, whose memory grows with the square of the length.
_DEFAULT_LIMIT = 2048
# In one batch. Each has its own logits, keys and values.
_MOST_BEAMS = 512

Probed = tuple[list[float], list[float]]
"""The state that a first token is chosen from, and the log-likelihoods of words."""


class Generator(LocalBackend):
    def __init__(self, checkpoint: Checkpoint, **options: Any) -> None:
        super().__init__(checkpoint, **options)
        self.kind = checkpoint.kind
        self.auto_class = "AutoModelForSeq2SeqLM" if self.kind == "seq2seq" else "AutoModelForCausalLM"
        # Each new token reads all the weights once, so generation gains from larger batches than classifying does.
        self.batch_size, self.batch_tokens = 64, max(self.batch_tokens, 4096)

    @cached_property
    def network(self) -> Any:
        network = super().network
        use_onednn(network)
        return network

    def _suits_bf16(self) -> bool:
        """Rounding can change a reply, so only a GPU takes it unasked, and only for weights published in it."""
        config = self.checkpoint.config
        return self.device.type == "cuda" and "bfloat16" in (config.get("dtype"), config.get("torch_dtype"))

    def prepare(self, inputs: Sequence[Any], settings: Decoding | Scoring | Probing) -> list[Prepared]:
        if isinstance(settings, Probing):
            return [self._for_scoring(self.text_of(messages), settings.words) for messages in inputs]
        if isinstance(settings, Scoring):
            return [self._for_scoring(self.text_of(messages), replies) for messages, replies in inputs]
        if self.room(settings.max_tokens) < 2:
            limit = self.limit(_DEFAULT_LIMIT)
            raise InputError(f"--max-tokens {settings.max_tokens} leaves no room for a prompt in {limit} tokens")
        encoded = self.encode([self.text_of(messages) for messages in inputs])
        return [fit_tokens(tokens, self.room(settings.max_tokens)) for tokens in encoded]

    def room(self, reply_tokens: int) -> int:
        return self.limit(_DEFAULT_LIMIT) - (0 if self.kind == "seq2seq" else reply_tokens)

    def encode(self, texts: Sequence[str], *, whole: bool = True) -> list[list[int]]:
        special = whole and not self.tokenizer.chat_template
        return list(self.tokenizer(list(texts), add_special_tokens=special, verbose=False)["input_ids"])

    def _for_scoring(self, text: str, replies: Sequence[str]) -> Prepared:
        gap = "" if self.kind == "seq2seq" or text[-1:].isspace() else " "
        replies = [gap + self.as_text(reply) for reply in replies]
        [prompt], endings = self.encode([text]), self.encode(replies, whole=False)
        if self.kind == "causal":
            # A reply's first token depends on what stands before it, and nothing may close the prompt.
            bare, *joined = self.encode([text, *(text + reply for reply in replies)], whole=False)
            endings = [
                whole[len(bare) :] if whole[: len(bare)] == bare else alone
                for whole, alone in zip(joined, endings, strict=True)
            ]
            prompt = prompt[:-1] if prompt[-1:] != bare[-1:] else prompt
        most = self.limit(_DEFAULT_LIMIT) // 2
        fitted = fit_tokens(prompt, self.room(min(most, max(map(len, endings)))))
        is_cut = fitted.truncated or max(map(len, endings)) > most
        return Prepared((fitted.payload, [ending[:most] for ending in endings]), fitted.tokens, is_cut)

    def word_tokens(self, messages: list[dict[str, str]], words: Sequence[str]) -> dict[str, tuple[int, ...]]:
        """As the model would write each in reply."""
        _, endings = self._for_scoring(self.text_of(messages), words).payload if words else ((), ())
        return dict(zip(words, map(tuple, endings), strict=True))

    def _probe(self, payloads: Sequence[tuple[list[int], list[list[int]]]]) -> list[Probed]:
        probed = []
        for prompt, words in payloads:
            states: list[torch.Tensor] = []
            with self._head.register_forward_pre_hook(lambda _, inputs, seen=states: seen.append(inputs[0][0, -1])):
                scores = self._scorer.log_likelihoods(prompt, words)
            probed.append((states[0].float().tolist(), scores))
        return probed

    @torch.inference_mode()
    def logits_from(self, states: NDArray[np.float32]) -> NDArray[np.float32]:
        """The states take the place of a blank input's, since some models scale or cap their logits after the head."""
        blank = torch.zeros(1, 1, dtype=torch.long, device=self.device)
        inputs = {"decoder_input_ids": blank} if self.kind == "seq2seq" else {}
        with self._head.register_forward_pre_hook(lambda _, own: (own[0].new_tensor(states)[None],)):
            logits: torch.Tensor = self.network(input_ids=blank, **inputs).logits[0]
        return logits.float().cpu().numpy()

    @property
    def _head(self) -> Any:
        return self.network.get_output_embeddings()

    def _score(self, prompt: list[int], endings: list[list[int]]) -> Reply:
        if not all(endings):
            return Reply(status="failed", error="an option has no tokens")
        return _scored(self._scorer.log_likelihoods(prompt, endings))

    @cached_property
    def _scorer(self) -> Scorer:
        return Scorer(self.network)

    def text_of(self, messages: list[dict[str, str]]) -> str:
        messages = [message | {"content": self.as_text(message["content"])} for message in messages]
        if not self.tokenizer.chat_template:
            return as_one_text(messages)
        from jinja2 import TemplateError

        try:
            return str(self.tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True))
        except TemplateError as error:
            raise ModelError(f"the chat template of {self.checkpoint.location} refuses: {first_line(error)}") from None

    def answer(self, payloads: Sequence[Any], settings: Decoding | Scoring | Probing) -> list[Reply]:
        width = len(settings.words) if isinstance(settings, Probing) else getattr(settings, "beams", 1)
        if len(payloads) > (size := max(1, _MOST_BEAMS // width)):
            parts = (payloads[start : start + size] for start in range(0, len(payloads), size))
            return [reply for part in parts for reply in self.answer(part, settings)]
        if isinstance(settings, Probing):
            # Seven digits are what fp32 holds, and take half the room in the cache.
            return [_scored([*scores, *(float(f"{x:.7g}") for x in state)]) for state, scores in self._probe(payloads)]
        if isinstance(settings, Scoring):
            return [self._score(*payload) for payload in payloads]
        if not settings.temperature:
            return self._generate(payloads, settings)
        replies = []
        # One at a time, so that a sample does not depend on its neighbours in the batch.
        for tokens in payloads:
            with torch.random.fork_rng():
                torch.manual_seed(stable_hash(settings.seed, tokens))
                replies += self._generate([tokens], settings)
        return replies

    @torch.inference_mode()
    def _generate(self, prompts: Sequence[list[int]], decoding: Decoding) -> list[Reply]:
        config = self._plain_decoding
        side = "right" if self.kind == "seq2seq" else "left"
        rows = [torch.tensor(tokens, device=self.device) for tokens in prompts]
        pad = torch.nn.utils.rnn.pad_sequence
        sampling = {"do_sample": True, "temperature": decoding.temperature, "top_k": 0} if decoding.temperature else {}
        output = self.network.generate(
            input_ids=pad(rows, batch_first=True, padding_value=config.pad_token_id, padding_side=side),
            attention_mask=pad([torch.ones_like(row) for row in rows], batch_first=True, padding_side=side),
            max_new_tokens=decoding.max_tokens,
            num_beams=decoding.beams if isinstance(decoding, BeamDecoding) else 1,
            **sampling,
        )
        start = 1 if self.kind == "seq2seq" else max(map(len, prompts))
        return [self._reply(tokens, config.eos_token_id) for tokens in output[:, start:].tolist()]

    def _reply(self, tokens: list[int], endings: list[int]) -> Reply:
        end = next((index for index, token in enumerate(tokens) if token in endings), None)
        text, reasoning = split_reasoning(self.tokenizer.decode(tokens[:end], skip_special_tokens=True))
        return Reply(text, "truncated" if end is None else "ok", reasoning=reasoning, output_tokens=len(tokens[:end]))

    @cached_property
    def _plain_decoding(self) -> Any:
        """Replace the checkpoint's own sampling, beams and penalties, so that `Decoding` alone decides."""
        from transformers import GenerationConfig

        own = self.network.generation_config
        listed = own.eos_token_id if isinstance(own.eos_token_id, list) else [own.eos_token_id]
        endings = [token for token in dict.fromkeys([*listed, self.tokenizer.eos_token_id]) if token is not None]
        plain: Any = GenerationConfig
        self.network.generation_config = plain(
            bos_token_id=own.bos_token_id,
            decoder_start_token_id=own.decoder_start_token_id,
            forced_bos_token_id=own.forced_bos_token_id,
            eos_token_id=endings,
            pad_token_id=self.tokenizer.pad_token_id or 0,
        )
        return self.network.generation_config


def _scored(scores: Sequence[float]) -> Reply:
    if not all(map(math.isfinite, scores)):
        return Reply(status="failed", error="the likelihoods are not finite")
    return Reply(scores=tuple(scores))


def fit_tokens(tokens: list[int], room: int) -> Prepared:
    """The middle goes: the start holds the instruction, and the end the question."""
    if len(tokens) > room:
        return Prepared(tokens[: room // 2] + tokens[room // 2 - room :], room, truncated=True)
    return Prepared(tokens, len(tokens))
