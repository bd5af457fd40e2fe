"""Divides a sentence into the parts that negation works on, or refuses it."""

from collections.abc import Sequence
from dataclasses import dataclass

from logicforms.realizers.finite_verbs import FiniteVerb, finite_verbs, main_verb, predicate_of
from logicforms.realizers.fragments import make_finite, second_subject, with_article
from logicforms.realizers.lexicon import inflect, is_animate, is_plural, noun_lemma, verb_lemma, word_class
from logicforms.realizers.noun_phrases import NounPhrase, Number, noun_phrase, number_of, starts_noun_phrase
from logicforms.realizers.repair import expand_contractions, recover_verb, repair
from logicforms.realizers.words import (
    BE,
    DO,
    HAVE,
    NOTHING,
    NOUN_TAGS,
    Unusable,
    Word,
    after_adverbs,
    at,
    phrase_at,
)

_FRONT_TAGS = frozenset({"IN", "RB", "TO", "VBG", "VBN", "WRB", "RBR"})
_BE_FORMS: dict[Number, dict[str, str]] = {
    "singular": {"are": "is", "were": "was"},
    "plural": {"is": "are", "was": "were"},
}


@dataclass(frozen=True, slots=True)
class Clause:
    """ "In May, | the mill | often | has | not been in use" is front, subject, adverbs, verb and rest."""

    words: list[Word]
    subject_start: int
    subject_end: int
    verb_index: int
    subject: NounPhrase
    """After "there is", the phrase that follows it."""
    pivot: int | None
    """After "there is", the position of that phrase."""
    coordinated: bool
    others: tuple[FiniteVerb, ...]
    """The finite verbs besides the main one."""

    @property
    def front(self) -> list[Word]:
        return self.words[: self.subject_start]

    @property
    def adverbs(self) -> list[Word]:
        return self.words[self.subject_end : self.verb_index]

    @property
    def verb(self) -> Word:
        return self.words[self.verb_index]

    @property
    def rest(self) -> list[Word]:
        return self.words[self.verb_index + 1 :]

    @property
    def next_verb(self) -> Word:
        """The first word after the finite verb and its adverbs."""
        return at(self.words, after_adverbs(self.words, self.verb_index + 1))

    @property
    def has_auxiliary(self) -> bool:
        """Whether "not" can follow the finite verb, with no "do"."""
        verb = self.verb.lower
        if verb in HAVE:
            return self.next_verb.tag in ("VBN", "VBD") and self.next_verb.dep != "amod"
        if verb in DO:
            return at(self.words, self.verb_index + 1).lower == "not" or self.next_verb.tag == "VB"
        return verb in BE or verb.startswith("'") or self.verb.tag == "MD"

    @property
    def own_end(self) -> int:
        """Where the main clause's own words end and a later clause begins."""
        return min((verb.start for verb in self.others if verb.index > self.verb_index), default=len(self.words))


def analyse(words: list[Word]) -> Clause:
    """Raises Unusable, with the reason, for anything but one declarative sentence."""
    _refuse_other_moods(words)
    repair(words)
    verbs = finite_verbs(words)
    if main_verb(verbs) is None or _main_verb_is_in_second_clause(words, verbs):
        words = _with_main_verb(words, verbs)
        verbs = finite_verbs(words)
    verb = main_verb(verbs)
    if verb is None:
        raise Unusable("not a clause")
    expand_contractions(words, verb)
    clause = _divide(words, verb, verbs)
    if mended := _mend(clause):
        verbs = finite_verbs(mended)
        clause = _divide(mended, mended.index(clause.verb), verbs)
    _check_shape(clause)
    _settle_agreement(clause)
    return clause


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


def verb_number(verb: Word) -> Number | None:
    if verb.lower in ("is", "was"):
        return "singular"
    if verb.lower in ("are", "were"):
        return "plural"
    if verb.tag not in ("VBZ", "VBP") or verb.lower == "am":
        return None
    return "singular" if verb.lower.endswith("s") and not verb.lower.endswith(("ss", "cus")) else "plural"


def _refuse_other_moods(words: Sequence[Word]) -> None:
    first, second = words[0], words[1]
    if first.lower in BE | DO | HAVE or (first.tag == "MD" and first.text.islower()):
        raise Unusable("question or command")
    if first.lower in ("please", "let", "lets", "thank", "thanks") or (first.tag == "VB" and first.dep == "ROOT"):
        raise Unusable("question or command")
    if first.tag in ("WP", "WRB", "WDT") and first.lower not in ("when", "whenever", "wherever", "whatever", "whoever"):
        if first.lower != "what" or second.tag != "PRP":
            raise Unusable("question or exclamation")


def _main_verb_is_in_second_clause(words: Sequence[Word], verbs: Sequence[FiniteVerb]) -> bool:
    """ "A dog runs/NNS and catches a ball": the verb that was found follows an "and"."""
    verb = main_verb(verbs)
    assert verb is not None
    return at(words, after_adverbs(words, verb - 1, -1)).tag == "CC"


def _with_main_verb(words: list[Word], verbs: Sequence[FiniteVerb]) -> list[Word]:
    start = _after_front(words)
    stops = [verb.start or verb.index for verb in verbs if verb.role != "embedded" and verb.start >= start]
    stop = min(stops, default=len(words))
    if recover_verb(words, start, stop):
        return words
    if main_verb(verbs) is not None or (start and words[0].lower not in word_class("setting_words")):
        raise Unusable("unclear structure")
    return words[:start] + make_finite(words[start:], stop - start)


def _after_front(words: Sequence[Word]) -> int:
    if words[0].tag not in _FRONT_TAGS or noun_phrase(words).quantifier:
        return 0
    return next((index + 1 for index, word in enumerate(words[:-1]) if word.text == ","), 0)


def _divide(words: list[Word], verb: int, verbs: Sequence[FiniteVerb]) -> Clause:
    end = verb
    while at(words, end - 1).tag == "RB" or (end > 1 and words[end - 1].lower in ("all", "both", "each")):
        if words[end - 1].lower in ("outside", "inside", "outdoors", "here", "there", "nearby", "alone", "else"):
            break
        end -= 1
    if end > 1 and phrase_at(words, end - 1, ("no longer",)):
        end -= 1
    start = _subject_start(words, verb, end)
    if start >= end:
        raise Unusable("no subject")
    pivot = _pivot(words, verb) if end - start == 1 and words[start].lower == "there" else None
    subject = noun_phrase(words[:end], start) if pivot is None else noun_phrase(words, pivot)
    if pivot is None:
        joined = second_subject(words, subject.end, end) is not None or (
            verb_number(words[verb]) != "singular"
            and subject.number != "plural"
            and any(word.lower == "and" for word in words[subject.end : end])
            and (verb_number(words[verb]) == "plural" or not subject.animate)
        )
        if verb_number(words[verb]) == "singular" and subject.collective:
            joined = False
    else:
        joined = second_subject(words, subject.end, len(words)) is not None
    others = tuple(other for other in verbs if other.index != verb)
    return Clause(words, start, end, verb, subject, pivot, joined, others)


def _subject_start(words: Sequence[Word], verb: int, end: int) -> int:
    """0, unless the sentence opens with an adverbial; then the parser says where the subject begins."""
    first = words[0]
    opens_adverbial = first.tag in _FRONT_TAGS and not noun_phrase(words).quantifier and first.lower != "there"
    predicate = predicate_of(words[verb])
    for index, word in enumerate(words[:end]):
        if word.head is predicate and word.dep in ("nsubj", "nsubjpass", "expl", "csubj"):
            start = next(position for position in range(index + 1) if _descends_from(words[position], word))
            if start and not (opens_adverbial or first.lower in word_class("time_words")):
                if words[start - 1].text == "," and noun_phrase(words).animate and start < index + 1:
                    raise Unusable("unclear structure")
                return 0
            if start or first.tag != "IN" or noun_phrase(words).quantifier:
                return start
    start = _after_front(words) if opens_adverbial else 0
    if opens_adverbial and not start and first.tag not in ("VBG", "VBN", "RB"):
        raise Unusable("no subject")
    return start if start < end or first.tag == "IN" else 0


def _descends_from(word: Word | None, ancestor: Word) -> bool:
    while word is not None and word is not ancestor:
        word = word.head
    return word is not None


def _pivot(words: Sequence[Word], verb: int) -> int:
    """The position after "there is", "there have been" or "there will not be"."""
    position = verb
    while at(words, position + 1).lower in ("be", "been", "not") or (
        at(words, position + 1).lower == "have" and words[position].tag == "MD"
    ):
        position += 1
    return position + 1


def _mend(clause: Clause) -> list[Word] | None:
    """Supply the article or the "and" that a caption leaves out."""
    words, subject = clause.words, clause.subject
    for other in clause.others:
        if other.role == "spliced" and phrase_at(words, other.start + 1, ("one", "the other", "another", "both")):
            return [*words[: other.start + 1], Word("and", "CC"), *words[other.start + 1 :]]
    in_scene = clause.next_verb.tag in ("VBG", "IN") or verb_lemma(clause.verb.lower) in word_class("scene_verbs")
    if clause.pivot is None and not clause.subject_start and subject.animate and in_scene and clause.verb.tag != "VBD":
        with_one = with_article(words, subject)
        return with_one if with_one is not words else None
    return None


def _check_shape(clause: Clause) -> None:
    words = clause.words
    if any(other.role in ("stray", "spliced") for other in clause.others):
        raise Unusable("run-on or dialogue")
    if any(_is_speech_tag(words, index) for index in (clause.verb_index, *(other.index for other in clause.others))):
        raise Unusable("run-on or dialogue")
    first, last = words[clause.subject_start], words[clause.subject_end - 1]
    if last.tag in ("CC", "TO") or last.lower in ("a", "an", "the", "of", "with") or first.tag in ("CC", "UH", ","):
        raise Unusable("no subject")
    if clause.subject.head is NOTHING and clause.pivot is None and not starts_noun_phrase(first):
        if first.tag not in ("VBG", "TO", "WP"):
            raise Unusable("no subject")
    if clause.pivot is None and not clause.others:
        for index in range(clause.subject_start + 1, clause.subject_end):
            if words[index].lower in ("i", "he", "she", "we", "they") and words[index - 1].tag != "CC":
                raise Unusable("run-on or dialogue")
    needs_more = clause.verb.lower in BE | HAVE or clause.verb.tag == "MD"
    if needs_more and all(word.lower == "not" for word in clause.rest):
        raise Unusable("interrupted or incomplete")
    if clause.verb.lower in BE and at(clause.rest, 0).tag in ("VB", "VBP", "VBZ") and not clause.others:
        if verb_lemma(clause.rest[0].lower) in word_class("scene_verbs"):
            raise Unusable("ungrammatical")


def _is_speech_tag(words: Sequence[Word], verb: int) -> bool:
    """ "..., said Tom" and "..., he said"."""
    if verb_lemma(words[verb].lower) not in word_class("reporting"):
        return False
    inverted = at(words, verb - 1).text in (",", '"') and at(words, verb + 1).tag in ("NNP", "PRP", "DT")
    return (inverted and at(words, verb - 2).tag not in NOUN_TAGS) or at(words, verb + 1).text == ","


def _settle_agreement(clause: Clause) -> None:
    """Mend "a women" and "two dogs runs", where the determiner leaves no doubt. Refuse other clashes."""
    subject, verb = clause.subject, clause.verb
    quantifier = subject.quantifier
    if clause.coordinated:
        if clause.pivot is None and verb_number(verb) == "singular" and subject.animate and not _joined_by_or(clause):
            raise Unusable("ungrammatical")
        return
    if subject.number is None or subject.collective or subject.head is NOTHING:
        return
    decided = quantifier is not None and quantifier.number is not None and not quantifier.pattern.endswith("of")
    if decided and not subject.possessed and number_of(subject.head) not in (None, subject.number):
        _mend_head(subject)
    if verb_number(verb) in (None, subject.number) or not is_animate(subject.head.lower):
        if verb_number(verb) not in (None, subject.number) and not clause.others and clause.pivot is None:
            if subject.end == clause.subject_end and subject.head.tag in ("NN", "NNS") and quantifier is None:
                raise Unusable("ungrammatical")
        return
    agreed = agreeing(verb, subject.number)
    if quantifier and quantifier.pattern.endswith("of"):
        return
    if not (decided or clause.pivot) or agreed is None or clause.others:
        raise Unusable("ungrammatical")
    verb.respell(agreed.text, agreed.tag)


def _joined_by_or(clause: Clause) -> bool:
    return any(word.lower in ("or", "nor") for word in clause.words[: clause.subject_end])


def _mend_head(subject: NounPhrase) -> None:
    head = subject.head
    if head.lower in ("woman", "women", "man", "men"):
        form = noun_lemma(head.lower) if is_plural(head.lower) else inflect(head.lower, "NNS")
        head.respell(form or head.text)
    elif is_animate(head.lower) and subject.end > 1:
        raise Unusable("ungrammatical")
