"""A training set's folder: the splits, the manifest and the data card, all written or none."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path
from typing import Any

import logicforms
from logicforms.corpus.manifest import FOLDER_MANIFEST, files_of_folder, manifest_bytes
from logicforms.corpus.output import atomic_output, refuse_overwriting
from logicforms.corpus.writing import writer_for
from logicforms.errors import InputError
from logicforms.generators.splits import SPLITS
from logicforms.paths import StrPath, as_path, writable_folder
from logicforms.records import Record

CARD = "README.md"


def check_folder(output: StrPath, parquet: bool, inputs: Iterable[StrPath | None]) -> None:
    """Refuse now what would fail, or destroy something, after the work."""
    folder = writable_folder(output, "a training set")
    earlier, inputs = files_of_folder(folder), list(inputs)
    ours = [*earlier, CARD, FOLDER_MANIFEST] if earlier else []
    for name in (*(_name(split, parquet) for split in SPLITS), CARD, FOLDER_MANIFEST, *earlier):
        refuse_overwriting(folder / name, inputs)
        if name not in ours and (folder / name).exists():
            raise InputError(f"{folder / name} was not written by logicforms augment; choose another folder")


def save_folder(
    output: StrPath,
    parquet: bool,
    inputs: Iterable[StrPath],
    splits: Mapping[str, Callable[[], Iterator[Record]]],
    describe: Callable[[], dict[str, Any]],
) -> Path:
    check_folder(output, parquet, inputs)
    folder = as_path(output)
    names = {split: _name(split, parquet) for split in SPLITS if split in splits}
    stale = set(files_of_folder(folder)) - set(names.values())
    with ExitStack() as opened:
        sizes = {}
        for split, lines in splits.items():
            file = opened.enter_context(atomic_output(folder / names[split]))
            sizes[split] = writer_for(names[split])(lines(), file)
            file.flush()
        manifest = {"files": list(names.values()), **describe()}
        card = _card(manifest, {split: name for split, name in names.items() if sizes[split]})
        # Opened last, the manifest is in place first: a folder left by a kill is still known as ours.
        for name, content in ((CARD, card.encode()), (FOLDER_MANIFEST, manifest_bytes(manifest))):
            file = opened.enter_context(atomic_output(folder / name))
            file.write(content)
            file.flush()
    for name in stale:
        (folder / name).unlink(missing_ok=True)
    return folder


def _name(split: str, parquet: bool) -> str:
    return f"{split}.{'parquet' if parquet else 'jsonl'}"


def _card(manifest: Mapping[str, Any], names: Mapping[str, str]) -> str:
    from jinja2 import Template

    template = Template(files(__package__).joinpath("card.txt").read_text(encoding="utf-8"), trim_blocks=True)
    return f"{template.render(manifest, names=names, version=logicforms.__version__)}\n"
