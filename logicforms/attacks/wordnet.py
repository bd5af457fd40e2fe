"""Synonyms from WordNet's database files. NLTK's reader cannot open Debian's copy, which has no `lexnames`."""

import os
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

from logicforms.errors import InputError, SetupError
from logicforms.paths import StrPath, as_path

_FILES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_VERSION = re.compile(rb"WordNet (\d[\d.]*)")
_PLACEMENT = re.compile(r"\(\w+\)$")

_Folder = Path | zipfile.Path


class WordNet:
    def __init__(self, folder: _Folder) -> None:
        self._name = str(folder)
        try:
            self._data = {part: (folder / f"data.{name}").read_bytes() for part, name in _FILES.items()}
            indices = {part: (folder / f"index.{name}").read_bytes() for part, name in _FILES.items()}
        except (OSError, KeyError, zipfile.BadZipFile) as error:
            raise InputError(f"{folder}: WordNet cannot be read: {error}") from None
        self._entries = {
            part: dict(line.partition(b" ")[::2] for line in text.splitlines()) for part, text in indices.items()
        }
        # The offsets in an index count one byte for each line ending.
        self._data = {part: text.replace(b"\r\n", b"\n") for part, text in self._data.items()}
        found = _VERSION.search(self._data["NOUN"][:3000])
        self.version = found[1].decode() if found else "unknown"

    def synonyms(self, lemma: str, part: str) -> list[str]:
        """Those of the commonest sense first. `part` is NOUN, VERB, ADJ or ADV."""
        fields = self._entries[part].get(lemma.replace(" ", "_").encode(), b"").split()
        try:
            offsets = fields[-int(fields[1]) :] if fields else []
            words = [word for offset in offsets for word in self._members(part, int(offset))]
        except (ValueError, IndexError):
            raise InputError(f"{self._name}: WordNet's entry for {lemma!r} is damaged") from None
        return [word for word in dict.fromkeys(words) if word.lower() != lemma]

    def _members(self, part: str, offset: int) -> list[str]:
        data = self._data[part]
        _, _, _, count, *rest = data[offset : data.index(b"\n", offset)].decode().split()
        return [_PLACEMENT.sub("", word).replace("_", " ") for word in rest[: 2 * int(count, 16) : 2]]


def find_wordnet(given: StrPath | None = None) -> WordNet:
    """In a folder or zip file that is given, else where WordNet's own tools, NLTK or Debian keep it."""
    for place in [as_path(given)] if given else _usual_places():
        if folder := _database_in(place):
            return WordNet(folder)
    if given:
        raise InputError(f"--wordnet {os.fspath(given)}: there is no data.noun in it")
    raise SetupError(
        "this recipe needs WordNet: run `apt-get install wordnet-base` or `python -m nltk.downloader wordnet`, "
        "name its folder with --wordnet, or pass --synonyms mlm"
    )


def _usual_places() -> Iterator[Path]:
    for name in ("WNSEARCHDIR", "WNHOME", "NLTK_DATA"):
        yield from map(Path, filter(None, os.environ.get(name, "").split(os.pathsep)))
    for root in (
        "~",
        os.environ.get("APPDATA", "~"),
        sys.prefix,
        f"{sys.prefix}/share",
        "/usr/share",
        "/usr/local/share",
    ):
        yield as_path(root) / "nltk_data"
    yield Path("/usr/share/wordnet")


def _database_in(place: Path) -> _Folder | None:
    for path in (place, *(place / inner for inner in ("dict", "wordnet", "corpora/wordnet", "corpora/wordnet.zip"))):
        if os.path.isfile(path / "data.noun"):  # noqa: PTH113 (Path.is_file raises where a folder is private.)
            return path
        if zipfile.is_zipfile(path):
            root = zipfile.Path(path)
            inner = (root, *(folder for folder in root.iterdir() if folder.is_dir()))
            return next((folder for folder in inner if (folder / "data.noun").exists()), None)
    return None
