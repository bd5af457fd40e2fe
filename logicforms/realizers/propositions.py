"""One sentence to a proposition: a finite statement and its contradictory."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from logicforms.realizers.analysis import analyse
from logicforms.realizers.coordination import as_one_unit, negate_conjunction
from logicforms.realizers.discourse import Profile, profile
from logicforms.realizers.negation import contradictory
from logicforms.realizers.pipeline import tag_and_parse
from logicforms.realizers.screening import screen, tidy
from logicforms.realizers.words import Unusable, Word, render
from logicforms.records import Method

WRAPPER = "it is not the case that "
UNFORESEEN = "analysis failed"

_OPEN = re.compile(r"[,(]|\b(?:and|or|but|that|while|when|as|who|which|where|before|after|whether)\b")
_NEGATED = re.compile(r"\b(?:not|no|never|nobody|nothing|none|cannot|fewer|at most)\b|n't\b")
_NO_PROFILE = Profile()


class Weight(IntEnum):
    """How much a clause could swallow of the words after it."""

    AFFIRMATIVE = 0
    NEGATED = 1
    OPEN = 2


@dataclass(frozen=True, slots=True)
class Proposition:
    """The texts are clauses: no full stop, and no capital but on a name. A skipped sentence has only a reason."""

    statement: str
    negation: str
    method: Method
    reason: str | None = None
    profile: Profile = _NO_PROFILE
    weights: tuple[Weight, Weight] = (Weight.OPEN, Weight.OPEN)


def proposition(
    statement: str, negation: str, method: Method, about: Profile, reason: str | None = None
) -> Proposition:
    return Proposition(statement, negation, method, reason, about, (_weight(statement), _weight(negation)))


def wrapped(statement: str, about: Profile, reason: str) -> Proposition:
    return proposition(statement, WRAPPER + statement, "wrap", about, reason)


def realize_batch(sentences: Sequence[str], spacy_model: str | None, with_profiles: bool) -> list[Proposition]:
    """The unit of work of every worker. Profiles are needed only for binding."""
    results: dict[int, Proposition] = {}
    tidied: dict[int, str] = {}
    for index, sentence in enumerate(sentences):
        try:
            tidied[index] = tidy(sentence)
        except Unusable as reason:
            results[index] = _skipped(reason)
    for index, words in zip(tidied, tag_and_parse(tidied.values(), spacy_model), strict=True):
        try:
            results[index] = _realize(words, with_profiles)
        except Unusable as reason:
            results[index] = _skipped(reason)
        except IndexError:
            # One sentence of a shape that nobody foresaw must not end a run over half a million.
            results[index] = _skipped(Unusable(UNFORESEEN))
    return [results[index] for index in range(len(sentences))]


def _realize(words: list[Word], with_profile: bool) -> Proposition:
    clause = analyse(screen(words))
    statement, about = render(clause.words), profile(clause) if with_profile else _NO_PROFILE
    if statement.startswith(WRAPPER):
        return proposition(statement, statement.removeprefix(WRAPPER), "direct", about)
    # An "either ... or" inside an atom would tangle with the rule's own connectives.
    negation = contradictory(clause) or (None if with_profile else negate_conjunction(clause))
    if negation is None:
        unit = as_one_unit(clause, ends_sentence=not with_profile)
        return proposition(statement, WRAPPER + unit, "wrap", about, "no direct form is safe")
    return proposition(statement, render(negation), "direct", about)


def _skipped(reason: Unusable) -> Proposition:
    return Proposition("", "", "skip", str(reason))


def _weight(clause: str) -> Weight:
    return Weight.OPEN if _OPEN.search(clause) else Weight.NEGATED if _NEGATED.search(clause) else Weight.AFFIRMATIVE
