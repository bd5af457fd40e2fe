"""Checks that an analysis has the shape of one declarative sentence, before anything trusts it."""

from collections.abc import Sequence
from itertools import pairwise

from logicforms.realizers.clause import Clause
from logicforms.realizers.finite_verbs import predicate_of
from logicforms.realizers.lexicon import is_animate, lemmas, verb_lemma, word_class
from logicforms.realizers.noun_phrases import starts_noun_phrase
from logicforms.realizers.words import BE, DO, HAVE, NOTHING, NOUN_TAGS, Unusable, Word, after_adverbs, at

_SUBJECT_PRONOUNS = frozenset({"i", "he", "she", "we", "they"})
_TAKE_BARE_INFINITIVE = frozenset(
    {"help", "let", "make", "see", "hear", "watch", "have", "feel", "do", "go", "come", "dare"}
)
_MOST_UNPUNCTUATED_CLAUSES = 3


def check_mood(words: Sequence[Word]) -> None:
    """Refuse a question, a command or an exclamation that its punctuation did not give away."""
    first, second = words[0], words[1]
    if first.lower in (BE | DO | HAVE) - {"being"} or (first.tag == "MD" and first.text.islower()):
        raise Unusable("question or command")
    if first.lower in ("please", "let", "lets", "thank", "thanks", "never") or (
        first.tag == "VB" and first.dep == "ROOT"
    ):
        raise Unusable("question or command")
    is_wh_word = first.tag in ("WP", "WRB", "WDT") and first.lower not in ("when", "whenever", "whatever", "whoever")
    if is_wh_word and first.lower != "that" and (first.lower != "what" or second.tag != "PRP"):
        raise Unusable("question or exclamation")


def check_shape(clause: Clause) -> None:
    if _runs_on(clause) or _reports_speech(clause):
        raise Unusable("run-on or dialogue")
    if _is_command(clause):
        raise Unusable("question or command")
    if not _has_subject(clause):
        raise Unusable("no subject")
    if _breaks_off(clause):
        raise Unusable("interrupted or incomplete")
    if _has_stranded_verb(clause):
        raise Unusable("ungrammatical")


def _runs_on(clause: Clause) -> bool:
    words, others = clause.words, clause.others
    if any(other.role in ("stray", "spliced") for other in others):
        return True
    if others and any(_starts_sentence(words, index) for index in range(clause.verb_index + 2, len(words))):
        return True
    if len(others) >= _MOST_UNPUNCTUATED_CLAUSES and all(word.text != "," for word in words):
        return True
    predicates = {predicate_of(words[index]) for index in clause.finite_positions}
    if sum(predicate.dep == "ROOT" for predicate in predicates) > 1:
        return True
    for other in others:
        after_comma = other.role == "second verb" and words[other.start].text == ","
        if after_comma and all(word.tag != "CC" for word in words[other.index :]):
            return True
        if other.role == "adverbial" and other.start == 0 and at(clause.front, len(clause.front) - 1).text != ",":
            return len(others) > 1 or words[0].lower == "because"
    subject = clause.subject_words
    in_subject = any(other.index < clause.subject_end for other in others)
    return not in_subject and any(
        word.lower in _SUBJECT_PRONOUNS and before.tag not in ("CC", "NNP") for before, word in pairwise(subject)
    )


def _starts_sentence(words: Sequence[Word], index: int) -> bool:
    """A capital on a common word, where punctuation was lost: "one lesson stands out Costs are rising"."""
    word, before, after = words[index], words[index - 1], at(words, index + 1)
    is_common = word.tag in ("DT", "PRP", "EX", "IN", "WRB", "RB", "JJ", "NN", "NNS") and word.lower not in word_class(
        "names"
    )
    is_known = word.tag not in ("JJ", "NN", "NNS") or bool(lemmas(word.lower))
    follows_noun = before.text.islower() and before.tag in NOUN_TAGS | {"JJ", "RP", "VBZ"}
    return word.text.istitle() and is_common and is_known and follows_noun and after.text.islower()


def _reports_speech(clause: Clause) -> bool:
    """ "..., said Tom" and "..., he said, ..."."""
    words = clause.words
    for verb in clause.finite_positions:
        if verb_lemma(words[verb].lower) in word_class("reporting"):
            inverted = at(words, verb - 1).text in (",", '"') and verb != clause.verb_index
            if (
                inverted
                or at(words, verb + 1).text == ","
                or (verb == len(words) - 1 and verb != clause.verb_index and any(word.text == "," for word in words))
            ):
                return True
    return False


def _is_command(clause: Clause) -> bool:
    """ "Turn left at the bank": the supposed subject is one word that is more often a verb."""
    first = clause.words[0]
    if clause.subject_end != 1 or first.tag not in ("NN", "VB", "VBP") or first.lower in word_class("mass"):
        return False
    return first.lower in word_class("scene_verbs") and not clause.has_auxiliary and not is_animate(first.lower)


def _has_subject(clause: Clause) -> bool:
    first, last = clause.subject_words[0], clause.subject_words[-1]
    if last.tag in ("CC", "TO") or last.text in ("a", "an", "the", "of", "with") or first.tag in ("UH", ",", "``"):
        return False
    if first.tag == "CC":
        return first.lower in ("either", "neither", "both")
    if clause.pivot is not None or clause.subject.head is not NOTHING:
        return True
    return (
        (starts_noun_phrase(first) and first is not last)
        or first.tag in ("VBG", "TO", "WP", "DT", "CD", "WDT")
        or first.lower in ("many", "most", "few")
    )


def _breaks_off(clause: Clause) -> bool:
    words = clause.words
    needs_more = clause.verb.lower in BE | HAVE or clause.verb.tag == "MD" or clause.verb.lower in DO
    if needs_more and all(word.lower in ("not", "too", "much") for word in clause.rest):
        return True
    if words[-1].lower == "including" or (words[-1].lower == "as" and words[-2].lower == "such"):
        return True
    if words[-1].lower in ("of", "to") and at(words, len(words) - 2).tag in NOUN_TAGS:
        return not clause.others
    return (words[-1].lower in _SUBJECT_PRONOUNS and words[-1].text != "I") or words[-1].tag in ("WDT", "WP")


def _has_stranded_verb(clause: Clause) -> bool:
    """A base form that nothing governs, as in "is play a song" or "have a good day keep in touch"."""
    words, governed = clause.words, False
    for index in range(clause.verb_index, len(words)):
        word, before = words[index], at(words, after_adverbs(words, index - 1, -1))
        if word.tag in ("VB", "VBP", "VBZ") and before is clause.verb and before.lower in BE:
            if verb_lemma(word.lower) in word_class("scene_verbs") and not clause.others:
                return True
        elif word.tag == "VB" and not governed and before.tag in NOUN_TAGS and starts_noun_phrase(at(words, index + 1)):
            return True
        governed = governed or word.tag in ("TO", "MD", "CC") or word.lower == "that"
        governed = governed or (word.tag.startswith("VB") and verb_lemma(word.lower) in _TAKE_BARE_INFINITIVE)
    return False
