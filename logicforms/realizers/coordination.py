"""The contradictory of a conjunction: "either ... or" by De Morgan's law, or "not both"."""

from dataclasses import replace
from itertools import pairwise

from logicforms.realizers.analysis import analyse
from logicforms.realizers.clause import Clause
from logicforms.realizers.joins import joins_clauses, trails_off
from logicforms.realizers.lexicon import verb_lemma, word_class
from logicforms.realizers.negation import contradictory
from logicforms.realizers.noun_phrases import noun_phrase
from logicforms.realizers.scope import negative_words
from logicforms.realizers.words import (
    BE,
    DO,
    NOTHING,
    Unusable,
    Word,
    Words,
    after_adverbs,
    at,
    mentions,
    render,
    spell,
)

_SHORT_SENTENCE = 14
_BOUND = ("he", "she", "it", "they", "his", "her", "its", "their", "him", "them", "other", "another", "others", "one")


def negate_conjunction(clause: Clause) -> Words | None:
    if clause.front:
        return None
    if clause.coordinated:
        return _two_subjects(clause)
    joiner = _joiner(clause)
    if joiner is None:
        return None
    first, second = clause.words[: joiner - (clause.words[joiner - 1].text == ",")], clause.words[joiner + 1 :]
    has_own_subject = any(other.role == "second clause" for other in clause.others)
    return _two_clauses(clause, first, second) if has_own_subject else _two_predicates(clause, first, second)


def as_one_unit(clause: Clause, *, ends_sentence: bool) -> str:
    """The text to go inside the wrapper. Where a reader might think that it ended early, it is fenced.

    A colon reaches to the full stop, so a clause that others may follow gets brackets.
    """
    words = clause.words
    is_long = len(words) > _SHORT_SENTENCE or len(clause.others) > 1 or mentions(words, word_class("negative_words"))
    # The wrapper would turn the "any" of "anyone can come" into "no".
    frees_any = mentions(words, ("any", "anyone", "anybody", "anything", "anywhere")) and not negative_words(clause)
    contrasts = any(word.text == "," and following.lower in ("while", "but") for word, following in pairwise(words))
    contrasts = contrasts or (
        mentions(words, (", and i", ", and it", ", and he", ", and she", ", and they", ", and we"))
    )
    if (
        trails_off(words, clause.verb_index)
        or contrasts
        or len(words) > 2 * _SHORT_SENTENCE
        or frees_any
        or (joins_clauses(clause) and is_long)
    ):
        return f"the following is true: {render(words)}" if ends_sentence else f"({render(words)})"
    kept = [
        word
        for word, following in pairwise([*words, NOTHING])
        if not (word.text == "," and following.tag == "CC" and joins_clauses(clause))
    ]
    return render(kept)


def _joiner(clause: Clause) -> int | None:
    """The one "and" or "but" that divides the sentence in two."""
    words = clause.words
    joiners = [other.start for other in clause.others if other.role in ("second clause", "second verb")]
    if not clause.others and clause.verb.lower in BE and at(clause.rest, 0).tag == "VBG":
        progressive = words[clause.verb_index + 1]
        joiners = [
            index
            for index, word in enumerate(words)
            if word.tag == "CC" and word.head is progressive and at(words, index + 1).tag == "VBG"
        ]
    if len(joiners) != 1 or words[joiners[0]].lower not in ("and", "but"):
        return None
    if any(word.text in (",", "(", '"') for word in words[: joiners[0] - 1] + words[joiners[0] :]):
        return None
    # "He said that it rained and she left": the second clause may belong to the first one's complement.
    return None if any(clause.verb_index < other.index < joiners[0] for other in clause.others) else joiners[0]


def _two_clauses(clause: Clause, first: Words, second: Words) -> Words | None:
    """ "a boy drums and a girl claps" -> "either no boy drums, or no girl claps"."""
    if clause.subject.quantifies and mentions(second, _BOUND):
        return None
    left, right = _negated_part(first), _negated_part(second)
    return left and right and [*spell("either"), *left, Word(",", glued=True), *spell("or"), *right]


def _two_predicates(clause: Clause, first: Words, second: Words) -> Words | None:
    """ "she shut the book and left" -> "she either did not shut the book or did not leave"."""
    subject, next_verb = clause.subject_words, at(second, after_adverbs(second, 0))
    # A first verb with nothing after it may share the second one's object: "washed and dried the cups".
    shares_object = first[-1].tag.startswith("VB") and verb_lemma(first[-1].lower) not in word_class("intransitive")
    if clause.subject.quantifies or clause.pivot is not None or clause.adverbs or shares_object:
        return None
    if next_verb.tag == "VBG":
        second = [Word(clause.verb.text, clause.verb.tag), *second]
    elif clause.has_auxiliary and next_verb.tag in ("VBD", "VBP") and next_verb.lower not in BE | {"had", "did"}:
        return None  # The second verb may really share the auxiliary: "was built and painted".
    left, right = _negated_part(first), _negated_part(subject + second)
    return left and right and [*subject, *spell("either"), *left[len(subject) :], *spell("or"), *right[len(subject) :]]


def _two_subjects(clause: Clause) -> Words | None:
    """ "Ohio and Texas voted" -> "Ohio and Texas did not both vote", unless they can only do it together."""
    words, first = clause.subject_words, clause.subject
    if clause.pivot is not None or at(words, first.end).lower != "and" or sum(word.tag == "CC" for word in words) > 1:
        return None
    second = noun_phrase(words, first.end + 1)
    are_two = first.kind == "definite" and second.kind != "quantified" and "plural" not in (first.number, second.number)
    is_joint = any(
        word.lower in word_class("joint") or verb_lemma(word.lower) in word_class("joint") for word in clause.words
    )
    if not are_two or second.end != len(words) or is_joint or negative_words(clause) or clause.verb.tag == "MD":
        return None
    if at(clause.rest, 0).lower in ("a", "an", "the") and clause.verb.lower in BE:
        return None
    negated = contradictory(replace(clause, coordinated=False, subject=replace(first, number="plural")))
    position = len(words) + 1
    if negated is None or at(negated, position).lower != "not":
        return None
    return (
        negated if mentions(negated, ("both",)) else [*negated[: position + 1], Word("both"), *negated[position + 1 :]]
    )


def _negated_part(words: Words) -> Words | None:
    # The copies make the part's own verb the root, as the parser would have for a sentence of its own.
    copies = {word: replace(word) for word in words}
    for copy in copies.values():
        copy.head = copies.get(copy.head) if copy.head else None
        copy.dep = copy.dep if copy.head else "ROOT"
    try:
        part = analyse(list(copies.values())) if len(words) > 1 else None
    except Unusable:
        return None
    is_whole_clause = part is not None and len(part.words) == len(words) and not part.front
    if part is None or not is_whole_clause:
        return None
    # In "but I did now" and "and so does Ohio", the verb is left to be understood from the other part.
    is_elliptical = part.verb.lower in DO and all(word.tag == "RB" for word in part.rest)
    return None if is_elliptical or mentions(part.adverbs, ("so",)) else contradictory(part)
