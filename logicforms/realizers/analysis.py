"""Finds a sentence's subject and main verb, making it finite first if it is a caption."""

from collections.abc import Sequence
from dataclasses import replace

from logicforms.realizers.agreement import settle_agreement, verb_number
from logicforms.realizers.clause import Clause
from logicforms.realizers.finite_verbs import FiniteVerb, finite_verbs, main_verb, predicate_of
from logicforms.realizers.fragments import make_finite, with_article
from logicforms.realizers.lexicon import verb_lemma, word_class
from logicforms.realizers.noun_phrases import NounPhrase, noun_phrase, second_subject, starts_noun_phrase
from logicforms.realizers.repair import expand_contractions, repair
from logicforms.realizers.shape import check_mood, check_shape
from logicforms.realizers.verb_recovery import recover_verb, retag_sure_verbs
from logicforms.realizers.words import Unusable, Word, Words, after_adverbs, at, descends_from, mentions, phrase_at

_FRONT_TAGS = frozenset({"IN", "RB", "TO", "VBG", "VBN", "WRB", "RBR"})
_PART_OF_SUBJECT = frozenset({"outside", "inside", "outdoors", "indoors", "here", "there", "nearby", "alone", "else"})


def analyse(words: Words) -> Clause:
    """Raises Unusable, with the reason, for anything but one declarative sentence."""
    check_mood(words)
    repair(words)
    retag_sure_verbs(words)
    verbs = finite_verbs(words)
    verb = main_verb(verbs)
    # In "a dog runs/NNS and catches a ball", the verb that was found is the second one.
    if verb is None or at(words, after_adverbs(words, verb - 1, -1)).tag == "CC":
        words = _with_main_verb(words, verbs)
        verbs = finite_verbs(words)
        verb = main_verb(verbs)
    if verb is None:
        raise Unusable("not a clause")
    expand_contractions(words, verb)
    clause = _divide(words, verb, verbs)
    while mended := _mended(clause):
        clause = _divide(mended, mended.index(clause.verb), finite_verbs(mended))
    check_shape(clause)
    settle_agreement(clause)
    return clause


def _with_main_verb(words: Words, verbs: Sequence[FiniteVerb]) -> Words:
    start = _after_front(words)
    own = [verb for verb in verbs if verb.role != "embedded" and verb.index >= start]
    stop = min((verb.start or verb.index for verb in own), default=len(words))
    if recover_verb(words, start, stop) or _free_main_verb(words, verbs, start):
        return words
    if main_verb(verbs) is not None or (start and words[0].lower not in word_class("setting_words")):
        raise Unusable("unclear structure")
    return words[:start] + make_finite(words[start:], stop - start)


def _free_main_verb(words: Words, verbs: Sequence[FiniteVerb], start: int) -> bool:
    """In "if the river floods/NNS, the road closes", "if" has claimed the main verb for want of its own."""
    if not verbs or verbs[0].start != 0 or not verbs[0].index > start > 3:
        return False
    last = words[start - 2]
    if last.tag == "NNS" and words[start - 3].tag == "NN" and verb_lemma(last.lower):
        last.tag = "VBZ"
        return True
    return recover_verb(words, 1, start)


def _opens_with_adverbial(words: Sequence[Word]) -> bool:
    first = words[0]
    modifies_noun = first.tag in ("VBG", "VBN", "RB") and first.dep in ("amod", "compound")
    return first.tag in _FRONT_TAGS and not (modifies_noun or first.lower == "there" or noun_phrase(words).quantifier)


def _after_front(words: Sequence[Word]) -> int:
    commas = (index + 1 for index, word in enumerate(words[:-1]) if word.text == ",")
    return next(commas, 0) if _opens_with_adverbial(words) else 0


def _divide(words: Words, verb: int, verbs: Sequence[FiniteVerb]) -> Clause:
    end = verb
    while end > 1 and (words[end - 1].tag in ("RB", "RBR") or words[end - 1].lower in ("all", "both", "each")):
        if words[end - 1].lower in _PART_OF_SUBJECT:
            break
        end -= 1
    if end > 1 and phrase_at(words, end - 1, ("no longer",)):
        end -= 1
    start = _subject_start(words, verb, end)
    if start >= end:
        raise Unusable("no subject")
    others = tuple(other for other in verbs if other.index != verb)
    if end - start == 1 and words[start].lower == "there":
        pivot = _pivot(words, verb)
        phrase = noun_phrase(words, pivot)
        second = second_subject(words, phrase.end, len(words))
        joined = second is not None and not mentions(words[phrase.end : second], ("between", "both", "for", "of"))
        return Clause(words, start, end, verb, phrase, pivot, joined, others)
    subject = noun_phrase(words[:end], start)
    if words[start].tag == "VBG" and subject.number == "plural" and verb_number(words[verb]) == "singular":
        subject = replace(subject, kind="definite", number="singular")  # "Producing cars is ..."
    return Clause(words, start, end, verb, subject, None, _is_coordinated(words[:end], subject, words[verb]), others)


def _is_coordinated(words: Sequence[Word], subject: NounPhrase, verb: Word) -> bool:
    """Two actors, and not one in "a hat and a coat". Where the nouns do not tell, the verb's number does."""
    number = verb_number(verb)
    if number == "singular" and (
        subject.collective or not subject.animate or at(words, subject.end).lower in ("in", "with", "wearing")
    ):
        second = second_subject(words, subject.end, subject.end + 1)
        return second is not None and (words[second].lower != "and" or at(words, second + 1).tag == "DT")
    if second_subject(words, subject.end, len(words)) is not None:
        return True
    has_and = any(word.lower == "and" for word in words[subject.end :])
    is_list = at(words, subject.end).text == ","
    return has_and and (is_list or subject.number != "plural") and (number == "plural" or not subject.animate)


def _subject_start(words: Sequence[Word], verb: int, end: int) -> int:
    """0, unless the sentence opens with an adverbial; then the parser says where the subject begins."""
    first, predicate = words[0], predicate_of(words[verb])
    if not _opens_with_adverbial(words) and first.lower not in word_class("time_words"):
        return 0
    for word in words[:end]:
        if word.head is predicate and word.dep in ("nsubj", "nsubjpass", "expl", "csubj"):
            start = next(index for index in range(end) if descends_from(words[index], word))
            if start or first.tag != "IN":
                return start
    start = _after_front(words)
    if first.tag in ("IN", "TO", "WRB"):
        # With no comma, the subject is the last phrase that opens with a determiner and follows a noun.
        openings = (
            index for index in range(2, end) if starts_noun_phrase(words[index]) and words[index - 1].tag[:2] == "NN"
        )
        return start or next(openings, end)
    return start if start < end else 0


def _pivot(words: Sequence[Word], verb: int) -> int:
    """The position after "there is", "there have been" or "there will not be"."""
    position = verb + 1
    while at(words, position).lower in ("be", "been", "not") or phrase_at(words, position, ("have been",)):
        position += 1
    return position


def _is_plain_splice(clause: Clause, second: FiniteVerb) -> bool:
    """Two full statements with only a comma between them, and not "..., I guess" or "you see, ..."."""
    words = clause.words
    hedges = word_class("clause_taking") | word_class("reporting")
    if any(verb_lemma(words[index].lower) in hedges for index in clause.finite_positions) or len(clause.others) > 1:
        return False
    has_subject = second.index > second.start + 1 and starts_noun_phrase(words[second.start + 1])
    same_tense = (clause.verb.tag == "VBD") == (words[second.index].tag == "VBD")
    return (
        has_subject
        and same_tense
        and not clause.front
        and not mentions(words[: second.start], ("(",))
        and second.start - clause.verb_index > 1
        and len(words) - second.index > 1
    )


def _mended(clause: Clause) -> Words | None:
    """Supply the article or the "and" that a caption leaves out, or drop a comma before the verb."""
    words, subject = clause.words, clause.subject
    for other in clause.others:
        if other.role == "spliced" and _is_plain_splice(clause, other):
            return [*words[: other.start + 1], Word("and", "CC"), *words[other.start + 1 :]]
    commas = [word for word in clause.subject_words if word.text == ","]
    if commas == clause.subject_words[-1:] and not clause.adverbs:
        return [word for word in words if word is not commas[0]]
    is_event = not clause.has_auxiliary and verb_lemma(clause.verb.lower) not in word_class("stative_verbs")
    in_scene = clause.next_verb.tag in ("VBG", "IN") or is_event
    if clause.pivot is None and not clause.subject_start and subject.animate and in_scene and clause.verb.tag != "VBD":
        with_one = with_article(words, subject)
        return with_one if with_one is not words else None
    return None
