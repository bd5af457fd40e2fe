"""Words that change under a negation: "some" and "any", "already" and "yet"."""

from collections.abc import Sequence

from logicforms.realizers.lexicon import is_plural, table, word_class
from logicforms.realizers.noun_phrases import noun_phrase
from logicforms.realizers.words import Word, at, mentions, phrase_at, spell


def under_negation(words: Sequence[Word], stop: int) -> list[Word] | None:
    """ "bought some stamps" -> "bought any stamps", up to `stop`. None if that would change the meaning."""
    forms: dict[str, str] = table("operators")["negative_forms"]
    if mentions(words[:stop], table("operators")["positive_forms"]):
        return None  # A free-choice "any" would turn into a polarity item.
    changed = list(words)
    for index, word in enumerate(words[:stop]):
        if word.lower in forms:
            if word.lower == "some" and (at(words, index + 1).tag == "CD" or at(words, index + 1).lower == "time"):
                return None
            changed[index] = Word(forms[word.lower], word.tag, word.glued)
    return changed


def out_of_negation(words: Sequence[Word]) -> list[Word] | None:
    """ "said anything yet" -> "said something". None if a word has no life outside a negation."""
    forms: dict[str, str] = table("operators")["positive_forms"]
    if mentions(words, word_class("negative_polarity_only")) or mentions(words, table("operators")["negative_forms"]):
        return None
    changed: list[Word] = []
    index = 0
    while index < len(words):
        phrase = phrase_at(words, index, forms)
        if phrase == "at all" and index + 2 < len(words):
            phrase = None
        if phrase == "any" and not _takes_some(words, index + 1):
            return None
        changed += spell(forms[phrase]) if phrase else [words[index]]
        index += len(phrase.split()) if phrase else 1
    return changed


def _takes_some(words: Sequence[Word], start: int) -> bool:
    noun = noun_phrase(words, start).head.lower
    return at(words, start).lower == "of" or is_plural(noun) or noun in word_class("mass") | {"kind", "sort", "type"}
