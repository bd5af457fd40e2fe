"""The options of a multiple-choice question, and the letter of its answer, however a file writes them."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from logicforms.records import LETTERS

_MARKER = re.compile(r"^[ \t]*(?:- )?(?:[(（]([A-Z])[)）]|([A-Z])[.:)．：、）])", re.MULTILINE)
# In "A、B" the mark joins two names.
_OWN_LETTER = re.compile(r"(?:[(（]([A-Z])[)）]|([A-Z]) ?(?:[.:)．：）]|、(?![A-Z](?![A-Za-z]))))\s*(?=\S)")
_GOLD = re.compile(r"[(\[]?\s*([A-Za-z])\s*[)\]]?\.?")


def split_options(text: str) -> tuple[str, tuple[str, ...]]:
    """What stands before the last run of lines marked A, B, …, and those lines' texts.

    >>> split_options("Who?\\n(A) Dr B. Lee\\n(B) no one")
    ('Who?\\n', ('Dr B. Lee', 'no one'))
    """
    markers = [(marker[1] or marker[2], marker) for marker in _MARKER.finditer(text)]
    run: list[re.Match[str]] = []
    for index, (letter, marker) in enumerate(markers):
        if letter == "A" and index + 1 < len(markers) and markers[index + 1][0] == "B":
            run = [marker]
        elif run and letter == LETTERS[len(run) : len(run) + 1]:
            run.append(marker)
    if not run:
        return text, ()
    ends = [*(marker.start() for marker in run[1:]), len(text)]
    options = [text[marker.end() : end] for marker, end in zip(run, ends, strict=True)]
    return text[: run[0].start()], without_letters(options)


def without_letters(options: Sequence[str]) -> tuple[str, ...]:
    """Drop the letters that options begin with, if most have their own. A lone "B. Lee" is a name."""
    texts = [option.strip() for option in options]
    starts = [
        marker.end() if (marker := _OWN_LETTER.match(text)) and (marker[1] or marker[2]) == letter else 0
        for letter, text in zip(LETTERS, texts, strict=False)
    ]
    if len(starts) < len(texts) or sum(map(bool, starts)) * 2 <= len(texts):
        return tuple(texts)
    return tuple(text[start:] for text, start in zip(texts, starts, strict=True))


def letter_of(gold: str, options: Sequence[str]) -> str | None:
    """The option that `gold` names, as in `B`, `(b)`, its text, or `B. its text`."""
    letters = LETTERS[: len(options)]
    bare = _GOLD.fullmatch(normalize("NFKC", gold).strip())
    if bare and bare[1].upper() in letters:
        return bare[1].upper()
    gold = gold.strip()
    named = [letter for letter, option in zip(letters, options, strict=False) if option.casefold() == gold.casefold()]
    if len(named) == 1:
        return named[0]
    marker = _OWN_LETTER.match(gold)
    letter = marker and (marker[1] or marker[2])
    return (
        letter if marker and letter and (letter, gold[marker.end() :]) in zip(letters, options, strict=False) else None
    )
