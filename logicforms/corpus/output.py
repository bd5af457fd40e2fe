"""Output that appears whole or not at all, and never in place of its own input."""

import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

from logicforms.errors import InputError
from logicforms.paths import StrPath, as_path

_MAX_LINKS = 40


def is_stream(path: StrPath) -> bool:
    """Whether `path` is `-`, a device or a pipe: something that is written into and never replaced."""
    name = os.fspath(path)
    if name == "-" or _is_descriptor(as_path(name).absolute()):
        return True
    status = _status(name)
    return status is not None and not stat.S_ISREG(status.st_mode) and not stat.S_ISDIR(status.st_mode)


def _is_descriptor(path: Path) -> bool:
    """`/dev/stdout` leads to a regular file when the shell redirects it, and that file is the shell's."""
    for _ in range(_MAX_LINKS):
        if path.parent == Path("/dev/fd") or path.match("/proc/*/fd/*"):
            return True
        try:
            path = path.parent / path.readlink()
        except OSError:
            break
    return False


def _resolved(path: StrPath) -> Path:
    return Path(os.path.realpath(as_path(path)))


def _status(path: StrPath) -> os.stat_result | None:
    try:
        return as_path(path).stat()
    except OSError:
        return None


def refuse_overwriting(output: StrPath, inputs: Iterable[StrPath | None]) -> None:
    """Raise if `output` is one of `inputs`, under any name or link. An input of None is passed over."""
    target = None if os.fspath(output) == "-" else _status(_resolved(output))
    if target is None or not stat.S_ISREG(target.st_mode):
        return
    for source in filter(None, inputs):
        status = _status("/dev/stdin" if os.fspath(source) == "-" else source)
        if status is not None and os.path.samestat(status, target):
            raise InputError(f"{output}: the output would overwrite the input {source}; choose another name")


@contextmanager
def atomic_output(path: StrPath) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block succeeds. Streams are written directly."""
    name = os.fspath(path)
    try:
        if name == "-":
            sys.stdout.flush()
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif is_stream(name):
            with as_path(name).open("ab") as stream:
                yield stream
        else:
            with _replacing(_target(name)) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{name}: cannot be written: {error.strerror or error}") from error


def _target(name: str) -> Path:
    # A link stays a link: the file that it points to is the one replaced.
    target = _resolved(name)
    if target.is_dir() or name.endswith(("/", os.sep)):
        raise InputError(f"{name or 'the output'}: this is a folder; name a file")
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(f"{name}: cannot be written: the file is read-only")
    return target


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    new_folders = list(takewhile(lambda folder: not folder.exists(), target.parents))
    partial = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.part")
    try:
        if new_folders:
            target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("xb", buffering=2**20) as file:
            if target.exists():
                shutil.copymode(target, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except BaseException:
        with suppress(OSError):
            partial.unlink(missing_ok=True)
            for folder in new_folders:
                folder.rmdir()
        raise
