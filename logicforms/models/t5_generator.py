"""The backend for the T5 family on a CPU."""

from collections.abc import Sequence
from typing import Any

import torch

from logicforms.models.backend import BeamDecoding, Decoding, Reply
from logicforms.models.checkpoint import Checkpoint
from logicforms.models.generator import Generator, Probed
from logicforms.models.search import beam_search, greedy_search
from logicforms.models.t5 import T5Decoder


class T5Generator(Generator):
    """Sampling, and any other device, are left to transformers."""

    def __init__(self, checkpoint: Checkpoint, **options: Any) -> None:
        super().__init__(checkpoint, **options)
        self._is_packed = self.device.type == "cpu"
        if self._is_packed:
            self.batch_size = 128

    @torch.inference_mode()
    def _generate(self, prompts: Sequence[list[int]], decoding: Decoding) -> list[Reply]:
        if decoding.temperature or not self._is_packed:
            return super()._generate(prompts, decoding)
        config = self._plain_decoding
        task = T5Decoder(self.network, prompts), len(prompts), self._start, config.eos_token_id, decoding.max_tokens
        written = beam_search(*task, decoding.beams) if isinstance(decoding, BeamDecoding) else greedy_search(*task)
        return [self._reply(tokens, config.eos_token_id) for tokens in written]

    @torch.inference_mode()
    def _probe(self, payloads: Sequence[tuple[list[int], list[list[int]]]]) -> list[Probed]:
        """A seq2seq model's words have the same tokens after every prompt, and each is followed as one beam."""
        if not self._is_packed:
            return super()._probe(payloads)
        count, words = len(payloads), payloads[0][1]
        decoder = T5Decoder(self.network, [prompt for prompt, _ in payloads])
        first = decoder.advance(torch.full((count, 1), self._start))
        totals = decoder.logits(first).log_softmax(-1)[:, 0, [word[0] for word in words]]
        beams = dict.fromkeys(range(len(words)), 0)
        for position in range(1, max(map(len, words))):
            longer = [index for index in beams if len(words[index]) > position]
            decoder.keep(torch.arange(count), torch.tensor([beams[index] for index in longer]).expand(count, -1))
            beams = {index: beam for beam, index in enumerate(longer)}
            last, following = torch.tensor([words[index][position - 1 : position + 1] for index in longer]).T
            chances = decoder.logits(decoder.advance(last.expand(count, -1))).log_softmax(-1)
            totals[:, longer] += chances[:, torch.arange(len(longer)), following]
        return list(zip(first[:, 0].float().tolist(), totals.tolist(), strict=True))

    @property
    def _start(self) -> int:
        return int(self._plain_decoding.decoder_start_token_id or 0)
