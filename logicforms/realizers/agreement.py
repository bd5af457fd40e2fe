"""Number agreement between subject and verb."""

from logicforms.realizers.clause import Clause
from logicforms.realizers.lexicon import inflect, is_animate, is_plural, noun_lemma, verb_lemma
from logicforms.realizers.noun_phrases import NounPhrase, Number, number_of
from logicforms.realizers.words import BE, NOTHING, Unusable, Word, mentions

_BE_FORMS = {"singular": {"are": "is", "were": "was"}, "plural": {"is": "are", "was": "were"}}


def verb_number(verb: Word) -> Number | None:
    if verb.lower in ("is", "was"):
        return "singular"
    if verb.lower in ("are", "were"):
        return "plural"
    if verb.tag not in ("VBZ", "VBP") or verb.lower == "am":
        return None
    return "singular" if verb.lower.endswith("s") and not verb.lower.endswith(("ss", "cus")) else "plural"


def agreeing(verb: Word, number: Number) -> Word | None:
    """The form of a finite verb for a third-person subject, or None if the dictionary lacks it."""
    if verb.lower in BE:
        return Word(_BE_FORMS[number].get(verb.lower, verb.text), verb.tag)
    if verb.tag not in ("VBZ", "VBP"):
        return verb
    tag = "VBZ" if number == "singular" else "VBP"
    lemma = verb_lemma(verb.lower)
    form = lemma and (inflect(lemma, tag) if number == "singular" else lemma)
    return Word(form, tag) if form else None


def settle_agreement(clause: Clause) -> None:
    """Mend "a women" and "two dogs runs", where the determiner leaves no doubt. Refuse other clashes."""
    subject, number = clause.subject, verb_number(clause.verb)
    if clause.coordinated:
        if (
            clause.pivot is None
            and number == "singular"
            and subject.animate
            and not mentions(clause.subject_words, ("or", "nor"))
        ):
            raise Unusable("ungrammatical")
        return
    if (
        subject.head.lower in ("i", "we", "you", "they")
        and clause.verb.tag == "VBZ"
        and clause.verb.lower.endswith("s")
    ):
        raise Unusable("ungrammatical")
    if subject.number is None or subject.collective or subject.partitive or subject.head is NOTHING:
        return
    decided = subject.quantifier is not None and subject.quantifier.number is not None and not subject.possessed
    if decided and number_of(subject.head) not in (None, subject.number):
        _mend_head(subject, number)
    if number in (None, subject.number) or subject.head.tag == "PRP" or clause.words[clause.subject_start].tag == "VBG":
        return
    agreed = agreeing(clause.verb, subject.number)
    is_sure = (decided or clause.pivot is not None) and is_animate(subject.head.lower)
    if (is_sure or (decided and clause.pivot is not None)) and agreed and not clause.others:
        if not clause.has_auxiliary and mentions(clause.rest, ("and",)):
            raise Unusable("ungrammatical")
        clause.verb.respell(agreed.text, agreed.tag)
    elif is_animate(subject.head.lower) or (subject.end == clause.subject_end and subject.head.text.islower()):
        raise Unusable("ungrammatical")


def _mend_head(subject: NounPhrase, number_of_verb: Number | None) -> None:
    head = subject.head
    if is_animate(head.lower) and (
        head.lower.endswith(("man", "men")) or (number_of_verb == subject.number and not verb_lemma(head.lower))
    ):
        form = noun_lemma(head.lower) if is_plural(head.lower) else inflect(head.lower, "NNS")
        if form and form != head.lower:
            head.respell(form)
            return
    if is_animate(head.lower):
        raise Unusable("ungrammatical")
