"""The wrapper around every backend: it removes duplicates, asks the cache, and batches what is left by length."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any, cast

from logicforms.errors import InputError
from logicforms.models.backend import Backend, Chat, Decoding, Kind, Prepared, Reply, Scoring, messages_of
from logicforms.models.cache import ReplyCache, key_of
from logicforms.models.remote import RemoteBackend
from logicforms.progress import Progress, no_progress
from logicforms.ray_cluster import current_cluster
from logicforms.workers import map_batches

if TYPE_CHECKING:
    from logicforms.models.local import LocalBackend

# Inputs are tokenized and sorted this many at a time, which bounds memory and costs next to no padding.
_WINDOW = 8192

_Batch = list[tuple[bytes, Prepared]]


@dataclass(slots=True)
class Usage:
    """What a model has been asked so far. Tokens are those spent now; a cached reply spends none."""

    asked: int = 0
    duplicates: int = 0
    cached: int = 0
    computed: int = 0
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def since(self, earlier: "Usage") -> dict[str, int]:
        return {name: count - getattr(earlier, name) for name, count in asdict(self).items()}


class Model:
    """Made by `load_model`. Replies come back in the order of the inputs."""

    def __init__(self, name: str, backend: Backend, cache: ReplyCache | None = None) -> None:
        self.name = name
        self.backend = backend
        self.usage = Usage()
        self._cache = cache

    def __repr__(self) -> str:
        return f"<Model {self.name} ({self.kind})>"

    @property
    def kind(self) -> Kind:
        return self.backend.kind

    @property
    def identity(self) -> Mapping[str, object]:
        return self.backend.identity

    def complete(
        self, chats: Iterable[Chat], decoding: Decoding | None = None, progress: Progress = no_progress
    ) -> list[Reply]:
        """Generate a reply to each chat."""
        if self.kind in ("classifier", "function"):
            raise InputError(f"{self.name} is a {self.kind}, and cannot write text")
        return self.ask(map(messages_of, chats), decoding or Decoding(), progress)

    def score(self, items: Iterable[tuple[Chat, Sequence[str]]], progress: Progress = no_progress) -> list[Reply]:
        """For each chat and its possible replies, `scores` holds the log-likelihood of each reply."""
        if self.kind not in ("seq2seq", "causal"):
            raise InputError(f"{self.name} gives no likelihoods; that needs a local model that writes text")
        return self.ask(((messages_of(chat), list(replies)) for chat, replies in items), Scoring(), progress)

    def classify(self, pairs: Iterable[tuple[str, str]], progress: Progress = no_progress) -> list[Reply]:
        """Label each premise and hypothesis: a classifier fills `scores`, a function `text`."""
        if self.kind not in ("classifier", "function"):
            raise InputError(f"{self.name} is not a classifier")
        return self.ask(pairs, None, progress)

    def ask(self, inputs: Iterable[Any], settings: Any, progress: Progress = no_progress) -> list[Reply]:
        """The one path to a backend. Inputs and settings must be JSON values or dataclasses."""
        items = list(inputs)
        keys = [key_of(type(settings).__name__, settings, item) for item in items]
        distinct = dict(zip(keys, items, strict=True))
        replies = self._cache.get(distinct) if self._cache else {}
        self.usage.asked += len(keys)
        self.usage.duplicates += len(keys) - len(distinct)
        self.usage.cached += len(replies)

        missing = [key for key in distinct if key not in replies]
        try:
            for start in range(0, len(missing), _WINDOW):
                progress(self.name, len(replies), len(distinct))
                window = missing[start : start + _WINDOW]
                prepared = self.backend.prepare([distinct[key] for key in window], settings)
                for answered in self._answer_all(self._batches(window, prepared), settings):
                    replies |= answered
                    self.usage.computed += len(answered)
                    self.usage.input_tokens += sum(reply.input_tokens for reply in answered.values())
                    self.usage.output_tokens += sum(reply.output_tokens for reply in answered.values())
                    progress(self.name, len(replies), len(distinct))
        finally:
            self.usage.requests = self.backend.requests
        return [replies[key] for key in keys]

    def _batches(self, keys: Sequence[bytes], prepared: Sequence[Prepared]) -> list[_Batch]:
        """Longest first, so that a lack of memory shows at once and the first of a batch sets its padded length."""
        batches: list[_Batch] = []
        spent = 0
        for key, item in sorted(zip(keys, prepared, strict=True), key=lambda entry: -entry[1].tokens):
            is_open = batches and len(batches[-1]) < self.backend.batch_size
            spent += batches[-1][0][1].tokens if is_open and self.backend.pads else item.tokens
            if not is_open or spent > self.backend.batch_tokens:
                batches.append([])
                spent = item.tokens
            batches[-1].append((key, item))
        return batches

    def _answer_all(self, batches: list[_Batch], settings: Any) -> Iterator[dict[bytes, Reply]]:
        if current_cluster() and hasattr(self.backend, "checkpoint"):
            jobs = [([item.payload for _, item in batch], settings) for batch in batches]
            remote = RemoteBackend(cast("LocalBackend", self.backend))
            yield from map(self._stored, batches, map_batches(remote, jobs, None))
            return
        if self.backend.concurrency == 1:
            yield from (self._answer(batch, settings) for batch in batches)
            return
        pool = ThreadPoolExecutor(self.backend.concurrency)
        try:
            for done in as_completed([pool.submit(self._answer, batch, settings) for batch in batches]):
                yield done.result()
        finally:
            # After an error or an interrupt, what is under way still ends and reaches the cache.
            pool.shutdown(cancel_futures=True)

    def _answer(self, batch: _Batch, settings: Any) -> dict[bytes, Reply]:
        return self._stored(batch, self.backend.answer([item.payload for _, item in batch], settings))

    def _stored(self, batch: _Batch, replies: Sequence[Reply]) -> dict[bytes, Reply]:
        answered = {
            key: replace(reply, input_truncated=item.truncated, input_tokens=reply.input_tokens or item.tokens)
            for (key, item), reply in zip(batch, replies, strict=True)
        }
        if self._cache:
            self._cache.put({key: reply for key, reply in answered.items() if reply.worth_keeping})
        return answered
