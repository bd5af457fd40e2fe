"""What goes into a model, what comes out, and the little that a backend must do."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

Chat = str | Sequence[Mapping[str, str]]
"""Messages with a `role` and a `content`. A plain string is one user message."""

Kind = Literal[
    "classifier",
    "chooser",
    "seq2seq",
    "causal",
    "endpoint",
    "function",
    "prompted function",
    "manual",
    "similarity",
    "extractive",
    "masked",
    "fluency",
]
Status = Literal["ok", "truncated", "refused", "failed"]

# Some chat templates put the opening tag into the prompt, and a reply that was cut short lacks the closing one.
_THINKING = re.compile(r"(?:<think>)?(?P<closed>.*)</think>|<think>(?P<open>.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Decoding:
    """How text is generated. `seed` matters only above temperature 0."""

    max_tokens: int = 256
    temperature: float = 0.0
    seed: int = 0


@dataclass(frozen=True, slots=True)
class BeamDecoding(Decoding):
    beams: int = 2


@dataclass(frozen=True, slots=True)
class Probing:
    """In place of a `Decoding`: `scores` holds the log-likelihood of each word, then the state that the model's first
    token is chosen from.
    """

    words: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Scoring:
    """In place of a `Decoding`: nothing is generated, and given continuations are scored."""


@dataclass(frozen=True, slots=True)
class Reply:
    """One answer of a model. `truncated` means that it ran out of tokens, `failed` that no answer arrived."""

    text: str = ""
    status: Status = "ok"
    scores: Sequence[float] = ()
    """A classifier's logits, or the log-likelihoods of continuations."""
    reasoning: str = ""
    """What the model wrote in `<think>`. It is not part of `text`."""
    input_truncated: bool = False
    error: str = ""
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def worth_keeping(self) -> bool:
        """False where asking again may bring the answer that is missing."""
        return self.status != "failed" and not (self.status == "truncated" and not self.text)


@dataclass(frozen=True, slots=True)
class Prepared:
    """One input in the backend's own form."""

    payload: Any
    tokens: int = 0
    truncated: bool = False


class Backend(ABC):
    """Answers batches. `settings` is whatever else decides the replies, such as a `Decoding`."""

    kind: Kind
    identity: Mapping[str, object]
    """Everything about the model that decides its replies. It keys the cache and goes into signatures."""
    labels: tuple[str, ...] = ()
    """A classifier's own names for its outputs."""
    concurrency = 1
    batch_size = 1
    batch_tokens = 0
    pads = True
    """Whether each input of a batch costs as many tokens as the longest."""
    requests = 0
    """HTTP requests sent so far, retries included."""

    def prepare(self, inputs: Sequence[Any], settings: Any) -> list[Prepared]:
        return [Prepared(item) for item in inputs]

    @abstractmethod
    def answer(self, payloads: Sequence[Any], settings: Any) -> list[Reply]: ...


def messages_of(chat: Chat) -> list[dict[str, str]]:
    if isinstance(chat, str):
        return [{"role": "user", "content": chat}]
    return [{"role": message["role"], "content": message["content"]} for message in chat]


def as_one_text(messages: Sequence[Mapping[str, str]]) -> str:
    """For a model that knows no roles."""
    return "\n\n".join(message["content"] for message in messages)


def split_reasoning(written: str) -> tuple[str, str]:
    """The answer and the reasoning.

    >>> split_reasoning("<think>Hmm.</think> Yes")
    ('Yes', 'Hmm.')
    """
    # A reply that is cut short can end in half of a surrogate pair, which no file can hold.
    written = written.encode(errors="replace").decode().strip()
    thinking = _THINKING.match(written)
    if not thinking:
        return written, ""
    return written[thinking.end() :].strip(), (thinking["closed"] or thinking["open"] or "").strip()
