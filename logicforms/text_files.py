"""Bytes to text, for every file that users hand us."""

import codecs
import sys

from logicforms.errors import InputError
from logicforms.paths import as_path


def read_text(path: str, encoding: str | None = None) -> str:
    """The text of a file, or of standard input for `-`."""
    try:
        return decode(sys.stdin.buffer.read() if path == "-" else as_path(path).read_bytes(), path, encoding)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def decode(data: bytes, origin: str, encoding: str | None = None) -> str:
    """UTF-8 with or without a BOM, unless `encoding` names another."""
    try:
        text = codecs.decode(data, encoding or "utf-8")
    except LookupError:
        raise InputError(f"--encoding {encoding} is not an encoding that Python knows") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise _wrong_encoding(origin, line, encoding) from None
    if "\0" in text:
        raise _wrong_encoding(origin, text.count("\n", 0, text.index("\0")) + 1, encoding)
    return text.removeprefix("\ufeff")


def _wrong_encoding(origin: str, line: int, encoding: str | None) -> InputError:
    return InputError(
        f"{origin}, line {line}: this is not {encoding or 'UTF-8'} text; "
        "name its encoding with --encoding (such as cp1252 or utf-16)"
    )
