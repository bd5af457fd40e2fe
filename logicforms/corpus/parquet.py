"""Parquet, in and out. Import this on first use: pyarrow is slow to load."""

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, BinaryIO, get_args, get_origin

import orjson
import pyarrow as pa
import pyarrow.parquet as pq

from logicforms.corpus.fields import field_types
from logicforms.corpus.rows import Row, Table
from logicforms.corpus.sources import MAX_BYTES, MAX_LINES, Source
from logicforms.errors import InputError
from logicforms.records import Example

_BATCH = 10_000
_SCALARS = {bool: pa.bool_(), int: pa.int64(), float: pa.float64()}


def parquet_table(source: Source) -> Table:
    with _as_input_error(source.origin):
        file = pq.ParquetFile(source.stream)
        if file.metadata.num_rows > MAX_LINES:
            raise InputError(f"{source.origin}: the table is longer than the limit of {MAX_LINES:,} rows; split it")
        return Table(source.origin, _rows(file, source.origin), "row", _class_names(file.schema_arrow.metadata or {}))


@contextmanager
def _as_input_error(origin: str) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{origin}: not a readable Parquet file ({str(error).strip()})") from None


def _rows(file: pq.ParquetFile, origin: str) -> Iterator[tuple[int, Row]]:
    number, size = 1, 0
    with _as_input_error(origin):
        for batch in file.iter_batches(batch_size=1000):
            size += batch.nbytes
            if size > MAX_BYTES:
                raise InputError(f"{origin}: the table unpacks to more than the limit of {MAX_BYTES:,} bytes")
            yield from enumerate(batch.to_pylist(), number)
            number += len(batch)


def _class_names(metadata: dict[bytes, bytes]) -> dict[str, list[str]]:
    """The `ClassLabel` names that `datasets` stores with a file."""
    try:
        features = orjson.loads(metadata[b"huggingface"])["info"]["features"]
        return {
            column: [str(name) for name in feature["names"]]
            for column, feature in features.items()
            if isinstance(feature, dict) and feature.get("_type") == "ClassLabel"
        }
    except (KeyError, TypeError, AttributeError, orjson.JSONDecodeError):
        return {}


def write_parquet(records: Iterator[Any], file: BinaryIO) -> int:
    """The columns are the fields of the first record, less a `label` that it does not have."""
    first = list(islice(records, 1))
    kind = type(first[0]) if first else Example
    fields = [f for f in _arrow_type(kind) if not (first and f.name == "label" and first[0].label is None)]
    schema = pa.schema(fields)
    records = chain(first, records)
    count = 0
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        while batch := list(islice(records, _BATCH)):
            rows = orjson.loads(orjson.dumps(batch))
            if any(row[name] is not None for row in rows for name in row.keys() - schema.names):
                raise InputError("a Parquet file holds records of one kind, and these differ; write JSON Lines")
            writer.write_table(pa.Table.from_pylist(rows, schema))
            count += len(batch)
    return count


def _arrow_type(hint: Any) -> pa.DataType:
    """Types come from the record's annotations, since a first batch may hold only nulls or empty lists."""
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return pa.struct([(name, _arrow_type(field)) for name, field in field_types(hint).items()])
    if get_origin(hint) is tuple:
        return pa.list_(_arrow_type(get_args(hint)[0]))
    if type(None) in get_args(hint):
        return _arrow_type(get_args(hint)[0])
    return _SCALARS.get(hint, pa.string())
