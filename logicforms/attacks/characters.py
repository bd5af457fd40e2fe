"""Misspellings, and letters that look like others."""

import re
import string
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from logicforms.attacks.edits import Edit, Splice, Target, respelling
from logicforms.attacks.tools import Tools
from logicforms.attacks.vocabulary import content_words
from logicforms.seeding import stable_hash

Bug = Callable[[str, Random], str]

_LOOKALIKES = {"o": "0", "l": "1", "i": "1", "a": "@", "e": "3", "s": "5", "m": "n", "n": "m", "u": "v", "g": "q"}
_MARKED_LETTER = re.compile(r"(LATIN (?:SMALL|CAPITAL) LETTER [A-Z]) WITH (?!SMALL LETTER).*")
_LATIN = (*range(0xC0, 0x250), *range(0x1E00, 0x1F00))


def _inner(word: str, random: Random, width: int = 1) -> int:
    """A word stays readable while its first and last letters stand."""
    return random.randint(1, max(1, len(word) - 1 - width))


def swap(word: str, random: Random) -> str:
    at = _inner(word, random, 2)
    return word[:at] + word[at : at + 2][::-1] + word[at + 2 :]


def delete(word: str, random: Random) -> str:
    at = _inner(word, random)
    return word[:at] + word[at + 1 :]


def insert(word: str, random: Random) -> str:
    at = _inner(word, random, 0)
    return word[:at] + random.choice(string.ascii_lowercase) + word[at:]


def substitute(word: str, random: Random) -> str:
    at = _inner(word, random)
    return word[:at] + random.choice(string.ascii_lowercase.replace(word[at].lower(), "")) + word[at + 1 :]


def split(word: str, random: Random) -> str:
    at = _inner(word, random, 0)
    return f"{word[:at]} {word[at:]}"


def lookalike(word: str, random: Random) -> str:
    places = [at for at, letter in enumerate(word) if letter in _LOOKALIKES]
    if not places:
        return word
    at = random.choice(places)
    return word[:at] + _LOOKALIKES[word[at]] + word[at + 1 :]


@dataclass(frozen=True)
class Misspellings:
    """Each bug once on each word of three letters or more, in a seeded order."""

    bugs: Sequence[Bug]

    def __call__(self, targets: Sequence[Target], tools: Tools) -> list[list[Edit]]:
        return list(map(self._edits, targets))

    def _edits(self, target: Target) -> list[Edit]:
        random = Random(stable_hash(target.seed, "misspellings"))
        return [
            respelling(token, spelt, bug.__name__)
            for token in content_words(target)
            if len(token.text) > 2
            for bug in random.sample(self.bugs, len(self.bugs))
            if (spelt := bug(token.text, random)) != token.text
        ]


@cache
def _marked_letters() -> dict[str, list[str]]:
    letters: dict[str, list[str]] = {}
    for marked in map(chr, _LATIN):
        if plain := _MARKED_LETTER.fullmatch(unicodedata.name(marked, "")):
            letters.setdefault(unicodedata.lookup(plain[1]), []).append(marked)
    return letters


def visual_neighbours(targets: Sequence[Target], tools: Tools) -> list[list[Edit]]:
    """VIPER's description-based space: for each letter, three whose Unicode names say "that letter with" a mark."""
    found = []
    for target in targets:
        random = Random(stable_hash(target.seed, "neighbours"))
        places = [(token.index, at) for token in target.tokens for at in range(token.start, token.end)]
        found.append(
            [
                Edit("marked letter", (Splice(at, at + 1, letter),), word)
                for word, at in places
                if (neighbours := _marked_letters().get(target.text[at]))
                for letter in random.sample(neighbours, min(3, len(neighbours)))
            ]
        )
    return found
