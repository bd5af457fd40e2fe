"""Any supported format as rows of dicts. What the columns mean is left to the caller."""

from collections.abc import Iterable

from logicforms.corpus.delimited import delimited_table
from logicforms.corpus.json_rows import is_json, json_table
from logicforms.corpus.rows import Table, name_key
from logicforms.corpus.sources import PARQUET, Source
from logicforms.errors import InputError


def read_table(source: Source, columns: Iterable[str]) -> Table:
    """The rows of `source`, whose format is told from its content.

    `columns` are names that the caller hopes for. They tell a header from the title lines above it, and a JSON
    object that is a row from one that wraps the rows. Nothing is refused for lacking them.
    """
    known = frozenset(map(name_key, columns))
    if source.starts_with(PARQUET) or source.suffix == ".parquet":
        from logicforms.corpus.parquet import parquet_table

        return parquet_table(source)
    first = next(filter(str.strip, source.lines()), None)
    if first is None:
        raise InputError(f"{source.origin}: the file is empty")
    return json_table(source, known) if is_json(source, first) else delimited_table(source, known)
