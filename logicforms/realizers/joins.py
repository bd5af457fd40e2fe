"""What a comma or a conjunction joins: two phrases, two clauses, or a clause and a remark."""

from collections.abc import Sequence

from logicforms.realizers.clause import Clause
from logicforms.realizers.finite_verbs import predicate_of
from logicforms.realizers.lexicon import is_animate, verb_lemma, word_class
from logicforms.realizers.noun_phrases import joins_modifiers, noun_phrase, starts_noun_phrase
from logicforms.realizers.verb_recovery import could_be_short_clause, could_be_verb
from logicforms.realizers.words import (
    NOUN_TAGS,
    OBJECT_TAGS,
    Word,
    after_adverbs,
    at,
    mentions,
)


def joins_clauses(clause: Clause) -> bool:
    """ "A boy drums and a girl claps", also where the tagger missed the second verb."""
    if any(other.role == "second clause" for other in clause.others):
        return True
    words = clause.words
    return any(
        (words[index].tag == "CC" or words[index].text == ",") and new_actor_acts(words, index + 1)
        for index in range(clause.verb_index + 1, clause.own_end)
    )


def trails_off(words: Sequence[Word], verb: int) -> bool:
    """Whether something after the verb is set off as a remark of its own, which no negation in front would reach."""
    for index in range(verb + 1, len(words)):
        word, following = words[index], at(words, index + 1)
        is_conjunction = word.tag in ("CC", "IN") or following.tag in ("PRP", "DT", "EX")
        if word.lower in ("so", "but", "yet") and is_conjunction and following.lower != "that":
            return True
        in_list = following.tag in NOUN_TAGS | {"JJ", "DT", "CD", "PRP$"} and any(
            later.tag == "CC" for later in words[index:]
        )
        ends_list = following.lower in ("and", "or") and not any(
            could_be_verb(words, later) for later in range(index + 2, len(words)) if words[later].tag != "VBG"
        )
        describes = (following.tag in ("VBG", "VBN") and following.lower != "according") or following.lower in (
            "while",
            "with",
            "in",
            "on",
            "one",
        )
        if word.text == "," and not (in_list or ends_list or describes or joins_modifiers(words, index)):
            return True
    return False


def new_actor_acts(words: Sequence[Word], start: int) -> bool:
    first = at(words, start)
    if not (starts_noun_phrase(first) or first.tag in ("NNS", "JJ") or is_animate(first.lower)):
        return False
    if first.lower in ("one", "another", "others", "both", "some") and at(words, start + 1).tag not in NOUN_TAGS:
        return True
    if first.tag in ("DT", "CD") and could_be_short_clause(words, start):
        return True
    actor = noun_phrase(words, start)
    for index in range(start + 1, len(words)):
        if words[index].tag in ("WDT", "WP", "TO") or words[index].lower == "that":
            break
        if could_be_verb(words, index) and (actor.animate or (words[index].tag != "VBG" and index <= actor.end)):
            return True
    return actor.animate and words[start - 1].text == "," and not actor.head.text[:1].isupper()


def joins_phrases(clause: Clause, index: int) -> bool:
    """Whether a comma or conjunction only joins nouns or adjectives, so that "not" covers both sides."""
    words = clause.words
    word, after = words[index], at(words, after_adverbs(words, index + 1))
    if word.lower in ("but", "yet", "so", "plus"):
        return False
    if joins_modifiers(words, index):
        return True
    if word.text == ",":
        # A list is left out: "does not like A, B and C" is heard as liking none of them.
        return _adds_to_noun(words, index) or (after.lower == "most" and words[index - 1].tag == "JJS")
    joined = word.head
    if joined is None or joined in (clause.verb, predicate_of(clause.verb)):
        return False
    if after.tag.startswith("VB"):
        is_adjective = joined.tag == "JJ" and after.tag in ("VBG", "VBN") and after is words[-1]
        return is_adjective or (
            joined.tag == after.tag and joined.dep in ("xcomp", "pcomp", "acl", "pobj", "relcl", "advcl")
        )
    # "leaps and catches/NNS the stick"
    hidden_verb = clause.verb.tag == "VBZ" and not clause.has_auxiliary and after.lower.endswith("s")
    takes_object = at(words, after_adverbs(words, index + 1) + 1).tag in OBJECT_TAGS and after.tag in NOUN_TAGS
    return not (takes_object or (hidden_verb and verb_lemma(after.lower) in word_class("scene_verbs")))


def is_list_comma(clause: Clause, comma: int) -> bool:
    words = clause.words
    before, after = words[comma - 1], at(words, comma + 1)
    has_last_item = any(word.tag == "CC" and word.head is not clause.verb for word in words[comma:])
    return has_last_item and before.tag in NOUN_TAGS | {"JJ"} and after.tag not in ("VBG", "VBN", "IN", "VB", "RB")


def _adds_to_noun(words: Sequence[Word], comma: int) -> bool:
    """ "cities, including Rome", "his son, Diego", "Obuchi, the new leader", or the name of who is addressed."""
    before, addition = words[comma - 1], words[comma + 1 :]
    if at(addition, 0).lower in ("including", "such", "like", "called", "known", "located"):
        return before.tag in NOUN_TAGS
    if all(word.tag in ("NNP", "CD") for word in addition):
        return not (before.tag == "NN" and mentions(words[:comma], ("a", "an")) and words[0].lower != "you")
    is_description = all(word.tag[:2] not in ("VB", "CC", "RB") for word in addition) and addition[0].tag == "DT"
    return before.tag == "NNP" and is_description
