"""CSV, TSV and plain lists of sentences: finding the header, the separator and the kind of quoting."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import islice

from logicforms.corpus.quoting import is_quoted_tsv, single_cells, unquoted
from logicforms.corpus.rows import TEXT, Row, Table, excerpt, name_key
from logicforms.corpus.sources import Source

SAMPLE_LINES = 50
"""The header must be among this many non-blank lines."""
_SAMPLE_WIDTH = 20_000
_MAX_CELL = 2**24
_SEPARATORS = "\t,;|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_QUOTE_OR_NUMBER = re.compile(r'"[^"]*"|(?<=\d),\d{3}')
_SHEET_SUFFIXES = (".csv", ".tsv")

_Sample = list[tuple[int, str]]


@dataclass(frozen=True)
class _Header:
    number: int
    line: str
    separator: str

    @property
    def names(self) -> list[str]:
        return _cells(self.line, self.separator)


def delimited_table(source: Source, known: Set[str]) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL))
    filled = ((n, line[:_SAMPLE_WIDTH].rstrip("\r\n")) for n, line in enumerate(source.lines(), 1) if line.strip())
    sample = list(islice(filled, SAMPLE_LINES))
    separators, start = _SEPARATORS, 0
    if declared := _SEPARATOR_LINE.fullmatch(sample[0][1]):
        separators, start = declared[1], sample.pop(0)[0]
    header = _known_header(sample, separators, known) or _unknown_header(sample, separators, known)
    if header is None:
        return Table(source.origin, _one_column(source, sample, start, known))
    names = _column_names(source, header, known)
    return Table(source.origin, _rows(source, header, names), header=(header.number, names))


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def _is_prose(line: str) -> bool:
    return line.rstrip().endswith((".", "!", "?")) and not any(_is_tight(line, mark) for mark in _SEPARATORS)


def _is_tight(line: str, separator: str) -> bool:
    """Whether the separator is used as in a table. Prose puts a space after a comma, except inside a number."""
    bare = _QUOTE_OR_NUMBER.sub("x", line)
    tight = len(re.findall(rf"{re.escape(separator)}[^ '’”\"]", bare))
    return separator in line if separator == "\t" else tight > bare.count(f"{separator} ")


def _known_header(sample: _Sample, separators: str, known: Set[str]) -> _Header | None:
    """The first line with the most known names. One name is too few: "Context, however, matters." has one."""
    candidates = [
        _Header(number, line, separator) for number, line in sample if not _is_prose(line) for separator in separators
    ]
    scores = [len(known & set(map(name_key, header.names))) for header in candidates]
    return candidates[scores.index(max(scores))] if scores and max(scores) >= 2 else None


def _unknown_header(sample: _Sample, separators: str, known: Set[str]) -> _Header | None:
    """A table under other names: most lines split into equally many cells, and not as prose does."""
    for separator in separators if sample else "":
        rows = [(_Header(number, line, separator), _cells(line, separator)) for number, line in sample]
        widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
        if not widths or widths.total() * 2 <= len(rows):
            continue
        [(width, _)] = widths.most_common(1)
        wide = [(header, cells) for header, cells in rows if len(cells) == width and any(cells)]
        if not any(sum(map(bool, cells)) > 1 or name_key("".join(cells)) in known for _, cells in wide):
            continue
        header, names = next((row for row in wide if sum(map(bool, row[1])) > 1), wide[0])
        is_tight = sum(_is_tight(row.line, separator) for row, _ in wide) * 2 > len(wide)
        is_named = any(name_key(name) in known for name in names) or not any(" " in name for name in names)
        if is_tight or (is_named and not _is_prose(header.line)):
            return header
    return None


def _column_names(source: Source, header: _Header, known: Set[str]) -> list[str]:
    names = header.names
    for key, count in Counter(map(name_key, names)).items():
        if count > 1 and key in known:
            raise source.error(header.number, f"{count} columns are named {excerpt(key)}")
    while not names[-1]:
        names.pop()
    return names


def _rows(source: Source, header: _Header, names: list[str]) -> Iterator[tuple[int, Row]]:
    width = len(names)
    for number, cells in _records(source, header, width):
        if not any(map(str.strip, cells)) or (cells[0].strip() == names[0] and _is_header_again(cells, names)):
            continue
        if len(cells) > width and any(map(str.strip, cells[width:])):
            raise source.error(
                number,
                f"the row has {len(cells)} cells and the header has {width}; "
                f"put text that holds {header.separator!r} in double quotes",
            )
        yield number, dict(zip(names, cells, strict=False))


def _is_header_again(cells: list[str], names: list[str]) -> bool:
    """Files joined with `cat` repeat their header."""
    return [cell.strip() for cell in cells[: len(names)]] == names


def _records(source: Source, header: _Header, width: int) -> Iterator[tuple[int, list[str]]]:
    def body() -> Iterator[str]:
        return islice(source.lines(), header.number, None)

    number = header.number + 1
    if header.separator == "\t" and '"' not in header.line and not is_quoted_tsv(body(), width):
        yield from enumerate((line.rstrip("\r\n").split("\t") for line in body()), number)
        return
    padded = header.line.count(f"{header.separator} ") == header.line.count(header.separator)
    reader = csv.reader(body(), delimiter=header.separator, skipinitialspace=padded, strict=True)
    try:
        for cells in reader:
            yield number, cells
            number = header.number + reader.line_num + 1
    except csv.Error as error:
        raise source.error(
            number, f'a quoted cell is not closed properly ({error}); inside one, a quote is written ""'
        ) from None


def _one_column(source: Source, sample: _Sample, start: int, known: Set[str]) -> Iterator[tuple[int, Row]]:
    """Each line is one cell, commas and all."""
    is_sheet = source.suffix in _SHEET_SUFFIXES
    name = TEXT
    for number, line in sample if is_sheet else sample[:1]:
        if name_key(line) in known and not _is_prose(line):
            name, start, is_sheet = unquoted(line.strip()), number, True
            break
    lines = list(islice(source.lines(), start, None))
    for index, text in single_cells(lines) if is_sheet else enumerate(line.rstrip("\r\n") for line in lines):
        if text.strip(_SEPARATORS).strip():
            yield start + index + 1, {name: text}
