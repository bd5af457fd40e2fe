"""Where input comes from: a file, standard input, a pipe or the hub, with or without gzip."""

import gzip
import hashlib
import os
import re
import stat
import sys
import tempfile
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path, PurePath
from typing import BinaryIO
from urllib.parse import unquote

from logicforms.errors import InputError
from logicforms.paths import StrPath, as_path
from logicforms.text_files import decode

MAX_BYTES = 4 * 2**30
"""The most that one input may hold, after unpacking."""
MAX_LINES = 20_000_000
MAX_LINE = 256 * 2**20
"""The most bytes in one line, or in one JSON document."""

PARQUET = b"PAR1"
_GZIP = b"\x1f\x8b"
_UNREADABLE = {
    b"PK\x03\x04": "a zip archive or a workbook; unpack it, or save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "a workbook; save the sheet as CSV",
    b"\x28\xb5\x2f\xfd": "packed with zstd; unpack it, or pack it with gzip",
    b"\xfd7zXZ": "packed with xz; unpack it, or pack it with gzip",
    b"BZh91AY": "packed with bzip2; unpack it, or pack it with gzip",
    b"version https://git-lfs": "a Git LFS pointer; fetch the data with `git lfs pull`",
}
_HUB_FILE = re.compile(
    r"hf:/+datasets/(?P<repo>[^/@]+/[^/@]+)(?:@(?P<revision>refs/(?:convert|pr)/[^/]+|[^/]+))?/(?P<file>.+)"
)


@dataclass(frozen=True)
class Source:
    """An open input that can be read from its start any number of times, one reading at a time."""

    origin: str
    """What messages call it."""
    digest: str
    """SHA-256 of the bytes as stored."""
    stream: BinaryIO
    """The unpacked bytes."""
    encoding: str | None

    @property
    def suffix(self) -> str:
        """`.csv` for `Pairs.CSV.gz`."""
        return PurePath(self.origin.lower().removesuffix(".gz")).suffix

    def starts_with(self, mark: bytes) -> bool:
        return _starts_with(self.stream, mark)

    def lines(self) -> Iterator[str]:
        """Every line with its line ending, from the start."""
        self.stream.seek(0)
        try:
            with open(self.stream.fileno(), encoding=self.encoding or "utf-8", newline="", closefd=False) as text:
                for line in chain([text.readline().removeprefix("\ufeff")], text):
                    if "\0" in line:
                        raise UnicodeError
                    yield line
        except LookupError:
            raise InputError(f"--encoding {self.encoding} is not a text encoding that Python knows") from None
        except UnicodeError:
            # A text file decodes ahead and cannot tell the line; decoding the same bytes in one piece does.
            size = self.stream.tell()
            self.stream.seek(0)
            decode(self.stream.read(size), self.origin, self.encoding)
            raise InputError(f"{self.origin}: this is not text; name its encoding with --encoding") from None

    def error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.origin}, line {line}: {cause}")


@contextmanager
def open_source(source: StrPath, encoding: str | None = None) -> Iterator[Source]:
    """Open a path, `-` or `hf://datasets/…`. Faults met while it is read also come out as `InputError`."""
    name = os.fspath(source)
    origin = "standard input" if name == "-" else name
    try:
        with ExitStack() as stack:
            stream = sys.stdin.buffer if name == "-" else stack.enter_context(_local_path(name).open("rb", buffering=0))
            digest = hashlib.sha256()
            # Telling a file's layout takes more than one look, and a pipe can be read only once.
            is_pipe = name == "-" or not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
            blocks = _blocks(stream, origin, digest.update)
            if is_pipe:
                stream = stack.enter_context(_stored(blocks))
            else:
                _check_size(os.fstat(stream.fileno()).st_size, origin)
                deque(blocks, maxlen=0)
            if _starts_with(stream, _GZIP):
                stream = stack.enter_context(_stored(_blocks(gzip.GzipFile(fileobj=stream, mode="rb"), origin)))
            for mark, what in _UNREADABLE.items():
                if _starts_with(stream, mark):
                    raise InputError(f"{origin}: this is {what}")
            yield Source(origin, digest.hexdigest(), stream, encoding)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{origin}: the gzip data is damaged or cut short ({error})") from None
    except OSError as error:
        raise InputError(f"{origin}: {error.strerror or error}") from None


def _starts_with(stream: BinaryIO, mark: bytes) -> bool:
    stream.seek(0)
    found = stream.read(len(mark)) == mark
    stream.seek(0)
    return found


def _check_size(size: int, origin: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{origin}: the input is larger than the limit of {MAX_BYTES:,} bytes; split it")


def _blocks(stream: BinaryIO | gzip.GzipFile, origin: str, observe: Callable[[bytes], object] = len) -> Iterator[bytes]:
    """All of `stream`, held to the limits before any time is spent on parsing it."""
    size = lines = line_size = 0
    is_text = True
    while block := stream.read(2**20):
        is_text = is_text and not (size == 0 and block.startswith((PARQUET, _GZIP)))
        size += len(block)
        _check_size(size, origin)
        if is_text:
            breaks = block.count(b"\n") or block.count(b"\r")
            lines, line_size = lines + breaks, 0 if breaks else line_size + len(block)
            if lines > MAX_LINES:
                raise InputError(f"{origin}: the input is longer than the limit of {MAX_LINES:,} lines; split it")
            if line_size > MAX_LINE:
                raise InputError(f"{origin}, line {lines + 1}: the line is over the limit of {MAX_LINE:,} bytes")
        observe(block)
        yield block


@contextmanager
def _stored(blocks: Iterable[bytes]) -> Iterator[BinaryIO]:
    with tempfile.TemporaryFile() as file:
        file.writelines(blocks)
        file.flush()
        # Unbuffered, since `Source.lines` moves the same descriptor.
        with open(file.fileno(), "rb", buffering=0, closefd=False) as stream:
            yield stream


def _local_path(name: str) -> Path:
    if name.startswith("hf:/"):
        return _download(name)
    if name.startswith(("http://", "https://")):
        raise InputError(f"{name}: download the file first, or name a hub file as hf://datasets/OWNER/NAME/FILE")
    if not name:
        raise InputError("the input's file name is empty")
    return as_path(name)


def _download(address: str) -> Path:
    from huggingface_hub import hf_hub_download

    parts = _HUB_FILE.fullmatch(address)
    if not parts:
        raise InputError(f"{address}: name one data file, as hf://datasets/OWNER/NAME[@REVISION]/FILE")
    revision = parts["revision"] and unquote(parts["revision"])
    try:
        return Path(hf_hub_download(parts["repo"], parts["file"], repo_type="dataset", revision=revision))
    except Exception as error:  # The client lets its HTTP library's errors through, and that library varies by release.
        raise InputError(f"{address}: cannot be fetched from the hub: {' '.join(str(error).split())}") from None
