"""What a sentence does to its neighbours: what it is about, what it points back to, and what it takes for granted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from sys import intern

from logicforms.realizers.clause import Clause
from logicforms.realizers.joins import joins_clauses, trails_off
from logicforms.realizers.lexicon import article, is_animate, is_plural, noun_lemma, table, verb_lemma, word_class
from logicforms.realizers.noun_phrases import is_measure, noun_phrase
from logicforms.realizers.pronouns import has_free_pronoun
from logicforms.realizers.words import ADJECTIVE_TAGS, BE, DO, HAVE, NOTHING, NOUN_TAGS, Word, at, mentions, render

_DEFINITE = frozenset({"the", "this", "that", "these", "those"})
_SINGLES_OUT = frozenset(
    {"other", "same", "only", "first", "second", "last", "next", "whole", "entire", "most", "main"}
    | {"previous", "following", "preceding", "current", "past", "former", "latter"}
)
_ANY_HUMAN = ("man", "woman", "child")
_CAN_NAME = {
    "person": _ANY_HUMAN,
    "people": _ANY_HUMAN,
    "adult": _ANY_HUMAN[:2],
    "animal": ("dog", "cat", "horse", "bird"),
}

Lemmas = tuple[str, ...]
"""Distinct and sorted. As sets they would be most of the memory of a large seed file."""


@dataclass(frozen=True, slots=True)
class Definite:
    """One "the X" of a statement."""

    noun: str
    start: int
    end: int
    """Where the determiner and the space after it stand in the statement."""
    indefinite: str | None
    """What to write there instead ("a ", "some " or nothing); None if the phrase has no indefinite form."""
    is_subject: bool


@dataclass(frozen=True, slots=True)
class Profile:
    hazard: str | None = None
    """Why the sentence cannot be an atom at all."""
    topics: Lemmas = ()
    """Sentences that share none of these are unrelated."""
    general: bool = False
    """So vague that unrelated sentences may entail it."""
    eventive: bool = False
    """A present-tense event, which "whenever" can range over."""
    indefinite_subject: bool = False
    definites: tuple[Definite, ...] = ()
    introduced: Lemmas = ()
    """Nouns that it brings in with no "the"."""
    asserted: Lemmas = ()
    presupposed: Lemmas = ()
    only_classifies: bool = False
    """It says no more than that something exists, is had, or is of a kind."""


def profile(clause: Clause) -> Profile:
    words, subject = clause.words, clause.subject
    in_scene = clause.pivot is not None or subject.indefinite
    subject_start = clause.subject_start if clause.pivot is None else clause.pivot
    main = clause.next_verb if clause.has_auxiliary and clause.next_verb.tag.startswith("VB") else clause.verb
    predicate = _content(clause.words[clause.subject_end :])
    own_subject = _content(words[subject_start : subject.end if clause.pivot else clause.subject_end])
    definites = tuple(_definites(words, subject_start))
    head = noun_lemma(subject.head.lower)
    topics = _content(words) | {head, _lemma(main)} - BE - HAVE - DO - {""}
    if not in_scene:
        topics |= {_class_of(noun) for noun in _CAN_NAME.get(head, ())}
    specific = (predicate - own_subject) if clause.pivot else predicate
    background = _background(clause)
    return Profile(
        hazard=_hazard(clause),
        topics=_lemmas(map(_class_of, topics)),
        general=not specific and (not own_subject or _class_of(head) in map(_class_of, _ANY_HUMAN)),
        eventive=clause.verb.tag in ("VBZ", "VBP") and _lemma(main) in word_class("scene_verbs"),
        indefinite_subject=in_scene,
        definites=definites,
        introduced=_lemmas(_introduced(words)),
        asserted=_lemmas(map(_class_of, _content(words[clause.subject_end : clause.own_end]))),
        presupposed=_lemmas(map(_class_of, _content(background))),
        only_classifies=clause.pivot is not None or _lemma(main) in ("have", "own", "exist") or _is_a(clause),
    )


def presupposes(premise: Profile, hypothesis: Profile) -> bool:
    """ "The man in the hat is running" takes "the man wears a hat" for granted, and so does its negation."""
    background, asserted = set(premise.presupposed), set(hypothesis.asserted)
    if hypothesis.only_classifies:
        background |= {_class_of(definite.noun) for definite in premise.definites}
    if asserted & (set(premise.asserted) - background):
        return False
    return bool(asserted & background) or (hypothesis.only_classifies and not premise.indefinite_subject)


def pointing_back(earlier: Profile, later: Profile) -> list[Definite]:
    """The definites of `later` that would be heard as picking up something that `earlier` brought in."""
    shared = {definite.noun for definite in earlier.definites}.difference(earlier.introduced)
    classes = set(map(_class_of, earlier.introduced))
    any_actor = any(map(is_animate, earlier.introduced))
    found = []
    for definite in later.definites:
        noun = definite.noun
        if noun in shared or noun in word_class("unique") or (noun in word_class("mass") and not definite.is_subject):
            continue
        if definite.is_subject:
            points = earlier.indefinite_subject or _class_of(noun) in classes
        else:
            points = noun in earlier.introduced or (is_animate(noun) and any_actor)
        if points:
            found.append(definite)
    return found


def made_indefinite(statement: str, definites: Sequence[Definite]) -> str | None:
    """ "the man is resting" -> "a man is resting"; None if one of the definites has no such form."""
    for definite in reversed(definites):
        if definite.indefinite is None:
            return None
        statement = statement[: definite.start] + definite.indefinite + statement[definite.end :]
    return statement


def _lemmas(words: Iterable[str]) -> Lemmas:
    return tuple(sorted(set(map(intern, words))))


def _hazard(clause: Clause) -> str | None:
    if has_free_pronoun(clause):
        return "pronoun that a neighbour could capture"
    logical = ("if", "unless", "either", "because", "although", "though", "whereas", "whenever")
    if joins_clauses(clause) or mentions(clause.words, logical) or trails_off(clause.words, clause.verb_index):
        return "sentence with connectives of its own"
    if any(word.text in word_class("hedges") for word in clause.words):
        return "hedged sentence"
    return None


def _background(clause: Clause) -> list[Word]:
    """The words of a definite subject, of "his X", and of what follows "knows" or "after"."""
    words = clause.words
    if clause.pivot is not None or clause.subject.indefinite:
        return []
    background = words[: clause.subject_end]
    for index in range(clause.verb_index, len(words)):
        word = words[index]
        if (word.tag.startswith(("VB", "JJ")) and _lemma(word) in word_class("factive")) or word.tag in ("WP", "WDT"):
            return background + words[index + 1 :]
        if word.lower in ("after", "before", "when", "since") and index >= clause.own_end:
            return background + words[index + 1 :]
    return background


def _is_a(clause: Clause) -> bool:
    return clause.verb.lower in BE and clause.next_verb.lower in ("a", "an")


def _definites(words: Sequence[Word], subject_start: int) -> Iterable[Definite]:
    for index, word in enumerate(words):
        if word.lower not in _DEFINITE or word.tag != "DT":
            continue
        phrase = noun_phrase(words, index)
        owner = next((at(words, i - 1) for i in range(index, phrase.end) if words[i].tag == "POS"), phrase.head)
        if owner is NOTHING or owner.text[:1].isupper():
            continue
        end = len(render(words[: index + 1])) + 1
        is_subject = index == subject_start
        indefinite = _indefinite_form(words, index, phrase.end, owner, is_subject)
        yield Definite(noun_lemma(owner.lower), end - len(word.text) - 1, end, indefinite, is_subject)


def _indefinite_form(words: Sequence[Word], index: int, end: int, noun: Word, is_subject: bool) -> str | None:
    partitive = at(words, index - 1).lower in ("all", "both", "half") or (
        at(words, index - 1).lower == "of" and at(words, index - 2).tag in ("CD", "DT", "JJ", "JJS")
    )
    if partitive or any(word.lower in _SINGLES_OUT or word.tag == "JJS" for word in words[index + 1 : end]):
        return None
    if words[index].lower != "the" and is_measure(noun):
        return None  # "this year" names a date, and "a year" a length of time.
    if words[index + 1].tag == "CD":
        return ""
    if is_plural(noun.lower) or noun.lower in word_class("mass"):
        return "some " if is_subject else ""
    return article(words[index + 1].text) + " "


def _introduced(words: Sequence[Word]) -> Iterable[str]:
    index = 0
    while index < len(words):
        phrase = noun_phrase(words, index)
        if phrase.head is not NOTHING and phrase.kind != "definite":
            yield from (noun_lemma(word.lower) for word in words[index : phrase.end] if word is phrase.head)
        index = max(index + 1, phrase.end if phrase.head is not NOTHING else 0)


def _content(words: Iterable[Word]) -> set[str]:
    found = {_lemma(word) for word in words if word.tag in NOUN_TAGS | ADJECTIVE_TAGS or word.tag.startswith("VB")}
    return found - word_class("general") - word_class("colours") - BE - {"'s"}


def _lemma(word: Word) -> str:
    if word.tag.startswith("VB") or word.lower.endswith("ing"):
        return verb_lemma(word.lower) or word.lower
    return noun_lemma(word.lower) if word.tag in NOUN_TAGS else word.lower


def _class_of(lemma: str) -> str:
    return _classes().get(lemma, lemma)


@cache
def _classes() -> dict[str, str]:
    """Each related word, mapped to the first of its row."""
    return {word: row.split()[0] for row in table("words")["related"] for word in row.split()}
