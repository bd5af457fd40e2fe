"""Names of files and folders, as users give them."""

import os
from pathlib import Path

from logicforms.errors import InputError

StrPath = str | os.PathLike[str]


def as_path(name: StrPath) -> Path:
    """`~` is the home folder. Unlike `Path.expanduser`, this leaves `~draft.csv` alone."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


def can_be_folder(name: StrPath) -> bool:
    """Whether it is a folder that can be written, or one could be made there."""
    folder = as_path(name).absolute()
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    return os.fspath(name) not in ("", "-") and nearest.is_dir() and os.access(nearest, os.W_OK)


def writable_folder(name: StrPath, contents: str) -> Path:
    if not can_be_folder(name):
        raise InputError(f"{name}: {contents} needs a folder that can be written")
    return as_path(name)
