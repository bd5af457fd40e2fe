"""What every table format is read into."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from logicforms.errors import InputError

Row = dict[str, Any]

TEXT = "text"
"""The one column of a file that is a plain list of sentences."""


@dataclass(frozen=True)
class Table:
    """Rows with their numbers, to be read once while the source is open. Rows need not all have the same keys."""

    origin: str
    rows: Iterator[tuple[int, Row]]
    unit: str = "line"
    """What the numbers count: lines, or rows where the format has no lines."""
    class_names: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For a column of integers, the names that the file itself gives them."""
    header: tuple[int, Sequence[str]] | None = None
    """The header's line and names, if there is one. A row lacks the keys of the cells that its line leaves off."""

    def error(self, number: int, cause: str) -> InputError:
        return InputError(f"{self.origin}, {self.unit} {number}: {cause}")


def name_key(name: str) -> str:
    """`Gold Label`, `gold_label` and `goldLabel` are one name."""
    return re.sub(r"[\W_]+", "", name).casefold()


def excerpt(value: object) -> str:
    """A value as a message quotes it."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:59]}…"


def listing(values: Iterable[object], most: int = 20) -> str:
    names = [excerpt(value) for value in values]
    return ", ".join(names[:most]) + (", …" if len(names) > most else "")
