"""Tagged words, and the few ways to search, edit and print a run of them."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

NOUN_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS"})
ADJECTIVE_TAGS = frozenset({"JJ", "JJR", "JJS"})
FINITE_TAGS = frozenset({"VBZ", "VBP", "VBD", "MD"})
DETERMINER_TAGS = frozenset({"DT", "PDT", "PRP$"})
OBJECT_TAGS = DETERMINER_TAGS | {"PRP", "CD"}
"""What plainly opens a noun phrase, so that the word before it is likely a verb or a preposition."""
PREPOSITION_TAGS = frozenset({"IN", "TO", "RP"})
BE = frozenset({"is", "are", "am", "was", "were", "be", "been", "being"})
HAVE = frozenset({"has", "have", "had"})
DO = frozenset({"does", "do", "did"})
_LONGEST_PHRASE = 4


class Unusable(Exception):
    """The text is no proposition, or cannot be analysed safely. The message is the reason that gets counted."""


@dataclass(slots=True, eq=False)
class Word:
    text: str
    tag: str = ""
    """A Penn Treebank tag. Repairs change it."""
    glued: bool = False
    """No space comes before it."""
    dep: str = ""
    head: Word | None = field(default=None, repr=False)
    lower: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.lower = self.text.lower()

    def respell(self, text: str, tag: str | None = None) -> None:
        self.text, self.lower, self.tag = text, text.lower(), tag or self.tag


Words = list[Word]
NOTHING = Word("")


def at(words: Sequence[Word], index: int) -> Word:
    """The word at a position, or an empty word outside the sentence."""
    return words[index] if 0 <= index < len(words) else NOTHING


def spell(text: str, tag: str = "") -> list[Word]:
    return [Word(part, tag) for part in text.split()]


def render(words: Sequence[Word]) -> str:
    return "".join([word.text if word.glued else " " + word.text for word in words]).lstrip()


def phrase_at(words: Sequence[Word], index: int, phrases: Container[str]) -> str | None:
    """The longest listed phrase that starts at a position."""
    found, phrase = None, ""
    for word in words[index : index + _LONGEST_PHRASE]:
        phrase = f"{phrase} {word.lower}" if phrase else word.lower
        if phrase in phrases:
            found = phrase
    return found


def phrases_in(words: Sequence[Word], phrases: Container[str]) -> Iterator[tuple[int, str]]:
    """Each position where a listed phrase starts, with the phrase."""
    for index in range(len(words)):
        if phrase := phrase_at(words, index, phrases):
            yield index, phrase


def mentions(words: Sequence[Word], phrases: Container[str]) -> bool:
    return next(phrases_in(words, phrases), None) is not None


def after_adverbs(words: Sequence[Word], index: int, step: int = 1) -> int:
    """The first position from `index` on, in the direction of `step`, that holds no adverb."""
    while at(words, index).tag == "RB" or (at(words, index).lower in ("all", "both") and step > 0):
        index += step
    return index


def descends_from(word: Word | None, ancestor: Word) -> bool:
    """Whether the parser put `word` at or below `ancestor`."""
    while word is not None and word is not ancestor:
        word = word.head
    return word is not None


def as_sentence(clause: str) -> str:
    """A capital letter and a full stop. Names such as "iPhone" keep their case."""
    start = clause[:1] if clause[1:2].isupper() else clause[:1].upper()
    return start + clause[1:] + ("" if clause.endswith(".") else ".")
