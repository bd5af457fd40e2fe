"""Finds, fetches and loads the spaCy pipeline, and turns its documents into our words."""

import importlib.util
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from platformdirs import user_cache_path

from logicforms.errors import SetupError
from logicforms.realizers.words import NOUN_TAGS, Word, descends_from

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

DEFAULT_MODEL = "en_core_web_sm"
DEFAULT_RELEASE = "3.8.0"
_UNUSED_COMPONENTS = ["ner", "lemmatizer", "attribute_ruler", "senter"]
_FETCH_SECONDS = 600


@cache
def load_pipeline(name: str | None = None) -> "Language":
    """An installed pipeline or a folder. With no name: en_core_web_sm, fetched once if it is not installed."""
    import spacy
    from thinc.api import use_ops

    from logicforms.realizers.embedding import embed_distinct_words_once

    source = name or (DEFAULT_MODEL if importlib.util.find_spec(DEFAULT_MODEL) else _cached_model())
    try:
        # NumPy's BLAS multiplies these small matrices about twice as fast as the BLIS that thinc ships.
        with use_ops("numpy", use_blis=False):
            pipeline = spacy.load(source, exclude=_UNUSED_COMPONENTS)
    except (OSError, ValueError) as error:
        remedy = f"install it with `python -m spacy download {name}`" if name else f"delete {source} to fetch it again"
        raise SetupError(f"cannot load the spaCy pipeline {source} ({error}); {remedy}") from None
    if pipeline.lang != "en" or not {"tagger", "parser"} <= set(pipeline.pipe_names):
        raise SetupError(f"the spaCy pipeline {source} must be English, with a tagger and a parser")
    embed_distinct_words_once(pipeline)
    return pipeline


def describe_pipeline(name: str | None) -> str:
    meta = load_pipeline(name).meta
    return f"{meta['lang']}_{meta['name']} {meta['version']}"


def tag_and_parse(texts: Iterable[str], name: str | None) -> Iterator[list[Word]]:
    return map(_words, load_pipeline(name).pipe(texts, batch_size=256))


def _words(doc: "Doc") -> list[Word]:
    """A hyphenated compound becomes one word."""
    strings, rows = doc.vocab.strings, doc.to_array(["ORTH", "TAG", "DEP", "HEAD", "SPACY"])
    words: list[Word] = []
    by_token: list[Word] = []
    deps: list[str] = []
    glued = False
    # One array is several times faster than a Token for each word.
    for orth, tag, dep, _, has_space in rows.tolist():
        text = strings[orth]
        deps.append(strings[dep])
        if glued and text[0] not in ",.)\"'" and (text == "-" or words[-1].text.endswith("-")):
            compound_tag = words[-1].tag if text == "-" else _compound_tag(words[-1].tag, strings[tag], deps[-1])
            words[-1].respell(words[-1].text + text, compound_tag)
        else:
            words.append(Word(text, strings[tag], glued))
        by_token.append(words[-1])
        glued = not has_space
    for index, offset in enumerate(rows[:, 3].astype("int64").tolist()):
        word, head = by_token[index], by_token[index + offset]
        if deps[index] == "ROOT":
            word.dep, word.head = "ROOT", None
        elif not word.dep and not descends_from(head, word):
            word.dep, word.head = deps[index], head
    return words


def _compound_tag(first: str, last: str, last_dep: str) -> str:
    """ "t-shirt" and "close-up" are nouns, "twenty-one" a numeral, "gray-haired" an adjective."""
    is_verb = last.startswith("VB") and (last_dep == "ROOT" or (last == "VBG" and last_dep != "amod"))
    if is_verb or last in NOUN_TAGS or last == "CD":
        return last
    return "NN" if last == "RP" and first in NOUN_TAGS else "JJ"


def _cached_model() -> Path:
    folder = user_cache_path("logicforms") / f"{DEFAULT_MODEL}-{DEFAULT_RELEASE}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                _fetch(folder)
    return folder


def _fetch(folder: Path) -> None:
    print(
        f"Fetching the spaCy pipeline {DEFAULT_MODEL} {DEFAULT_RELEASE} (12 MB) into {folder}, once.", file=sys.stderr
    )
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        target = Path(scratch, "download")
        for command in _fetch_commands(target):
            try:
                subprocess.run(
                    command, check=True, capture_output=True, stdin=subprocess.DEVNULL, timeout=_FETCH_SECONDS
                )
            except (OSError, subprocess.SubprocessError):
                continue
            for config in target.rglob(f"{folder.name}/config.cfg"):
                config.parent.rename(folder)
                return
    raise SetupError(
        f"could not fetch the spaCy pipeline. Run `python -m spacy download {DEFAULT_MODEL}`, "
        "or name a pipeline folder with --spacy-model"
    )


def _fetch_commands(target: Path) -> Iterator[list[str]]:
    if conda := next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None):
        package = f"spacy-model-{DEFAULT_MODEL}={DEFAULT_RELEASE}"
        yield [
            conda,
            "create",
            "-y",
            "-p",
            str(target),
            "--no-deps",
            "--override-channels",
            "-c",
            "conda-forge",
            package,
        ]
    release = f"{DEFAULT_MODEL}-{DEFAULT_RELEASE}"
    yield [sys.executable, "-m", "spacy", "download", release, "--direct", "--no-deps", "--target", str(target)]
