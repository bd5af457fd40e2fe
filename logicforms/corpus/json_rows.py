"""JSON Lines, and JSON documents in the shapes that pandas and `datasets` write."""

import json
import os
import re
from collections.abc import Iterator, Set
from contextlib import suppress
from itertools import islice
from typing import Any

import jsonlines
import orjson

from logicforms.corpus.rows import TEXT, Row, Table, excerpt, listing, name_key
from logicforms.corpus.sources import MAX_LINE, Source
from logicforms.errors import InputError

_JSON_START = re.compile(r"""\s*(\{\s*(["'}]|$)|\[\s*([\[{"\]]|$))""")


def is_json(source: Source, first_line: str) -> bool:
    """A sentence may begin with a bracket, as "[Name] signed." does, so one character does not decide."""
    return source.suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(first_line) is not None


def json_table(source: Source, known: Set[str]) -> Table:
    first, *more = islice(filter(str.strip, source.lines()), 2)
    if more and _is_line_of_many(first.strip(), more[0]):
        return Table(source.origin, _line_rows(source))
    document = _document(source)
    items = _items(document, known, source.origin)
    if not more and len(items) == 1 and items[0] is document:
        return Table(source.origin, _line_rows(source))
    place = f"{source.origin}, row"
    return Table(source.origin, ((n, _row(item, place, n)) for n, item in enumerate(items, 1)), unit="row")


def _is_line_of_many(first: str, second: str) -> bool:
    """True also for a broken first line with a record after it, so that the message blames the right line."""
    with suppress(ValueError):
        _loads(first)
        return True
    return not first.startswith("[") and not first.endswith("[") and second.startswith("{")


def _loads(text: str | bytes) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        # Python's own json module writes a missing value as NaN. The round trip makes it null.
        if error.doc.startswith(("NaN", "Infinity", "-Infinity"), error.pos):
            with suppress(ValueError, TypeError, RecursionError):
                return orjson.loads(orjson.dumps(json.loads(text)))
        raise


def _fault(error: json.JSONDecodeError) -> str:
    return f"not valid JSON at column {error.colno}: {error.msg}"


def _line_rows(source: Source) -> Iterator[tuple[int, Row]]:
    number = 0
    place = f"{source.origin}, line"

    def counted() -> Iterator[str]:
        nonlocal number
        for line in source.lines():
            number += 1
            yield line.rstrip("\r\n")

    try:
        for item in jsonlines.Reader(counted(), loads=_loads).iter(allow_none=True, skip_empty=True):
            yield number, item if type(item) is dict else _row(item, place, number)
    except jsonlines.InvalidLineError as error:
        cause = error.__cause__
        raise source.error(number, _fault(cause) if isinstance(cause, json.JSONDecodeError) else str(error)) from None


def _row(item: object, place: str, number: int) -> Row:
    if isinstance(item, dict):
        return item
    if isinstance(item, str):
        return {TEXT: item}
    raise InputError(f"{place} {number}: expected an object with named columns, found {excerpt(item)}")


def _document(source: Source) -> object:
    if source.stream.seek(0, os.SEEK_END) > MAX_LINE:
        raise InputError(f"{source.origin}: the JSON document is over the limit of {MAX_LINE:,} bytes; use JSON Lines")
    try:
        return _loads("".join(source.lines()).rstrip())
    except json.JSONDecodeError as error:
        raise source.error(error.lineno, _fault(error)) from None


def _items(document: object, known: Set[str], origin: str) -> list[Any]:
    """The rows of a list, of one row, of pandas' `columns`, `index` or `split` form, or of `{"data": […]}`."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    values = list(document.values())
    named = [value for name, value in document.items() if name_key(name) in known]
    lists = [name for name, value in document.items() if isinstance(value, list) and _has_objects(value)]
    # One known name may belong to a wrapper, as in {"id": "my set", "data": […]}.
    if any(isinstance(value, str) for value in named) and (len(named) > 1 or not lists):
        return [document]
    # One of GLoRE's rows, whose `ideal` may be a list.
    if {"input", "ideal"} <= document.keys() and "input" in lists:
        return [document]
    if values and all(isinstance(value, dict) for value in values):
        if not named:
            return values
        return [{name: column.get(index) for name, column in document.items()} for index in named[0]]
    if isinstance(names := document.get("columns"), list) and isinstance(rows := document.get("data"), list):
        _check_lengths([names, *rows], origin)
        return [dict(zip(map(str, names), cells, strict=True)) for cells in rows]
    if named and not lists and all(isinstance(value, list) for value in values):
        _check_lengths(values, origin)
        return [dict(zip(document, cells, strict=True)) for cells in zip(*values, strict=True)]
    if len(lists) > 1 and "data" not in lists:
        raise InputError(f"{origin}: there are several lists of rows ({listing(lists)}); save one to its own file")
    return list(document["data" if "data" in lists else lists[0]]) if lists else [document]


def _has_objects(values: list[object]) -> bool:
    return bool(values) and isinstance(values[0], dict)


def _check_lengths(lists: list[Any], origin: str) -> None:
    if not all(isinstance(values, list) for values in lists) or len(set(map(len, lists))) > 1:
        raise InputError(f"{origin}: the columns differ in length")
