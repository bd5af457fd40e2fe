"""Words that change under a negation: "some" and "any", "already" and "yet"."""

from collections.abc import Sequence
from itertools import takewhile

from logicforms.realizers.lexicon import article, is_animate, is_plural, table, word_class
from logicforms.realizers.noun_phrases import noun_phrase
from logicforms.realizers.words import NOTHING, Word, at, mentions, phrase_at, spell

_NEGATIVE_PRONOUNS = {"nothing": "something", "nobody": "somebody", "no one": "someone"}


def under_negation(words: Sequence[Word], stop: int) -> list[Word] | None:
    """ "bought some stamps" -> "bought any stamps", up to `stop`. None if that would change the meaning."""
    forms: dict[str, str] = table("operators")["negative_forms"]
    own = takewhile(lambda word: word.lower not in ("than", "without"), words[:stop])
    if mentions(list(own), {*table("operators")["positive_forms"], "each of"}):
        return None  # A free-choice "any" would turn into a polarity item.
    changed = list(words)
    for index, word in enumerate(words[:stop]):
        if word.lower in forms:
            if word.lower == "some" and (
                at(words, index + 1).tag == "VBG"
                or at(words, index + 1).lower in ("more", "other")
                or at(words, index + 1).tag == "CD"
                or at(words, index + 1).lower == "time"
            ):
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
        if phrase is None or (phrase == "at all" and at(words, index + 2).tag in ("NNS", "NN")):
            changed.append(words[index])
            index += 1
            continue
        if any(word.lower in ("than", "if", "without", "before", "that") for word in words[:index]):
            return None  # That word, and not the negation, may be what licenses it.
        changed += spell(_existential_determiner(words, index + 1) if phrase == "any" else forms[phrase])
        index += len(phrase.split())
    return changed


def without_no(words: Sequence[Word]) -> list[Word] | None:
    """ "no shoes ..." -> "some shoes ..."; "no hat ..." -> "a hat ..."; "nothing ..." -> "something ..."."""
    pronoun = phrase_at(words, 0, _NEGATIVE_PRONOUNS)
    is_determiner = words[0].lower == "no" and noun_phrase(words).head is not NOTHING and at(words, 1).tag != "JJR"
    if not (pronoun or is_determiner) or at(words, 1).lower in (
        "such",
        "longer",
        "idea",
        "clue",
        "choice",
        "use",
        "time",
    ):
        return None
    tail = out_of_negation(words[len((pronoun or "no").split()) :])
    if (
        tail is None
        or mentions(tail, ("but", "to do"))
        or (mentions(tail, ("and",)) and not mentions(tail, ("between",)))
    ):
        return None
    return spell(_NEGATIVE_PRONOUNS[pronoun] if pronoun else _existential_determiner(words, 1)) + tail


def _existential_determiner(words: Sequence[Word], start: int) -> str:
    """ "a" for what is known to be countable. "some" is grammatical before any other noun."""
    noun = noun_phrase(words, start).head.lower
    countable = not is_plural(noun) and (is_animate(noun) or noun in word_class("countable"))
    return article(words[start].text) if countable and words[start].lower not in ("of", "other") else "some"
