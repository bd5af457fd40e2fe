"""Tells a claim about some things from a claim about their kind. Only the first is contradicted by "no"."""

from logicforms.realizers.clause import Clause
from logicforms.realizers.lexicon import verb_lemma, word_class
from logicforms.realizers.noun_phrases import starts_noun_phrase
from logicforms.realizers.words import (
    BE,
    DO,
    NOUN_TAGS,
    at,
    mentions,
    phrase_at,
)

_LASTING = ("constantly", "increasingly", "now", "currently", "still", "going to be")


def is_about_a_kind(clause: Clause) -> bool:
    """ "Teenagers love spicy food" and "A good manager listens" do not say that some do."""
    verb, subject, following = clause.verb, clause.subject, clause.next_verb
    bare = subject.kind == "bare"
    if verb.tag == "MD":
        return bare or verb.lower != "will" or not subject.animate
    if following.tag == "VBG" and verb.lower in BE:
        of_mind = word_class("neg_raising") | word_class("clause_taking") - {"show", "write", "learn"}
        is_trend = verb_lemma(following.lower) in of_mind | word_class("trend_verbs")
        return bare and (is_trend or phrase_at(clause.rest, 0, _LASTING) is not None)
    if mentions(clause.words[clause.subject_start : subject.end], word_class("kind_adjectives")):
        return True
    if verb.lower in BE and (
        following.lower in ("a", "an", "the", "that", "to") or following.tag in NOUN_TAGS | {"JJR"}
    ):
        return True
    if mentions(clause.adverbs + clause.rest[:1], ("always", "often", "never", "sometimes")):
        return True
    is_lasting = (
        verb.tag == "VBZ" and not clause.has_auxiliary and verb_lemma(verb.lower) in word_class("stative_verbs")
    )
    if is_lasting and not (subject.animate and verb_lemma(verb.lower) in ("have", "enjoy", "want", "seem")):
        return True
    return bare and not _is_episode(clause)


def _is_episode(clause: Clause) -> bool:
    """A bare plural says "some" in a scene or a single past event."""
    verb, following, animate = clause.verb, clause.next_verb, clause.subject.animate
    # "Magazines interviewed her 37 times" gives their total, which "no" would spread over each of them.
    if verb.tag == "VBD" and any(
        word.text == "," or word.lower in ("times", "lot", "became") for word in clause.words[clause.verb_index :]
    ):
        return False
    if clause.adverbs or verb.lower in DO or at(clause.words, clause.subject.end).tag == "NNP":
        return False
    if verb.lower in BE and following.lower in word_class("existential_predicates"):
        return not animate and all(word.tag != "CC" for word in clause.rest)
    if verb.lower in BE and following.lower in word_class("stative_participles") | {"gathered", "being"}:
        return animate or following.lower in ("parked", "being", "lined", "stacked")
    if clause.has_auxiliary and following.tag == "VBN":
        return verb.tag == "VBD" and verb_lemma(following.lower) not in word_class("stative_verbs") | {
            "be",
            "consider",
            "use",
            "allow",
        }
    if verb.lower in BE:
        placed = at(clause.rest, 0).lower in word_class("place_prepositions") | {"outdoors", "indoors", "together"}
        return placed and (animate or len(clause.rest) < 6)
    lemma = verb_lemma(verb.lower)
    if lemma in word_class("stative_verbs") or clause.has_auxiliary:
        return False
    if not animate and (lemma in word_class("trend_verbs") or clause.subject.head.lower in word_class("totals")):
        return False  # "Sales rose" is said of their sum.
    anchored = any(starts_noun_phrase(word) or word.tag in ("IN", "RP", "RB", "NNP") for word in clause.rest)
    if verb.tag == "VBD":
        return anchored
    in_view = mentions(clause.rest, word_class("place_prepositions") | {"a", "an", "down", "through"})
    is_visible = lemma in word_class("scene_verbs") - word_class("habit_verbs") and all(
        word.tag != "TO" or in_view for word in clause.rest
    )
    return anchored and is_visible and (animate or in_view)
