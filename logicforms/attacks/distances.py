"""How far a changed text is from its original, by its words and characters alone."""

import re

from rapidfuzz.distance import Levenshtein

_WORD = re.compile(r"\w+")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def modification_rate(original: str, changed: str) -> float:
    """Words replaced, added or removed, as a share of the original's.

    >>> modification_rate("Who began the war?", "Who started the war?")
    0.25
    """
    before = words_of(original)
    return Levenshtein.distance(before, words_of(changed)) / max(len(before), 1)


def distances(original: str, changed: str) -> dict[str, float]:
    before, after = words_of(original), words_of(changed)
    return {
        "word_edit_distance": Levenshtein.distance(before, after),
        "character_edit_distance": Levenshtein.distance(original, changed),
        "modification_rate": modification_rate(original, changed),
        "character_jaccard": _jaccard(set(original), set(changed)),
        "word_jaccard": _jaccard(set(before), set(after)),
    }


def _jaccard(first: set[str], second: set[str]) -> float:
    return len(first & second) / len(first | second) if first or second else 1.0
