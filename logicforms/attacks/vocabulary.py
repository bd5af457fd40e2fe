"""Which words of a text an attack may touch."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from logicforms.attacks.edits import Target, Token
from logicforms.realizers.lexicon import inflect, lemmas, word_class
from logicforms.realizers.words import BE, DO, HAVE

QUESTION_WORDS = frozenset({"what", "which", "who", "whom", "whose", "when", "where", "why", "how"})
AUXILIARIES = BE | DO | HAVE | {"'s", "’s"}

_PARTS = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV"}
_QUOTED = re.compile(r"\"[^\"]+\"|“[^”]+”|(?<!\w)['‘][^'’]+['’](?!\w)")


@cache
def wording() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("wording.toml").read_text(encoding="utf-8"))


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(wording()["words"][name].split())


def part_of(token: Token) -> str | None:
    """NOUN, VERB, ADJ or ADV, for a word of an open class."""
    return _PARTS.get(token.tag[:2])


def is_stop_word(word: str) -> bool:
    return word in listed("stop") or word in QUESTION_WORDS or word in AUXILIARIES or is_negation(word)


def is_negation(word: str) -> bool:
    return word in word_class("negative_words") or word in listed("negation")


def is_number(word: str) -> bool:
    return word in listed("numbers") or any(map(str.isdigit, word))


def is_name(token: Token) -> bool:
    return (
        token.tag.startswith("NNP") or token.text[0 if token.index else 1 :] != token.lower[0 if token.index else 1 :]
    )


def is_protected(target: Target, token: Token) -> bool:
    """A question word, a name, a number, a negation, or anything in quotation marks."""
    if token.lower in QUESTION_WORDS or is_name(token) or is_number(token.lower) or is_negation(token.lower):
        return True
    return any(quoted.start() < token.start < quoted.end() - 1 for quoted in _QUOTED.finditer(target.text))


def content_words(target: Target) -> list[Token]:
    return [token for token in target.tokens if token.text[0].isalpha() and not is_stop_word(token.lower)]


def lemma_of(word: str, tag: str) -> str:
    found = lemmas(word).get(_PARTS.get(tag[:2], ""), ())
    # "found" is a verb by itself, and the past of another.
    return next((lemma for lemma in found if inflect(lemma, tag) == word), found[0] if found else word)


def inflected_like(token: Token, lemma: str) -> str | None:
    """In a phrase, a verb's first word takes the ending, and a noun's last. None if the form is not known."""
    tag = token.tag.replace("NNP", "NN")
    if tag in ("NN", "VB", "VBP", "JJ", "RB"):
        return lemma
    words = lemma.split()
    place = 0 if tag.startswith("VB") else -1
    form = inflect(words[place], tag)
    if form is None or (tag[:2] in ("JJ", "RB") and len(form) > len("strongest")):
        return None
    words[place] = form
    return " ".join(words)
