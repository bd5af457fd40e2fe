"""The contradictory of a clause. Each construction is one function, and they are tried in the order of the last table.

A construction returns None when it is not sure, and the caller falls back on "it is not the case that".
"""

from collections.abc import Callable, Sequence

from logicforms.realizers import scope
from logicforms.realizers.clause import Clause, agreeing, verb_number
from logicforms.realizers.lexicon import article, inflect, is_animate, is_plural, table, verb_lemma, word_class
from logicforms.realizers.noun_phrases import Number, is_measure, noun_phrase
from logicforms.realizers.polarity import out_of_negation, under_negation
from logicforms.realizers.words import (
    BE,
    DO,
    HAVE,
    NOTHING,
    NOUN_TAGS,
    Word,
    after_adverbs,
    at,
    mentions,
    phrase_at,
    spell,
)

Words = list[Word]
_RECIPROCALS = ("each other", "eachother", "one another", "together")
_NEGATIVE_PRONOUNS = {"nothing": "something", "nobody": "somebody", "no one": "someone"}


def contradictory(clause: Clause) -> Words | None:
    """The words of a direct contradictory, or None if English has none that is safe."""
    if scope.blocks_any_negation(clause) or scope.parser_disagrees(clause) or len(scope.negative_words(clause)) > 1:
        return None
    for applies, negate in _CONSTRUCTIONS:
        if applies(clause):
            negated = negate(clause)
            return negated and _with_front(clause, negated)
    return None


def _with_front(clause: Clause, negated: Words) -> Words | None:
    """ "In a kitchen, ..." must move under the negation; "In 1998, ..." can stay."""
    if not mentions(clause.front, ("a", "an")):
        return clause.front + negated
    if clause.others:
        return None
    return negated + [word for word in clause.front if word.text != ","]


def _existential(clause: Clause) -> Words | None:
    """ "there is a ladder" -> "there is no ladder"; "there is not a ladder" -> "there is a ladder"."""
    assert clause.pivot is not None
    words, subject = clause.words, clause.subject
    opening, pivot = words[clause.subject_start : clause.pivot], words[clause.pivot :]
    if not any(word.lower in BE for word in opening) or clause.verb.lower == "must" or _lists_things(clause):
        return None
    if any(word.lower == "not" for word in opening):
        positive = out_of_negation(pivot)
        return positive and [word for word in opening if word.lower != "not"] + positive
    if not subject.indefinite or any(index > clause.pivot for index in scope.negative_words(clause)):
        return None
    if pivot[0].lower == "no":
        positive = _without_no(pivot)
        return positive and opening + positive
    if subject.kind == "bare" and (pivot[0].tag == "RB" or subject.head is NOTHING or is_measure(subject.head)):
        return None
    negated = _requantified(clause, clause.pivot, pivot)
    if negated and subject.collective and verb_number(clause.verb) == "plural" and subject.number == "singular":
        opening = [agreeing(word, "singular") or word if word is clause.verb else word for word in opening]
    return negated and opening + negated


def _lists_things(clause: Clause) -> bool:
    """ "There is a cup and a plate": "no" would cover only the first."""
    words = clause.words[clause.subject.end :]
    in_first_phrase = next((index for index, word in enumerate(words) if word.tag.startswith(("VB", "W"))), len(words))
    return any(
        word.text == "," or (word.lower == "and" and at(words, index + 1).tag in ("DT", "CD"))
        for index, word in enumerate(words[:in_first_phrase])
    )


def _quantified_subject(clause: Clause) -> Words | None:
    """ "a dog runs" -> "no dog runs"; "workers are digging" -> "no workers are digging"."""
    subject, quantifier = clause.subject, clause.subject.quantifier
    can_be_generic = quantifier is None or quantifier.pattern in ("a", "an")
    if (can_be_generic and scope.is_about_a_kind(clause)) or clause.verb.lower == "must":
        return None
    if mentions(clause.adverbs + clause.rest[:1], ("all", "both", "each", "sometimes", "already")):
        return None
    body = _restrictive(clause)
    if body is None:
        return None
    if scope.negative_words(clause):
        return _dual(clause, body)
    negated = _requantified(clause, clause.subject_start, body)
    if negated and subject.number == "singular" and verb_number(clause.verb) == "plural":
        return _with_number(clause, negated, "singular")
    if negated and quantifier and quantifier.pattern == "none of" and subject.number == "plural":
        return _with_number(clause, negated, "plural")
    return negated


def _requantified(clause: Clause, start: int, body: Words) -> Words | None:
    """`body`, which opens with the clause's quantified phrase, under the opposite quantifier."""
    subject, quantifier = clause.subject, clause.subject.quantifier
    replacement, polarity = (quantifier.negation, quantifier.polarity) if quantifier else ("no", "negative")
    partitive = quantifier is not None and quantifier.pattern.endswith("of")
    if replacement is None or (subject.head is NOTHING and not partitive) or is_measure(subject.head):
        return None
    if (
        at(body, subject.quantifier_length).lower in ("more", "other", "different", "second", "little")
        and not subject.animate
    ):
        return None
    if subject.head.lower == "couple" and at(clause.words, subject.end).tag in NOUN_TAGS:
        return None
    if subject.numeral:
        if not is_plural(subject.head.lower) and not partitive and subject.head.lower not in word_class("invariant"):
            return None
        if mentions(body, _RECIPROCALS):
            replacement = quantifier.reciprocal if quantifier else None
        elif mentions(body[subject.quantifier_length :], ("one", "both", "each", "the other", "same")):
            return None
    remainder: Words | None = body[subject.quantifier_length :]
    assert remainder is not None
    if polarity == "negative":
        remainder = under_negation(remainder, len(remainder) - (len(clause.words) - clause.own_end))
    elif polarity == "positive":
        remainder = out_of_negation(remainder)
    elif mentions(remainder, table("operators")["positive_forms"]):
        return None
    if replacement is None or remainder is None:
        return None
    return spell(replacement.replace("#", subject.numeral)) + remainder


def _restrictive(clause: Clause) -> Words | None:
    """The clause without the commas of "a chef, wearing an apron, tastes". None for an apposition."""
    words, end = clause.words, clause.subject.end
    commas = [index for index in range(end, clause.verb_index) if words[index].text == ","]
    if any(word.text == "(" for word in words[end : clause.verb_index]):
        return None
    if not commas or (commas[0] != end and commas[-1] != clause.subject_end - 1):
        return words[clause.subject_start :]
    if words[commas[0] + 1].tag not in ("VBG", "VBN", "IN", "WP") and commas[0] != clause.subject_end - 1:
        return None
    dropped = {commas[0], commas[-1]} & {end, clause.subject_end - 1}
    if len(commas) == 2 and commas[1] == clause.subject_end - 1:
        dropped.add(commas[0])
    return [word for index, word in enumerate(words) if index >= clause.subject_start and index not in dropped]


def _dual(clause: Clause, body: Words) -> Words | None:
    """ "a rider is not wearing a helmet" -> "every rider is wearing a helmet"."""
    quantifier = clause.subject.quantifier
    if not quantifier or not quantifier.dual or clause.subject.collective or scope.blocks_not(clause):
        return None
    positive = _remove_not(clause)
    subject = (
        body[clause.subject.quantifier_length : body.index(clause.words[clause.subject_end - 1]) + 1]
        if clause.words[clause.subject_end - 1] in body
        else None
    )
    if positive is None or subject is None:
        return None
    return spell(quantifier.dual) + subject + positive


def _with_number(clause: Clause, negated: Words, number: Number) -> Words | None:
    """ "a crowd are cheering" -> "no crowd is cheering"."""
    agreed = agreeing(clause.verb, number)
    simple_verbs_joined = not clause.has_auxiliary and any(word.tag == "CC" for word in clause.rest)
    if agreed is None or simple_verbs_joined or any(other.role == "second verb" for other in clause.others):
        return None
    return [agreed if word is clause.verb else word for word in negated]


def _definite_subject(clause: Clause) -> Words | None:
    """The subject stays, and the predicate is negated."""
    subject = clause.words[clause.subject_start : clause.subject_end]
    vague = is_measure(clause.subject.head) and at(clause.words, clause.subject.end).lower == "of"
    if vague and clause.subject.head.lower not in ("number", "amount", "lack", "percentage", "time", "day"):
        return None
    for negate in (_adverb, _remove_not, _negative_object, _must, _auxiliary, _do_support):
        if predicate := negate(clause):
            return subject + predicate
    return None


def _adverb(clause: Clause) -> Words | None:
    """ "never eats" -> "sometimes eats"; "is still open" -> "is no longer open"."""
    predicate = clause.words[clause.subject_end :]
    position = 1 if clause.has_auxiliary and not clause.adverbs else 0
    adverb = phrase_at(predicate, position, table("operators")["adverb_negations"])
    if adverb is None or clause.verb.tag == "MD":
        return None
    tail = predicate[position + len(adverb.split()) :]
    replacement: str = table("operators")["adverb_negations"][adverb]
    if adverb == "never" and clause.verb.lower in HAVE and position:
        replacement = ""
    elif (adverb == "never" and clause.verb.tag == "VBD") or (adverb == "already" and not position):
        return None
    if scope.blocks_not(clause, ignoring=adverb) or mentions(tail, word_class("negative_words")):
        return None
    if adverb == "never" and verb_lemma(clause.verb.lower) in word_class("stative_verbs") and not position:
        return None
    changed = out_of_negation(tail) if adverb in ("never", "no longer") else under_negation(tail, len(tail))
    return changed and predicate[:position] + spell(replacement) + changed


def _remove_not(clause: Clause) -> Words | None:
    """ "is not open" -> "is open"; "did not see anything" -> "saw something"."""
    if at(clause.rest, 0).lower != "not" or clause.adverbs or clause.verb.lower in ("must", "need"):
        return None
    tail = None if scope.blocks_not(clause, ignoring="yet") else out_of_negation(clause.rest[1:])
    if not tail or not _adverbs_fit_under_not(tail[: after_adverbs(tail, 0)]):
        return None
    if clause.verb.lower not in DO:
        return [clause.verb, *tail]
    position = after_adverbs(tail, 0)
    base = at(tail, position).lower
    if verb_lemma(base) is None or (base not in word_class("scene_verbs") and at(tail, position).tag != "VB"):
        return None
    form = base if clause.verb.lower == "do" else inflect(base, clause.verb.tag)
    return [*tail[:position], Word(form), *tail[position + 1 :]] if form else None


def _negative_object(clause: Clause) -> Words | None:
    """ "found no footprints" -> "found some footprints"."""
    positions = scope.negative_words(clause)
    if not positions or clause.verb.tag == "MD" or clause.adverbs or scope.blocks_not(clause):
        return None
    before = clause.words[positions[0] - 1]
    if not before.tag.startswith("VB") or before.lower in BE or mentions(clause.words[: positions[0]], ("to",)):
        return None
    positive = _without_no(clause.words[positions[0] :])
    return positive and clause.words[clause.subject_end : positions[0]] + positive


def _without_no(words: Words) -> Words | None:
    """ "no shoes ..." -> "some shoes ..."; "no hat ..." -> "a hat ..."; "nothing ..." -> "something ..."."""
    pronoun = phrase_at(words, 0, _NEGATIVE_PRONOUNS)
    noun = noun_phrase(words).head.lower
    if pronoun:
        replacement = _NEGATIVE_PRONOUNS[pronoun]
    elif words[0].lower != "no" or at(words, 1).tag in ("JJR", "RBR") or at(words, 1).lower in ("other", "such"):
        return None
    elif is_plural(noun) or noun in word_class("mass"):
        replacement = "some"
    elif is_animate(noun) or noun in word_class("countable"):
        replacement = article(words[1].text)
    else:
        return None
    tail = out_of_negation(words[len((pronoun or "no").split()) :])
    return None if tail is None or mentions(tail, ("but",)) else spell(replacement) + tail


def _must(clause: Clause) -> Words | None:
    """ "must file" -> "does not have to file". The "must" of inference ("must have left") is left to the wrapper."""
    following = clause.next_verb.lower
    passive = following == "be" and at(clause.rest, 1).tag == "VBN"
    if clause.verb.lower != "must" or (following in word_class("stative_verbs") | {"be"} and not passive):
        return None
    number = "plural" if clause.subject.head.lower == "i" else clause.subject.number
    tail = _negatable_rest(clause)
    if number is None or tail is None:
        return None
    return spell("does not have to" if number == "singular" else "do not have to") + tail


def _auxiliary(clause: Clause) -> Words | None:
    """ "is asleep" -> "is not asleep"; "can read" -> "cannot read"."""
    tail = _negatable_rest(clause)
    if not clause.has_auxiliary or clause.verb.lower == "must" or tail is None:
        return None
    return [clause.verb, Word("not", "RB", glued=clause.verb.lower == "can"), *clause.adverbs, *tail]


def _do_support(clause: Clause) -> Words | None:
    """ "always locks" -> "does not always lock"."""
    verb, tail = clause.verb, _negatable_rest(clause)
    lemma = verb.lower if verb.tag == "VBP" else _base_form(verb)
    if clause.has_auxiliary or lemma is None or tail is None or not verb_lemma(lemma):
        return None
    third_person = verb_number(verb) == "singular"
    past = verb.tag == "VBD" or (
        not third_person and clause.subject.number == "singular" and not clause.subject.collective
    )
    if past and inflect(lemma, "VBD") != verb.lower and verb.tag != "VBD":
        return None
    return (
        spell("did not" if past else "does not" if third_person else "do not") + clause.adverbs + [Word(lemma), *tail]
    )


def _base_form(verb: Word) -> str | None:
    irregular = {
        "found": "find",
        "lay": "lie",
        "saw": "see",
        "fell": "fall",
        "felt": "feel",
        "wound": "wind",
        "bore": "bear",
    }
    return irregular.get(verb.lower) or verb_lemma(verb.lower)


def _negatable_rest(clause: Clause) -> Words | None:
    """What follows the verb, as it reads under "not"; None if "not" would not cover it."""
    rest = clause.rest
    adverbs = clause.adverbs + (rest[: after_adverbs(rest, 0)] if clause.has_auxiliary else [])
    if scope.negative_words(clause) or scope.blocks_not(clause):
        return None
    is_predicate = not clause.adverbs and at(rest, len(adverbs)).tag not in ("VBN", "VBG", "VB", "JJ", "DT")
    if not is_predicate and not _adverbs_fit_under_not(adverbs):
        return None
    return under_negation(rest, clause.own_end - clause.verb_index - 1)


def _adverbs_fit_under_not(adverbs: Sequence[Word]) -> bool:
    places = ("outside", "outdoors", "inside", "indoors", "out", "here", "there", "too", "as", "back")
    return all(word.lower in word_class("under_not") or word.lower in places for word in adverbs)


def _is_quantified(clause: Clause) -> bool:
    subject = clause.subject
    return subject.kind == "quantified" or (
        subject.kind == "bare" and subject.number != "singular" and subject.head is not NOTHING
    )


_CONSTRUCTIONS: tuple[tuple[Callable[[Clause], bool], Callable[[Clause], Words | None]], ...] = (
    (lambda clause: clause.pivot is not None, _existential),
    (_is_quantified, _quantified_subject),
    (lambda clause: True, _definite_subject),
)
