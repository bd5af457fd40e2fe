"""Negation by changing a quantifier: of the subject, or of the phrase after "there is"."""

from logicforms.realizers import scope
from logicforms.realizers.agreement import agreeing, verb_number
from logicforms.realizers.clause import Clause
from logicforms.realizers.generics import is_about_a_kind
from logicforms.realizers.lexicon import is_plural, table, word_class
from logicforms.realizers.noun_phrases import Number, is_measure
from logicforms.realizers.polarity import out_of_negation, under_negation, without_no
from logicforms.realizers.predicates import remove_not
from logicforms.realizers.words import BE, DO, NOTHING, NOUN_TAGS, Words, at, mentions, phrase_at, spell

_UNFIT_UNDER_QUANTIFIER = {
    "all",
    "both",
    "each",
    "sometimes",
    "already",
    "also",
    "usually",
    "mostly",
    "generally",
    "typically",
}
_RECIPROCALS = ("each other", "eachother", "one another", "together")


def negate_existential(clause: Clause) -> Words | None:
    """ "there is a ladder" -> "there is no ladder"; "there is not a ladder" -> "there is a ladder"."""
    assert clause.pivot is not None
    words, subject = clause.words, clause.subject
    opening, pivot = words[clause.subject_start : clause.pivot], words[clause.pivot :]
    if not any(word.lower in BE for word in opening) or _lists_things(clause):
        return None
    if any(word.lower == "not" for word in opening):
        # An adverb before "not" stays outside it: "there still are not enough".
        is_outside = clause.adverbs or (clause.rest[0].tag == "RB" and clause.rest[0].lower != "not")
        positive = None if is_outside else out_of_negation(pivot)
        return positive and [word for word in opening if word.lower != "not"] + positive
    if not subject.indefinite or any(index > clause.pivot for index in scope.negative_words(clause)):
        return None
    if pivot[0].lower == "no":
        positive = without_no(pivot)
        return positive and opening + positive
    negated = None if subject.kind == "bare" and pivot[0].tag == "RB" else _requantified(clause, pivot)
    if negated and subject.quantifier and subject.number == "singular" and verb_number(clause.verb) == "plural":
        return _with_number(clause, opening + negated, "singular")
    return negated and opening + negated


def negate_quantified_subject(clause: Clause) -> Words | None:
    """ "a dog runs" -> "no dog runs"; "workers are digging" -> "no workers are digging"."""
    subject, quantifier = clause.subject, clause.subject.quantifier
    can_be_generic = quantifier is None or quantifier.pattern in ("a", "an", "one")
    if can_be_generic and is_about_a_kind(clause):
        return None
    if mentions(clause.adverbs + clause.rest[:1], word_class("emphatic") | _UNFIT_UNDER_QUANTIFIER):
        return None
    phrase = _restrictive_subject(clause)
    is_emphatic = clause.verb.lower in DO and clause.has_auxiliary and not scope.negative_words(clause)
    if phrase is None or is_emphatic:
        return None
    if scope.negative_words(clause):
        return _dual(clause, phrase)
    negated = _requantified(clause, phrase + clause.words[clause.subject_end :])
    is_one_thing = subject.number == "singular" and (
        not subject.partitive or (quantifier is not None and quantifier.number is not None)
    )
    if negated and is_one_thing and verb_number(clause.verb) == "plural":
        return _with_number(clause, negated, "singular")
    if negated and quantifier and quantifier.pattern == "none of" and subject.number == "plural":
        return _with_number(clause, negated, "plural")
    return negated


def _requantified(clause: Clause, body: Words) -> Words | None:
    """`body`, which opens with the clause's quantified phrase, under the opposite quantifier."""
    subject, quantifier = clause.subject, clause.subject.quantifier
    remainder = body[subject.quantifier_length :]
    replacement, polarity = (quantifier.negation, quantifier.polarity) if quantifier else ("no", "negative")
    if quantifier and subject.numeral and mentions(body, _RECIPROCALS):
        replacement = quantifier.reciprocal
    if replacement is None or not _counts_things(clause, remainder):
        return None
    changed: Words | None = remainder
    if polarity == "negative":
        changed = under_negation(remainder, len(remainder) - (len(clause.words) - clause.own_end))
    elif polarity == "positive":
        changed = out_of_negation(remainder)
    elif mentions(remainder, table("operators")["positive_forms"]):
        return None
    return changed and spell(replacement.replace("#", subject.numeral)) + changed


def _counts_things(clause: Clause, remainder: Words) -> bool:
    """Not "a number of", "two hours", "a couple kids" or "two men, one in red"."""
    subject = clause.subject
    if subject.partitive:
        return True
    is_vague = subject.quantifier is None or (subject.quantifier.indefinite and subject.quantifier.pattern != "no")
    if subject.head is NOTHING or (is_vague and is_measure(subject.head)):
        return False
    if at(remainder, 0).lower in ("more", "most", "other", "second", "little", "few") and not subject.animate:
        return False
    if any(word.lower == "couple" and at(remainder, 1).tag in NOUN_TAGS | {"JJ"} for word in remainder[:1]):
        return False
    if not subject.numeral:
        return True
    if at(remainder, 0).lower in ("more", "other") or (len(subject.numeral) == 4 and subject.numeral.isdigit()):
        return False
    breaks_down = any(
        (
            word.lower in ("one", "both", "each", "same", "others")
            or phrase_at(remainder, index, ("of them", "the other"))
        )
        and at(remainder, index + 1).lower not in ("other", "another")
        for index, word in enumerate(remainder)
    )
    return not breaks_down and (is_plural(subject.head.lower) or subject.head.lower in word_class("invariant"))


def _lists_things(clause: Clause) -> bool:
    """ "There is a cup and a plate": "no" would cover only the first."""
    words = clause.words[clause.subject.end :]
    for index, word in enumerate(words):
        if word.tag.startswith(("VB", "W")):
            break
        if word.text == "," or (word.lower == "and" and at(words, index + 1).tag in ("DT", "CD")):
            return True
    return False


def _restrictive_subject(clause: Clause) -> Words | None:
    """The subject without the commas of "a chef, wearing an apron,". None for an apposition, which "no" cannot take."""
    words, head_end, last = clause.words, clause.subject.end, clause.subject_end - 1
    if any(word.text == "(" for word in words[head_end : clause.verb_index]):
        return None
    commas = [index for index in range(head_end, clause.subject_end) if words[index].text == ","]
    dropped = set(commas) & {head_end, last}
    if len(commas) == 2 and last in dropped:
        dropped.add(commas[0])
    elif len(commas) > 2 and head_end not in dropped:
        dropped.clear()
    if any(
        words[index + 1].tag not in ("VBG", "VBN", "IN", "WP") or words[index + 1].lower in ("as", "like", "for")
        for index in dropped - {last}
    ):
        return None
    return [words[index] for index in range(clause.subject_start, clause.subject_end) if index not in dropped]


def _dual(clause: Clause, phrase: Words) -> Words | None:
    """ "a rider is not wearing a helmet" -> "every rider is wearing a helmet"."""
    subject = clause.subject
    if not subject.quantifier or not subject.quantifier.dual or subject.collective or clause.coordinated:
        return None
    in_scene = subject.animate and clause.verb.lower == "is" and clause.next_verb.tag == "VBG"
    if subject.quantifier.pattern in ("a", "an") and not in_scene:
        return None  # "A cure was not found" says that none was.
    if subject.quantifier.dual == "all" and subject.number != "plural":
        return None
    positive = remove_not(clause) if _counts_things(clause, phrase[subject.quantifier_length :]) else None
    return positive and spell(subject.quantifier.dual) + phrase[subject.quantifier_length :] + positive


def _with_number(clause: Clause, negated: Words, number: Number) -> Words | None:
    """ "a crowd are cheering" -> "no crowd is cheering"."""
    if clause.coordinated or (clause.subject.collective and mentions(clause.rest, ("they", "their", "themselves"))):
        return negated
    agreed = agreeing(clause.verb, number)
    simple_verbs_joined = not clause.has_auxiliary and any(word.tag == "CC" for word in clause.rest)
    if agreed is None or simple_verbs_joined or any(other.role == "second verb" for other in clause.others):
        return None
    return [agreed if word is clause.verb else word for word in negated]
