"""What every table format is read into."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from unicodedata import normalize

from logicforms.errors import InputError
from logicforms.records import Message
from logicforms.seeding import stable_id

Row = dict[str, Any]

TEXT = "text"
"""The one column of a file that is a plain list of sentences."""
MAX_TEXT = 1_000_000
"""The most characters in one premise, hypothesis or sentence."""
_TYPE_COLUMNS = ("reasoningtype", "reasoningtypes", "type", "types", "questiontype", "category", "categories")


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


def cell_text(row: Row, column: Any) -> str:
    value = row[column]
    if type(value) is str:
        if len(value) > MAX_TEXT:
            raise ValueError(f"{excerpt(column)} is longer than the limit of {MAX_TEXT:,} characters")
        return value
    if value is None or value != value:  # NaN is pandas' missing value.
        return ""
    if isinstance(value, list | dict | bytes | bool):
        raise ValueError(f"{excerpt(column)} should be text, not {excerpt(value)}")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def chat_in(value: object, column: str) -> list[Message]:
    """Roles are put in lower case, since a chat template passes over one that it does not know."""
    if not (isinstance(value, list) and value and all(map(_is_message, value))):
        raise ValueError(
            f"{column!r} should be a list of messages, each with a role and a content, not {excerpt(value)}"
        )
    return [Message(each["role"].strip().lower(), cell_text(each, "content")) for each in value]


def _is_message(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("role"), str) and "content" in value


def text_id(*texts: str) -> str:
    """Stray spaces and the way an editor composes accents do not change an id."""
    return stable_id(*(" ".join(normalize("NFC", text).split()) for text in texts))


def reasoning_types(row: Row) -> tuple[str, ...]:
    """From a name, a list of names, or an object of names and switches, as LogiQA 2.0 has."""
    value = next((value for name, value in row.items() if name_key(name) in _TYPE_COLUMNS), None)
    if isinstance(value, dict):
        value = [name for name, applies in value.items() if applies]
    names = value if isinstance(value, list) else [value]
    return tuple(dict.fromkeys(str(name).strip() for name in names if name is not None and str(name).strip()))
