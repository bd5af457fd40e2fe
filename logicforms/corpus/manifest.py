"""The manifest that lies beside a corpus file and says how it was made."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import orjson

import logicforms
from logicforms.corpus.output import atomic_output, is_stream
from logicforms.errors import InputError
from logicforms.paths import StrPath, as_path

FORMAT = 1
"""Raised only when a reader of the earlier format would misread a corpus. A new key does not raise it."""
FOLDER_MANIFEST = "manifest.json"
"""A training set has one for all its files. `datasets` would take a `train.manifest.json` for training data."""


def manifest_path(corpus_path: StrPath) -> Path:
    """`attacks.manifest.json` for `attacks.jsonl`, `attacks.jsonl.gz` or `attacks.parquet`."""
    path = as_path(corpus_path)
    for suffixes in ((".gz",), (".jsonl", ".ndjson", ".parquet")):
        if path.suffix.lower() in suffixes:
            path = path.with_suffix("")
    return path.with_name(f"{path.name}.manifest.json")


def write_manifest(corpus_path: StrPath, fields: Mapping[str, object]) -> Path | None:
    """Write `fields` after the format and the package version. A corpus sent to a stream gets no manifest."""
    if is_stream(corpus_path):
        return None
    path = manifest_path(corpus_path)
    with atomic_output(path) as file:
        file.write(manifest_bytes(fields))
    return path


def manifest_bytes(fields: Mapping[str, object]) -> bytes:
    content = {"format": FORMAT, "logicforms": logicforms.__version__, **fields}
    return orjson.dumps(content, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS)


def files_of_folder(folder: Path) -> list[str]:
    """The names of the data files that a training set's manifest lists; none if the folder is not ours."""
    manifest = _read(folder / FOLDER_MANIFEST)
    files = manifest.get("files") if "logicforms" in manifest else None
    return [Path(str(name)).name for name in files] if isinstance(files, list) else []


def _read(path: Path) -> dict[str, Any]:
    try:
        manifest = orjson.loads(path.read_bytes()) if path.is_file() else None
    except (OSError, orjson.JSONDecodeError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def refuse_later_format(corpus_path: StrPath) -> None:
    """A manifest that is absent, damaged or another tool's does not keep a corpus from being read."""
    path = manifest_path(corpus_path)
    if as_path(corpus_path).name in files_of_folder(path.parent):
        path = path.with_name(FOLDER_MANIFEST)
    version = _read(path).get("format")
    if isinstance(version, int) and version > FORMAT:
        raise InputError(
            f"{corpus_path}: {path.name} says that this corpus has format {version}, "
            f"and logicforms {logicforms.__version__} reads up to format {FORMAT}; upgrade logicforms"
        )
