"""The contents of one input."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import overload

from logicforms.records import Pair, Sentence


@dataclass(frozen=True, repr=False)
class Dataset(Sequence[Pair | Sentence]):
    """Pairs or plain sentences, in the order of their file."""

    pairs: tuple[Pair, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    skipped: Counter[str] = field(default_factory=Counter, hash=False)
    """Rows left out, by reason."""
    origin: str = ""
    """What messages call the input."""
    digest: str = ""
    """SHA-256 of the input's bytes."""

    def __len__(self) -> int:
        return len(self.pairs) + len(self.sentences)

    def __iter__(self) -> Iterator[Pair | Sentence]:
        yield from self.pairs
        yield from self.sentences

    @overload
    def __getitem__(self, index: int) -> Pair | Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Pair | Sentence]: ...
    def __getitem__(self, index: int | slice) -> Pair | Sentence | Sequence[Pair | Sentence]:
        if self.pairs and self.sentences:
            return tuple(self)[index]
        return self.pairs[index] if self.pairs else self.sentences[index]

    def __repr__(self) -> str:
        counts = {"pairs": len(self.pairs), "sentences": len(self.sentences), "skipped": self.skipped.total()}
        summary = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
        return f"<Dataset {self.origin!r}: {summary or 'empty'}>"
