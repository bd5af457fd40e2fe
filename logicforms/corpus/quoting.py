"""Whether a quote mark belongs to the text or to the file's format."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

_QUOTED = re.compile(r'"(?:[^"]++|"")*+"')
_CELL = rf'(?:{_QUOTED.pattern}|[^"\t\r\n]*+)'
_RECORD = re.compile(rf"{_CELL}(?:\t{_CELL})*+[\r\n]*")
_MAX_LINES_IN_RECORD = 1000


def single_cells(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The cells of a one-column sheet, each with the index of its first line. Stray quotes stay in the text."""
    index = 0
    while index < len(lines):
        parts = [lines[index]]
        if parts[0].startswith('"') and parts[0].count('"') % 2:
            longer = _completed(parts[0], iter(lines[index + 1 : index + _MAX_LINES_IN_RECORD]))
            parts = longer if _QUOTED.fullmatch("".join(longer).rstrip("\r\n")) else parts
        yield index, unquoted("".join(parts).rstrip("\r\n"))
        index += len(parts)


def unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell


def is_quoted_tsv(lines: Iterator[str], width: int) -> bool:
    """Spreadsheets and pandas quote TSV cells; SNLI and its kin do not, and have unmatched quotes in their text.

    The file is quoted if all its quotes are as a quoting writer leaves them, and the writer had a reason for them.
    """
    has_escapes = has_needless_quotes = has_bare_comma = has_bare_text = False
    for record in lines:
        if '"' not in record:
            has_bare_comma = has_bare_comma or "," in record
            has_bare_text = has_bare_text or " " in record
            continue
        if record.count('"') % 2:
            record = "".join(_completed(record, lines))
        if not _RECORD.fullmatch(record):
            return False
        bare = _QUOTED.sub("", record)
        has_bare_comma |= "," in bare
        has_bare_text |= " " in bare
        for cell in _QUOTED.findall(record):
            # Two unmatched quotes look like one cell that has swallowed the cells or rows between them.
            if "\t" in cell and (_has_line_break(cell) or bare.count("\t") + 1 < width):
                return False
            has_escapes |= '"' in cell[1:-1] or "\t" in cell or _has_line_break(cell)
            has_needless_quotes |= "," not in cell
    # Some writers quote all text, and Excel quotes every cell with a comma.
    return has_escapes or (not has_bare_text and has_needless_quotes) or not (has_needless_quotes or has_bare_comma)


def _has_line_break(cell: str) -> bool:
    return "\n" in cell or "\r" in cell


def _completed(start: str, lines: Iterator[str]) -> list[str]:
    """A record that opens a quote, with the lines up to the one that closes it."""
    parts = [start]
    for line in islice(lines, _MAX_LINES_IN_RECORD):
        parts.append(line)
        if line.count('"') % 2:
            break
    return parts
