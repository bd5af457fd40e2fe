"""Finds a pronoun with no antecedent in its own sentence. Beside another sentence, it would find one there."""

from collections.abc import Sequence

from logicforms.realizers.clause import Clause
from logicforms.realizers.lexicon import is_animate, is_plural, noun_lemma, word_class
from logicforms.realizers.words import FINITE_TAGS, NOUN_TAGS, Word, at, mentions, phrase_at

_MASCULINE = frozenset({"he", "him", "his"})
_FEMININE = frozenset({"she", "her", "hers"})
_PLURAL = frozenset({"they", "them", "their", "theirs"})
_NEUTER = frozenset({"it", "its"})
_OTHERS = (
    "another",
    "other",
    "others",
    "the other",
    "the others",
    "both",
    "such",
    "the rest",
    "the latter",
    "the former",
)


def has_free_pronoun(clause: Clause) -> bool:
    words = clause.words
    if phrase_at(words, clause.subject_start, _OTHERS):
        return True
    for index, word in enumerate(words):
        if word.lower in ("this", "that", "these", "those") and _stands_alone(words, index):
            return True
        if word.lower in _MASCULINE | _FEMININE | _PLURAL | _NEUTER and not _is_dummy_it(clause, index):
            # "A man hugs him": the object of a verb is never its subject.
            is_object = (
                word.tag == "PRP"
                and at(words, index - 1).tag.startswith("VB")
                and word.lower not in ("he", "she", "they")
            )
            candidates = [each for each in words[:index] if not (is_object and each is clause.subject.head)]
            if not _has_antecedent(word.lower, candidates):
                return True
    return False


def _stands_alone(words: Sequence[Word], index: int) -> bool:
    following = at(words, index + 1)
    return words[index].tag == "DT" and (following.tag in FINITE_TAGS | {"", "IN", "TO", ",", "DT"})


def _is_dummy_it(clause: Clause, index: int) -> bool:
    """ "It is raining", "it is hard to say"."""
    if clause.words[index].lower != "it" or index != clause.subject_start:
        return False
    extraposed = clause.next_verb.tag == "JJ" and mentions(clause.rest, ("to", "that"))
    return extraposed or mentions(clause.words[index + 1 : index + 6], word_class("weather"))


def _has_antecedent(pronoun: str, earlier: Sequence[Word]) -> bool:
    nouns = [word for word in earlier if word.tag in NOUN_TAGS]
    if pronoun in _NEUTER:
        return any(noun_lemma(noun.lower) not in word_class("male") | word_class("female") for noun in nouns)
    if pronoun in _PLURAL:
        return any(word.lower == "and" for word in earlier) or any(
            is_plural(noun.lower) or noun.lower in word_class("collective") or _is_person(noun, "male", "female")
            for noun in nouns
        )
    excluded = "female" if pronoun in _MASCULINE else "male"
    return any(not is_plural(noun.lower) and _is_person(noun, excluded) for noun in nouns)


def _is_person(noun: Word, *excluded: str) -> bool:
    if any(noun.lower in word_class(name) for name in excluded):
        return False
    return is_animate(noun.lower) or noun.tag == "NNP" or noun.lower.endswith(("one", "body"))
