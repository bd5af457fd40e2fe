"""Checks on a model's negation. They lean to refusal: a right answer that is refused only costs a wrapper."""

import re
from collections import Counter

from logicforms.realizers.lexicon import noun_lemma, verb_lemma, word_class
from logicforms.realizers.propositions import Proposition

_CONTRACTED = {"won't": "will not", "can't": "can not", "cannot": "can not", "n't": " not", "no one": "nobody"}
_WRAPPER = re.compile(r"it is (not the case|not true|false) that ")
_SAME = {"an": "a", "some": "a", "any": "a", "somebody": "someone", "all": "every", "each": "every", "were": "was"}


def fault_in(sentence: str, statement: Proposition, negation: Proposition) -> str | None:
    """Why the answer cannot be used, or None. Both propositions are the rules' analyses of the two texts."""
    if statement.method == "skip" or negation.method == "skip":
        return "not one finite sentence"
    said, denied = _tokens(statement.statement), _tokens(negation.statement)
    if not _content(said) <= _content(_tokens(sentence)):
        return "content words changed"
    if denied == _tokens(statement.negation):
        return None
    if wrapper := _WRAPPER.match(negation.statement):
        return None if _tokens(negation.statement[wrapper.end() :]) == said else "content words changed"
    if _content(said) != _content(denied):
        return "content words changed"
    if _negatives(said) == _negatives(denied):
        return "polarity unchanged"
    is_contradictory = (
        _reads_back(said, negation) if statement.method == "direct" else _is_more_than_a_not(said, denied)
    )
    return None if is_contradictory else "only a contrary"


def _reads_back(said: list[str], negation: Proposition) -> bool:
    """Negating the answer by rule must give the statement again, up to grammatical words."""

    def skeleton(tokens: list[str]) -> Counter[str]:
        return Counter(_SAME.get(token) or noun_lemma(token) for token in tokens if token not in ("there", "is", "are"))

    return negation.method == "direct" and skeleton(_tokens(negation.negation)) == skeleton(said)


def _is_more_than_a_not(said: list[str], denied: list[str]) -> bool:
    """The rules wrapped this sentence because a plain "not" or "no" would not contradict it."""

    def bare(tokens: list[str]) -> list[str]:
        return [lemma for token in tokens if (lemma := _lemma(token)) not in word_class("plain_negation")]

    return denied[0] == "not" or bare(said) != bare(denied)


def _tokens(text: str) -> list[str]:
    text = text.lower().replace("’", "'")
    for contracted, spelled in _CONTRACTED.items():
        text = text.replace(contracted, spelled)
    return re.findall(r"[^\W_]+", text)


def _lemma(token: str) -> str:
    return verb_lemma(token) or noun_lemma(token)


def _content(tokens: list[str]) -> set[str]:
    return set(map(_lemma, tokens)) - word_class("grammatical") - word_class("plain_negation")


def _negatives(tokens: list[str]) -> int:
    return sum(token in word_class("negative_words") | {"neither", "fewer"} for token in tokens) + " ".join(
        tokens
    ).count("at most")
