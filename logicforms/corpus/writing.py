"""Records to JSON Lines or Parquet."""

import gzip
import os
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import PurePath
from typing import BinaryIO

import orjson

from logicforms.corpus.manifest import write_manifest
from logicforms.corpus.output import atomic_output
from logicforms.errors import InputError
from logicforms.paths import StrPath
from logicforms.records import Pair, Record

_Records = Iterable[Record]

# JSON Lines under one of these names would mislead the next program that opens the file.
_OTHER_FORMATS = {".csv", ".tsv", ".json", ".xlsx", ".xls", ".arrow", ".feather", ".parquet", ".xml", ".html"}
_OTHER_PACKINGS = {".zip", ".bz2", ".xz", ".zst", ".tar", ".tgz"}
_BATCH = 256


def write(records: Iterable[Record], path: StrPath) -> int:
    """Write JSON Lines, gzipped for `.gz`, or Parquet for `.parquet`; `-` is standard output. Returns the row count.

    The file appears whole or not at all. Records that have a `manifest()` method get their manifest beside it.
    """
    write_rows = writer_for(path)
    with atomic_output(path) as file:
        count = write_rows(records, file)
        # Flushed first, so that a full disk fails before the manifest of an earlier corpus is replaced.
        file.flush()
        if manifest := getattr(records, "manifest", None):
            write_manifest(path, manifest())
    return count


def check_output_name(path: StrPath) -> None:
    """Raise if `write` would refuse this name, so that a long job can fail before it starts."""
    name = os.fspath(path).lower()
    suffix = PurePath(name.removesuffix(".gz")).suffix
    if suffix in _OTHER_FORMATS | _OTHER_PACKINGS and not name.endswith(".parquet"):
        raise InputError(f"{path}: a corpus cannot be written under this suffix; use .jsonl, .jsonl.gz or .parquet")


def writer_for(path: StrPath) -> Callable[[_Records, BinaryIO], int]:
    """The function that writes records to an open file, in the format that this name asks for."""
    check_output_name(path)
    suffix = PurePath(path).suffix.lower()
    if suffix == ".parquet":
        from logicforms.corpus.parquet import write_parquet

        return lambda records, file: write_parquet(iter(records), file)
    return _write_gzip if suffix == ".gz" else _write_lines


def _write_lines(records: _Records, file: BinaryIO | gzip.GzipFile) -> int:
    lines = records.json_lines() if hasattr(records, "json_lines") else map(json_line, records)
    count = 0
    while batch := list(islice(lines, _BATCH)):
        file.write(b"".join(batch))
        count += len(batch)
    return count


def json_line(record: Record) -> bytes:
    # A null label would read back as a row to skip; no label at all reads back as it was.
    if type(record) is Pair and record.label is None:
        unlabelled = {"id": record.id, "premise": record.premise, "hypothesis": record.hypothesis}
        return orjson.dumps(unlabelled, option=orjson.OPT_APPEND_NEWLINE)
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


def _write_gzip(records: _Records, file: BinaryIO) -> int:
    # No name and no time in the header, so that the same rows give the same bytes.
    with gzip.GzipFile(filename="", mode="wb", fileobj=file, mtime=0, compresslevel=4) as packed:
        return _write_lines(records, packed)
