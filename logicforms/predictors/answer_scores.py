"""SQuAD's exact match and F1. Each is the best over all gold answers; with none, only the empty answer is right."""

import re
import string
from collections import Counter
from functools import lru_cache

from logicforms.records import SpanQuestion

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLES = re.compile(r"\b(?:a|an|the)\b")


@lru_cache(maxsize=100_000)
def answer_words(text: str) -> tuple[str, ...]:
    """
    >>> answer_words("The U.S. Army")
    ('us', 'army')
    """
    return tuple(_ARTICLES.sub(" ", text.lower().translate(_NO_PUNCTUATION)).split())


def exact_match(question: SpanQuestion, answer: str | None) -> bool:
    return answer is not None and answer_words(answer) in _golds(question)


def answer_f1(question: SpanQuestion, answer: str | None) -> float:
    return 0.0 if answer is None else max(_f1(gold, answer_words(answer)) for gold in _golds(question))


def _golds(question: SpanQuestion) -> list[tuple[str, ...]]:
    return [words for span in question.answers if (words := answer_words(span.text))] or [()]


def _f1(gold: tuple[str, ...], given: tuple[str, ...]) -> float:
    if not gold or not given:
        return float(gold == given)
    return 2 * (Counter(gold) & Counter(given)).total() / (len(gold) + len(given))
