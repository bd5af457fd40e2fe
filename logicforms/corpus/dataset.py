"""The contents of one input."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import overload

from logicforms.records import Item, Pair, Question, Record, Sentence, SpanQuestion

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
class Dataset(Sequence[Record]):
    """A sequence of all its records. Each kind has a field of its own, in the order of the file."""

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
    def seeds(self) -> tuple[Pair | Sentence, ...]:
        """All that examples can be built around."""
        return self.pairs + self.sentences

    @property
    def items(self) -> tuple[Item, ...]:
        """All that a model can be asked."""
        return (*self.pairs, *self.questions)

    @cached_property
    def _records(self) -> tuple[Record, ...]:
        return self.pairs + self.sentences + self.questions + self.span_questions

    def __len__(self) -> int:
        return len(self._records)

    def __iter__(self) -> Iterator[Record]:
        return iter(self._records)

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Record]: ...
    def __getitem__(self, index: int | slice) -> Record | Sequence[Record]:
        return self._records[index]

    def __repr__(self) -> str:
        counts = {
            "pairs": len(self.pairs),
            "sentences": len(self.sentences),
            "questions": len(self.questions or self.span_questions),
        }
        counts["skipped"] = self.skipped.total()
        summary = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
        return f"<Dataset {self.origin!r}: {summary or 'empty'}>"
