"""A person at a chat window as a model: prompts go out in a file, and come back in it with their replies."""

import csv
import io
import os
from collections.abc import Mapping, Sequence
from pathlib import PurePath

import orjson

from logicforms.corpus.columns import first_named
from logicforms.corpus.output import atomic_output, is_stream
from logicforms.corpus.rows import cell_text, excerpt, listing
from logicforms.corpus.sources import open_source
from logicforms.corpus.tables import read_table
from logicforms.errors import InputError
from logicforms.models.backend import Backend, Decoding, Reply, as_one_text, split_reasoning
from logicforms.models.model import Model
from logicforms.paths import StrPath, as_path
from logicforms.seeding import stable_id

_Messages = list[dict[str, str]]
_REPLY = ("reply", "response", "completion", "output")


def _prompt_id(messages: _Messages, decoding: Decoding) -> str:
    """It begins with a letter, so that no spreadsheet takes it for a number. Each sample has its own."""
    return f"p{stable_id(as_one_text(messages), decoding.seed)}"


class PromptSheet(Backend):
    """Takes down the prompts, and answers none."""

    kind = "manual"

    def __init__(self, output: StrPath) -> None:
        if not is_stream(output) and as_path(output).exists():
            raise InputError(f"{output} exists, and may hold replies; choose another name")
        self.identity = {}
        self._output = output
        self._rows: dict[str, dict[str, str]] = {}

    def answer(self, payloads: Sequence[_Messages], settings: Decoding) -> list[Reply]:
        for messages in payloads:
            key = _prompt_id(messages, settings)
            self._rows[key] = {"id": key, "prompt": as_one_text(messages).strip(), "reply": ""}
        return [Reply() for _ in payloads]

    def save(self) -> int:
        """As CSV for `.csv`, else as JSON Lines. Returns the number of prompts."""
        if PurePath(self._output).suffix.lower() == ".csv":
            text = io.StringIO()
            writer = csv.DictWriter(text, ["id", "prompt", "reply"])
            writer.writeheader()
            for row in self._rows.values():
                # A spreadsheet would run a cell that starts like this.
                writer.writerow(row | {"prompt": "'" * row["prompt"].startswith(tuple("=+-@")) + row["prompt"]})
            content = text.getvalue().encode("utf-8-sig")
        else:
            content = b"".join(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in self._rows.values())
        with atomic_output(self._output) as file:
            file.write(content)
        return len(self._rows)


class ReplySheet(Backend):
    kind = "manual"

    def __init__(self, replies: Mapping[str, str], origin: str, digest: str) -> None:
        self.identity = {"model": f"replies:{PurePath(origin).name}@{digest[:12]}"}
        self._replies, self._origin = replies, origin

    def answer(self, payloads: Sequence[_Messages], settings: Decoding) -> list[Reply]:
        return [self._reply(_prompt_id(messages, settings)) for messages in payloads]

    def _reply(self, key: str) -> Reply:
        if key not in self._replies:
            cause = "give the same data and options as when the prompts were exported"
            return Reply(status="failed", error=f"{self._origin} has no prompt {key}; {cause}")
        if not self._replies[key]:
            return Reply(status="failed", error=f"{self._origin} has no reply to {key}")
        text, reasoning = split_reasoning(self._replies[key])
        return Reply(text, reasoning=reasoning)


def load_replies(source: StrPath, encoding: str | None = None) -> Model:
    """A model that answers from a file of exported prompts whose `reply` column has been filled in."""
    replies: dict[str, str] = {}
    with open_source(source, encoding) as opened:
        table = read_table(opened, ("id", "prompt", *_REPLY))
        for number, row in table.rows:
            names = table.header[1] if table.header else list(row)
            key_column, column = first_named(["id"], names), first_named(_REPLY, names)
            try:
                if not key_column or not column:
                    raise ValueError(f"expected the columns id and reply; found {listing(names)}")
                cells = {name: str(x) if isinstance(x := row.get(name), bool) else x for name in (key_column, column)}
                key, reply = (cell_text(cells, name).strip() for name in (key_column, column))
                if reply and replies.get(key) not in (None, "", reply):
                    raise ValueError(f"{excerpt(key)} has another reply further up")
            except ValueError as error:
                raise table.error(number, str(error)) from None
            replies[key] = reply or replies.get(key, "")
    return Model(os.fspath(source), ReplySheet(replies, opened.origin, opened.digest))
