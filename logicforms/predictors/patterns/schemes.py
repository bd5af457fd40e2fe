"""The names of the schemes, and the arithmetic of those that compare likelihoods.

Every function gives one row of scores for each item, and one column for each answer. The highest score wins.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from logicforms.corpus.rows import excerpt, name_key
from logicforms.errors import InputError

Array = NDArray[np.float64]

FITTED = ("predictable", "predictable-raw", "baseline")
NORMALISED = ("normalised", "predictable")
SCHEMES = ("string", "token", "normalised", *FITTED)
_NAMES = {name_key(name): name for name in SCHEMES} | {
    "stringcomparison": "string",
    "tokencomparison": "token",
    "likelihood": "token",
    "normalized": "normalised",
    "predictabletoken": "predictable",
    "mostpredictable": "predictable",
    "mostpredictabletoken": "predictable",
}


def scheme_named(name: object) -> str | None:
    return _NAMES.get(name_key(str(name)))


def scheme_names(schemes: object) -> list[str]:
    """From one name or several, which may be joined by commas."""
    listed = schemes if isinstance(schemes, list | tuple) else [] if schemes is None else [schemes]
    return [name.strip() for names in listed for name in str(names).split(",")]


def parse_schemes(schemes: object) -> tuple[str, ...]:
    names = scheme_names(schemes)
    if unknown := [name for name in names if not scheme_named(name)]:
        raise InputError(f"--scheme with a pattern is one of {', '.join(SCHEMES)}, not {excerpt(unknown[0])}")
    return tuple(dict.fromkeys(filter(None, map(scheme_named, names))))


def answer_scores(scores: Mapping[tuple[int, ...], Array], answers: Mapping[tuple[int, ...], str]) -> dict[str, Array]:
    """The log-likelihood of each answer, from those of its words, which are given by their tokens.

    A word that begins a longer one ("no", "no idea") keeps only the likelihood that does not go to the longer.
    """
    own: dict[tuple[int, ...], Array] = {}
    for word in sorted(answers, key=len, reverse=True):
        taken = sum(np.exp(own[longer] - scores[word]) for longer in own if longer[: len(word)] == word)
        own[word] = scores[word] + np.log(np.maximum(1 - taken, np.finfo(np.float32).eps))
    return {
        answer: np.logaddexp.reduce([own[word] for word in answers if answers[word] == answer])
        for answer in dict.fromkeys(answers.values())
    }


def normalised(scores: Array) -> Array:
    """Each probability over its mean in all rows, as logarithms."""
    result: Array = scores - np.logaddexp.reduce(scores, axis=0) + np.log(len(scores))
    return result


@dataclass(frozen=True, slots=True)
class Fit:
    """`baseline` is each token's mean logit. `predictability` is, for each label, how far its mean lies above that."""

    labels: Sequence[str]
    baseline: Array
    predictability: Array

    def best_tokens(self, vocabulary: int) -> list[int]:
        """One for each label, among the first `vocabulary`. A token that two would take goes to the keener."""
        left = self.predictability[:, :vocabulary].copy()
        tokens = [0] * len(self.labels)
        for _ in self.labels:
            label, token = divmod(int(left.argmax()), left.shape[1])
            tokens[label] = token
            left[label, :] = left[:, token] = -np.inf
        return tokens

    def baseline_scores(self, logits: Iterable[Array]) -> Array:
        """Every token's deviation from the baseline, weighted by the softmax of its predictability."""
        weights = np.exp(self.predictability - self.predictability.max(axis=1, keepdims=True))
        weights /= weights.sum(axis=1, keepdims=True)
        return np.concatenate([(rows - self.baseline) @ weights.T for rows in logits])


def fit_logits(logits: Iterable[Array], golds: Sequence[str]) -> Fit:
    """`logits` come in blocks of rows, since a data set's are too many to hold."""
    labels = sorted(set(golds))
    members = np.array([[gold == label for gold in golds] for label in labels], dtype=float)
    sums, start = np.zeros((len(labels), 1)), 0
    for rows in logits:
        sums = sums + members[:, start : start + len(rows)] @ rows
        start += len(rows)
    baseline = sums.sum(axis=0) / len(golds)
    return Fit(labels, baseline, sums / members.sum(axis=1, keepdims=True) - baseline)
