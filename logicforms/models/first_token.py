"""What a local model makes of the first token of its reply: its logits, and the likelihoods of given words.

The cache holds the state that the logits come from, which is a fortieth of their size or less. So one pass serves every
word of one token and every use of the whole vocabulary. Only a new word of several tokens needs another.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.typing import NDArray

from logicforms.models.backend import Probing, messages_of
from logicforms.models.model import Model
from logicforms.progress import Progress
from logicforms.records import LABELS

if TYPE_CHECKING:
    from logicforms.models.generator import Generator

_ROWS = 128


class FirstTokens:
    """Arrays have a row for each of the `replies` that did not fail."""

    def __init__(self, model: Model, prompts: Sequence[str], words: Sequence[str], progress: Progress) -> None:
        self._backend = cast("Generator", model.backend)
        self.tokens = self._backend.word_tokens(messages_of(prompts[0]), words)
        # The labels' names are always among them, so that other words of one token leave the cache's key as it is.
        followed = sorted({*LABELS, *(word for word, tokens in self.tokens.items() if len(tokens) > 1)})
        replies = model.ask(map(messages_of, prompts), Probing(tuple(followed)), progress)
        rows = np.array([reply.scores for reply in replies if reply.status == "ok"], dtype=np.float32, ndmin=2)
        self.replies = [replace(reply, scores=()) for reply in replies]
        self._states = rows[:, len(followed) :]
        self._scores = {word: rows[:, index].astype(float) for index, word in enumerate(followed) if rows.size}

    def logits(self) -> Iterator[NDArray[np.float64]]:
        """In blocks of rows."""
        for start in range(0, len(self._states), _ROWS):
            yield self._backend.logits_from(self._states[start : start + _ROWS]).astype(float)

    def token_scores(self, tokens: Sequence[int]) -> NDArray[np.float64]:
        """Log-likelihoods, with a column for each token."""
        from scipy.special import log_softmax

        return np.concatenate([log_softmax(rows, axis=1)[:, tokens] for rows in self.logits()])

    def word_scores(self, word: str) -> NDArray[np.float64]:
        if word not in self._scores:
            short = [other for other in self.tokens if other not in self._scores]
            self._scores |= zip(short, self.token_scores([self.tokens[other][0] for other in short]).T, strict=True)
        return self._scores[word]

    def can_write(self, word: str) -> bool:
        tokenizer, tokens = self._backend.tokenizer, self.tokens[word]
        return bool(tokens) and tokenizer.unk_token_id not in tokens

    @property
    def vocabulary(self) -> int:
        """A model's table may have spare rows beyond these tokens."""
        return len(self._backend.tokenizer)

    def token_name(self, token: int) -> str:
        return str(self._backend.tokenizer.convert_ids_to_tokens(token))
