"""Searches that change one word after another, and those that need no scores."""

import math
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from logicforms.attacks.edits import PROBE, Edit, Edits, Target, Token, removal, respelling
from logicforms.attacks.goals import belief, importance
from logicforms.attacks.recipe import Attempt, Steps, Trial

Probe = Callable[[Target, Token], Edit]

# Under a budget, a word gets no more than its share among this many, so that the first does not use it all.
_WORDS_AHEAD = 4


def deleted(target: Target, token: Token) -> Edit:
    return Edit(PROBE, (removal(target, token, token),))


def unknown(target: Target, token: Token) -> Edit:
    """Most tokenizers have no piece for this sign, and make it their unknown token."""
    return respelling(token, "⍰", PROBE)


def pressure(trial: Trial) -> float:
    return trial.pressure


def doubt(trial: Trial) -> float:
    """Line 31 of RobustQA's Algorithm 1 keeps the candidate whose answer is least sure."""
    return -belief(trial.prediction, trial.prediction)


def _importances(attempt: Attempt, probe: Probe) -> Generator[list[Edits], list[Trial | None], dict[int, float]]:
    """One query for each word that has an edit."""
    words = [word for word in attempt.by_word() if word >= 0]
    trials = yield [(probe(attempt.target, attempt.target.tokens[word]),) for word in words]
    first = attempt.original.prediction
    return {
        word: importance(first, trial.prediction) if trial else 0.0 for word, trial in zip(words, trials, strict=True)
    }


def _tried(
    kept: Edits, edits: Iterable[Edit], most: int, together: bool
) -> Generator[list[Edits], list[Trial | None], list[Trial]]:
    """Up to `most` trials, each with one more edit than `kept`."""
    trials: list[Trial] = []
    waiting = iter(edits)
    while step := [(*kept, edit) for edit in islice(waiting, min(most - len(trials), most if together else 1))]:
        trials += filter(None, (yield step))
    return trials


@dataclass(frozen=True)
class Greedy:
    """Rank the words by a probe, then give each in turn its best edit, if that does better than before."""

    probe: Probe
    better: Callable[[Trial], float] = pressure
    together: bool = False
    """Whether all of a word's edits are tried before a success is taken."""

    def __call__(self, attempt: Attempt) -> Steps:
        importances = yield from _importances(attempt, self.probe)
        edits, current = attempt.by_word(), attempt.original
        for done, word in enumerate(sorted(edits, key=lambda word: -importances.get(word, 0))):
            share = math.ceil(attempt.left / min(len(edits) - done, _WORDS_AHEAD))
            trials = yield from _tried(current.edits, edits[word], share, self.together)
            current = max([current, *trials], key=self.better)


def weighted_saliency(attempt: Attempt) -> Steps:
    """PWWS: find each word's best substitute by itself, then apply them in order of effect times saliency."""
    saliencies = yield from _importances(attempt, unknown)
    edits, first = attempt.by_word(), attempt.original.prediction
    weights: dict[Edit, float] = {}
    for done, word in enumerate(saliencies):
        share = max(1, (attempt.left - len(edits)) // (len(edits) - done))
        trials = yield from _tried((), edits[word], share, together=True)
        if best := min(trials, key=lambda trial: belief(trial.prediction, first), default=None):
            weights[best.edits[0]] = (belief(first, first) - belief(best.prediction, first)) * math.exp(
                saliencies[word]
            )
    yield from _piled_up(sorted(weights, key=lambda edit: -weights[edit]))


@dataclass(frozen=True)
class TopWords:
    """DeepWordBug: one edit to each of the most important words, with no choice among edits."""

    power: int

    def __call__(self, attempt: Attempt) -> Steps:
        importances = yield from _importances(attempt, unknown)
        edits = attempt.by_word()
        ranked = sorted(importances, key=lambda word: -importances[word])
        yield from _piled_up([edits[word][0] for word in ranked[: self.power]])


def _piled_up(edits: Sequence[Edit]) -> Steps:
    kept: Edits = ()
    for edit in edits:
        (trial,) = yield [(*kept, edit)]
        kept = trial.edits if trial else kept


@dataclass(frozen=True)
class Scattered:
    """VIPER: each place is edited with some probability, which rises from try to try up to `most`."""

    most: float
    tries: int

    def __call__(self, attempt: Attempt) -> Steps:
        places: dict[int, list[Edit]] = {}
        for edit in attempt.edits:
            places.setdefault(edit.splices[0].start, []).append(edit)
        tries, random = min(self.tries, attempt.left), attempt.random
        for turn in range(1, tries + 1):
            chance = self.most * turn / tries
            yield [tuple(random.choice(edits) for edits in places.values() if random.random() < chance)]


def one_by_one(attempt: Attempt) -> Steps:
    """Each edit by itself, in order."""
    for edit in attempt.edits:
        yield [(edit,)]
