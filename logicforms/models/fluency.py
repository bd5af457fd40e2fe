"""The perplexity of short texts under a causal language model."""

from collections.abc import Sequence

import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from logicforms.models.backend import Prepared, Reply
from logicforms.models.local import LocalBackend


class Fluency(LocalBackend):
    """The start token comes first, so that every token of the text is scored."""

    auto_class = "AutoModelForCausalLM"
    kind = "fluency"

    def prepare(self, inputs: Sequence[str], settings: None) -> list[Prepared]:
        # Each token has a logit for the whole vocabulary.
        self.batch_tokens = 512
        limit = self.limit(1024) - 1
        encoded = self.tokenizer(list(map(self.as_text, inputs)), add_special_tokens=False, verbose=False)["input_ids"]
        start = self.tokenizer.eos_token_id if self.tokenizer.bos_token_id is None else self.tokenizer.bos_token_id
        return [Prepared([start, *row[:limit]], min(len(row), limit) + 1, len(row) > limit) for row in encoded]

    @torch.inference_mode()
    def answer(self, payloads: Sequence[list[int]], settings: None) -> list[Reply]:
        rows = [torch.tensor(tokens, device=self.device) for tokens in payloads]
        # Padding comes last, where no real token attends to it.
        tokens = pad_sequence(rows, batch_first=True)
        logits = self.network(input_ids=tokens, attention_mask=torch.ones_like(tokens), use_cache=False).logits
        losses = (
            functional.cross_entropy(steps[: len(row) - 1].float(), row[1:])
            for steps, row in zip(logits, rows, strict=True)
        )
        return [Reply(scores=(float(loss.nan_to_num().exp()),)) for loss in losses]
