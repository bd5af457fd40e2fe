"""How far a learner gets without logic. Import this on first use: scikit-learn is slow to load."""

import os
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GroupKFold
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from logicforms.generators.cues import LENGTH, NEGATIONS_AND_CONNECTIVES, OVERLAP, cues_of, words_of
from logicforms.progress import Progress
from logicforms.records import Pair

FOLDS = 5
_CUES_SHOWN = 8
_FEWEST_ROWS_WITH_CUE = 20


@dataclass(frozen=True, slots=True)
class TellingCue:
    """Of the `rows` that have the cue, `share` have `label`. `z` is how far that is from the label's share of all."""

    cue: str
    label: str
    share: float
    rows: int
    z: float


def run_baselines(
    pairs: Sequence[Pair], groups: Sequence[str], seed: int, progress: Progress
) -> tuple[dict[str, float], list[TellingCue]]:
    """Cross-validated accuracies, and the most telling cues. A group's rows stay in one fold.

    Twins in different folds would teach a learner the labels that the held-out twin lacks, and put it below chance.
    """
    labels = np.array([pair.label for pair in pairs])
    splitter = GroupKFold(FOLDS, shuffle=True, random_state=seed % 2**32)
    folds = list(splitter.split(labels, groups=np.unique(groups, return_inverse=True)[1]))
    cues = list(cues_of(pairs[0]))
    numbers = np.array([list(cues_of(pair).values()) for pair in pairs])
    premises, hypotheses = [words_of(pair.premise) for pair in pairs], [words_of(pair.hypothesis) for pair in pairs]
    bags = {
        "premise has": _bag([_grams(words) for words in premises]),
        "hypothesis has": _bag([_grams(words) for words in hypotheses]),
        "only the hypothesis has": _bag([set(h).difference(p) for p, h in zip(premises, hypotheses, strict=True)]),
    }
    premise, hypothesis, new = (_weighted(bag) for bag, _ in bags.values())

    def columns(wanted: str) -> Any:
        return numbers[:, [place for place, cue in enumerate(cues) if wanted in cue[:2]]]

    linear = partial(LinearSVC, C=0.1, dual=True, tol=0.01, random_state=0)
    trees = partial(
        HistGradientBoostingClassifier, learning_rate=0.2, max_iter=60, early_stopping=False, random_state=0
    )
    contenders = [
        ("hypothesis only", linear, hypothesis),
        ("hypothesis only", trees, columns("hypothesis")),
        ("premise only", linear, premise),
        ("premise only", trees, columns("premise")),
        ("bag of words", linear, sparse.hstack([premise, hypothesis, new], format="csr")),
        *((family, trees, columns(family)) for family in (NEGATIONS_AND_CONNECTIVES, OVERLAP, LENGTH)),
        ("counts, overlap and length together", trees, numbers),
    ]
    # Not by folds: the commonest label of the other folds tends to be the rarest of this one.
    scores = {"majority": round(max(Counter(labels).values()) / len(pairs), 4)}
    with warnings.catch_warnings(), ThreadPoolExecutor(min(FOLDS, os.cpu_count() or 1)) as threads:
        warnings.simplefilter("ignore", ConvergenceWarning)
        for done, (name, learner, features) in enumerate(contenders, 1):
            # liblinear has one random generator for all threads, so its folds run in turn.
            each_fold = map if learner is linear else threads.map
            right = sum(each_fold(partial(_right_answers, learner, features, labels), folds))
            scores[name] = max(scores.get(name, 0), round(right / len(pairs), 4))
            progress("Baselines", done, len(contenders))

    found = [cue for side, bag in bags.items() for cue in _telling_words(side, *bag, labels)]
    for (_, side, name), values in zip(cues, numbers.T, strict=True):
        found += _telling_number(f"{side}: {name}", values, labels)
    return scores, sorted(found, key=lambda cue: (-cue.z, cue.cue))[:_CUES_SHOWN]


def _right_answers(learner: Callable[[], Any], features: Any, labels: Any, fold: tuple[Any, Any]) -> int:
    train, test = fold
    model = learner() if len(set(labels[train])) > 1 else DummyClassifier()
    # OpenMP threads that wait for one another make these small trees far slower on a busy machine.
    with threadpool_limits(1, user_api="openmp"):
        return int((model.fit(features[train], labels[train]).predict(features[test]) == labels[test]).sum())


def _grams(words: list[str]) -> set[str]:
    return {*words, *map(" ".join, pairwise(words))}


def _bag(documents: Sequence[set[str]]) -> tuple[Any, Any]:
    """Which rows have which terms, and the terms. The empty term keeps a vocabulary from being empty."""
    vectorizer = CountVectorizer(analyzer=lambda terms: [*terms, ""], min_df=2, dtype=np.float64)
    return vectorizer.fit_transform(documents), vectorizer.get_feature_names_out()


def _weighted(bag: Any) -> Any:
    return 2 * normalize(bag)


def _telling_words(side: str, bag: Any, terms: Any, labels: Any) -> list[TellingCue]:
    rows = np.asarray(bag.sum(axis=0)).ravel()
    found = []
    for label in sorted(set(labels)):
        hits = bag.T @ (labels == label)
        z = _z(hits, rows, (labels == label).mean()) * (rows >= _FEWEST_ROWS_WITH_CUE)
        found += [
            _cue(f'{side} "{terms[term]}"', label, hits[term], rows[term], z[term])
            for term in np.argsort(-z, kind="stable")[:_CUES_SHOWN]
            if z[term] > 0 and terms[term]
        ]
    return found


def _telling_number(name: str, values: Any, labels: Any) -> list[TellingCue]:
    """The more telling side of the one threshold that best divides the labels."""
    stump = DecisionTreeClassifier(max_depth=1, min_samples_leaf=_FEWEST_ROWS_WITH_CUE).fit(values[:, None], labels)
    if stump.tree_.node_count == 1:
        return []
    threshold = stump.tree_.threshold[0]
    found = []
    for words, chosen in (("under", values <= threshold), ("over", values > threshold)):
        rows = chosen.sum()
        for label, hits in Counter(labels[chosen]).items():
            z = _z(hits, rows, (labels == label).mean())
            found.append(_cue(f"{name} {words} {threshold:.3g}", label, hits, rows, z))
    return [max(found, key=lambda cue: cue.z)]


def _z(hits: Any, rows: Any, prior: float) -> Any:
    return (hits - rows * prior) / np.sqrt(rows * prior * (1 - prior) + 1e-9)


def _cue(name: str, label: str, hits: float, rows: float, z: float) -> TellingCue:
    return TellingCue(name, str(label), round(float(hits / rows), 4), int(rows), round(float(z), 1))
