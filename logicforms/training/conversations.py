"""Chat files from elsewhere: rows with `messages`, and nothing that a classifier could learn."""

import os
from dataclasses import dataclass
from itertools import chain

from logicforms.corpus.dataset import Dataset
from logicforms.corpus.rows import Row, Table, chat_in
from logicforms.corpus.sources import open_source
from logicforms.corpus.tables import read_table
from logicforms.errors import InputError
from logicforms.paths import as_path
from logicforms.records import TRUTH_VALUES, ChatQuestion
from logicforms.seeding import stable_id

_OWN_KEYS = ("premise", "question")


@dataclass(frozen=True, slots=True, kw_only=True)
class Conversation(ChatQuestion):
    """Only `messages` means anything."""


def read_conversations(data: object, encoding: str | None) -> Dataset | None:
    """None for any other kind of data."""
    if not isinstance(data, str | os.PathLike) or not as_path(data).is_file():
        return None
    with open_source(data, encoding) as source:
        try:
            table = read_table(source, ["messages"])
            first = next(table.rows, (0, {}))
        except InputError:
            return None  # The reader of all other data knows more columns, and may make sense of it.
        if "messages" not in first[1] or any(key in first[1] for key in _OWN_KEYS):
            return None
        found = tuple(_conversation(table, *numbered) for numbered in chain([first], table.rows))
        return Dataset(origin=source.origin, digest=source.digest, questions=found)


def _conversation(table: Table, number: int, row: Row) -> Conversation:
    try:
        messages = tuple(chat_in(row.get("messages"), "messages"))
    except ValueError as error:
        raise table.error(number, str(error)) from None
    if len(messages) < 2 or messages[-1].role != "assistant" or not messages[-1].content.strip():
        raise table.error(number, "the messages must have a request, and end with a reply by the assistant")
    return Conversation(stable_id(*messages), "", "", TRUTH_VALUES, "true", messages=messages)
