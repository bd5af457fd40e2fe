"""Marks the scope of "not" over "and": "does not sell maps and stamps" would be heard as selling neither."""

from logicforms.realizers.clause import Clause
from logicforms.realizers.lexicon import word_class
from logicforms.realizers.noun_phrases import joins_modifiers
from logicforms.realizers.words import NOUN_TAGS, Word, Words, at, descends_from, mentions


def with_both(clause: Clause) -> Words | None:
    """What follows the verb, with "both" before two joined phrases. None if it is unclear where they begin."""
    words, start = clause.words, clause.verb_index + 1
    joiners = [
        index for index in range(start, clause.own_end) if words[index].lower == "and" and _joins_two(words, index)
    ]
    if not joiners:
        return clause.rest
    first_head = words[joiners[0]].head
    if len(joiners) > 1 or first_head is None or first_head not in words[start : joiners[0]]:
        return None
    second = next((word for word in words[joiners[0] :] if word.head is first_head and word.dep == "conj"), None)
    if first_head.tag.startswith("VB") or second is None or second.tag[:2] != first_head.tag[:2]:
        return None
    if clause.next_verb.tag == "VBG" and second is words[joiners[0] + 1] and second.lower.endswith("ing"):
        return None  # "is freezing in town and raining/NN"
    preposition = first_head.head if first_head.dep == "pobj" else None
    if preposition and preposition.head and preposition.head.tag in NOUN_TAGS:
        return clause.rest  # "a book of maps and charts" is one thing.
    opening = next(index for index in range(start, joiners[0]) if descends_from(words[index], first_head))
    if words[opening - 1].tag in ("DT", "PRP", "PRP$", "POS", "JJ", "CD", "NN", "NNP") and words[opening].tag != "IN":
        return None
    is_name = at(words, opening - 2).text.istitle() and words[opening].text.istitle()
    if (
        is_name
        or words[opening].tag == "VBG"
        or words[opening].lower in ("many", "much")
        or (first_head.tag == "JJ" and words[opening - 1].tag == "IN")
        or words[opening].glued
        or mentions(words[start:], word_class("joint"))
    ):
        return None
    return [*words[start:opening], Word("both"), *words[opening:]]


def _joins_two(words: Words, index: int) -> bool:
    """False where the two sides are one thing, or are already marked."""
    before, after = words[index - 1], at(words, index + 1)
    is_one_number = before.tag in ("CD", "NN", "NNS") and at(words, index + 2).lower == "half"
    is_idiom = before.lower == after.lower or (before.tag in ("RB", "RP") and after.tag in ("RB", "RP"))
    return not (
        joins_modifiers(words, index) or is_one_number or is_idiom or mentions(words[:index], ("between", "both"))
    )
