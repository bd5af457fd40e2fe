"""The contents of one input."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import overload

from logicforms.records import Item, Pair, Question, Sentence, SpanQuestion

MULTIPLE_CHOICE, NLI, TRUE_FALSE = TASKS = "multiple choice", "NLI", "true/false"


@dataclass(frozen=True, slots=True)
class Fault:
    """The rows of a file that have one kind of fault."""

    kind: str
    count: int
    scored: bool
    """False if they are left out."""
    lines: tuple[int, ...] = ()
    unit: str = "line"

    def __str__(self) -> str:
        shown = ", ".join(map(str, self.lines[:6])) + ", …" * (self.count > 6)
        place = f" ({self.unit}{'s' * (self.count > 1)} {shown})" if self.lines else ""
        return f"{self.kind}: {self.count:,} {'kept' if self.scored else 'left out'}{place}"


@dataclass(frozen=True, repr=False)
class Dataset(Sequence[Pair | Sentence]):
    """Pairs or plain sentences, in the order of their file. A file of questions fills `questions` instead."""

    pairs: tuple[Pair, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    skipped: Counter[str] = field(default_factory=Counter, hash=False)
    """Rows left out, by reason."""
    origin: str = ""
    """What messages call the input."""
    digest: str = ""
    """SHA-256 of the input's bytes."""
    questions: tuple[Question, ...] = ()
    faults: tuple[Fault, ...] = ()
    task: str = ""
    """For a benchmark's file, one of `TASKS`."""
    span_questions: tuple[SpanQuestion, ...] = ()
    """Those of a SQuAD file, which has nothing else."""

    @property
    def items(self) -> tuple[Item, ...]:
        """All that a model can be asked."""
        return (*self.pairs, *self.questions)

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
        counts = {
            "pairs": len(self.pairs),
            "sentences": len(self.sentences),
            "questions": len(self.questions or self.span_questions),
        }
        counts["skipped"] = self.skipped.total()
        summary = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
        return f"<Dataset {self.origin!r}: {summary or 'empty'}>"
