"""The tables of `english/`, and what the dictionary knows of a word's forms."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

_DOER_ENDINGS = ("er", "or", "ist", "ian", "man", "woman", "person")


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads(files("logicforms.realizers.english").joinpath(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def word_class(name: str) -> frozenset[str]:
    """A list of words.toml or operators.toml."""
    listed: str = (table("words") | table("operators"))[name]
    return frozenset(entry.replace("_", " ") for entry in listed.split())


@lru_cache(maxsize=100_000)
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """For a lower-case word, its lemmas under each part of speech that it can have."""
    import lemminflect

    found: dict[str, tuple[str, ...]] = lemminflect.getAllLemmas(word)
    return found


def verb_lemma(word: str) -> str | None:
    """The base form, if the word can be a verb."""
    found = lemmas(word).get("VERB")
    return found[0] if found else None


def noun_lemma(word: str) -> str:
    found = lemmas(word).get("NOUN")
    if found:
        return min(found, key=lambda lemma: lemma == word) if word.endswith(("s", "men")) else found[0]
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us", "is")) else word


@lru_cache(maxsize=100_000)
def inflect(lemma: str, tag: str) -> str | None:
    """The form with this Penn tag, if the dictionary has the word."""
    import lemminflect

    forms = lemminflect.getInflection(lemma, tag, inflect_oov=False)
    return str(forms[0]) if forms else None


def is_plural(noun: str) -> bool:
    return noun in word_class("plural") or noun_lemma(noun) != noun


@lru_cache(maxsize=100_000)
def is_animate(noun: str) -> bool:
    lemma = noun_lemma(noun.rpartition("-")[2])
    if lemma in word_class("animate"):
        return True
    return lemma.endswith(_DOER_ENDINGS) and lemma not in word_class("not_animate") and "ADJ" not in lemmas(lemma)


def article(next_word: str) -> str:
    """`a` or `an`, by the sound that the next word starts with."""
    word = next_word.lower()
    if word.startswith(("uni", "use", "usu", "uti", "uk", "eu", "one", "once")) and not word.startswith("unid"):
        return "a"
    return "an" if word.startswith((*"aeiou8", "hour", "honest", "honor", "heir")) else "a"
