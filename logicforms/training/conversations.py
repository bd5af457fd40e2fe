"""Chat files from elsewhere: JSON Lines with `messages`, and nothing that a classifier could learn."""

import os
from dataclasses import dataclass
from typing import Any

import orjson

from logicforms.corpus.dataset import Dataset
from logicforms.corpus.sources import Source, open_source
from logicforms.paths import as_path
from logicforms.records import TRUTH_VALUES, ChatQuestion, Message
from logicforms.seeding import stable_id

_OWN_KEYS = ("premise", "question")


@dataclass(frozen=True, slots=True, kw_only=True)
class Conversation(ChatQuestion):
    """Only `messages` means anything."""


def read_conversations(data: object, encoding: str | None) -> Dataset | None:
    """None for any other kind of data."""
    if not isinstance(data, str | os.PathLike) or not as_path(data).is_file() or ".parquet" in os.fspath(data).lower():
        return None
    with open_source(data, encoding) as source:
        found: list[Conversation] = []
        for number, line in enumerate(source.lines(), 1):
            if not line.strip():
                continue
            row = _parsed(line)
            if not found and ("messages" not in row or any(key in row for key in _OWN_KEYS)):
                return None
            messages = _messages(row.get("messages"), source, number)
            found.append(Conversation(stable_id(*messages), "", "", TRUTH_VALUES, "true", messages=messages))
        return Dataset(origin=source.origin, digest=source.digest, questions=tuple(found)) if found else None


def _parsed(line: str) -> dict[str, Any]:
    try:
        row = orjson.loads(line)
    except orjson.JSONDecodeError:
        return {}
    return row if isinstance(row, dict) else {}


def _messages(given: Any, source: Source, line: int) -> tuple[Message, ...]:
    is_chat = isinstance(given, list) and all(
        isinstance(each, dict) and all(isinstance(each.get(key), str) for key in ("role", "content")) for each in given
    )
    if not is_chat:
        raise source.error(line, "expected a JSON object with 'messages', each of which has a role and a text content")
    if len(given) < 2 or given[-1]["role"] != "assistant":
        raise source.error(line, "the messages must have a request, and end with a reply by the assistant")
    return tuple(Message(each["role"], each["content"]) for each in given)
