"""A search for small budgets. It spends nothing on ranking words: every query is a candidate.

The effects of edits roughly add up. So it first tries edits alone, spread over the text, and then the sets whose
summed effect is largest, correcting those sums as it goes.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from logicforms.attacks.distances import words_of
from logicforms.attacks.edits import Edit, Edits
from logicforms.attacks.recipe import Attempt, Steps, Trial

_HELPFUL = 14
_OPTIMISM = 1.5
_SLACK = 2.5


@dataclass(frozen=True)
class Frugal:
    most_edits: int = 4
    alone: float = 0.65
    """The share of the budget that may go to edits by themselves."""

    def __call__(self, attempt: Attempt) -> Steps:
        gains: dict[Edit, float] = {}
        trials: dict[frozenset[Edit], Trial | None] = {}
        waiting = list(attempt.edits)
        tries: Counter[object] = Counter()
        while True:
            combination, expected = self._best_combination(attempt, gains, trials)
            is_early = attempt.queries < self.alone * attempt.budget
            is_hopeful = expected + _SLACK + (_OPTIMISM - 1) * (expected - attempt.original.pressure) > 0
            if combination and (expected > 0 or (is_hopeful and not (is_early and waiting))):
                (trials[frozenset(combination)],) = yield [combination]
            elif waiting:
                edit = self._most_promising(attempt, waiting, gains, tries)
                waiting.remove(edit)
                (trial,) = yield [(edit,)]
                if trial:
                    tries[_site(edit)] += 1
                    trials[frozenset([edit])] = trial
                    gains[edit] = trial.pressure - attempt.original.pressure
            else:
                return

    def _most_promising(
        self, attempt: Attempt, waiting: list[Edit], gains: dict[Edit, float], tries: Counter[object]
    ) -> Edit:
        """A site that is new, or where an edit had a large effect. Words that the passage shares come first."""
        effects: dict[object, float] = {}
        for edit, gain in gains.items():
            effects[_site(edit)] = max(effects.get(_site(edit), 0), gain, -gain / 2)
        shared = set(words_of(attempt.target.passage))

        def promise(edit: Edit) -> float:
            site = _site(edit)
            if not tries[site]:
                return 10 + (edit.word >= 0) + (edit.word >= 0 and attempt.target.tokens[edit.word].lower in shared)
            return (0.2 + effects[site]) / tries[site]

        return max(waiting, key=promise)

    def _best_combination(
        self, attempt: Attempt, gains: dict[Edit, float], trials: dict[frozenset[Edit], Trial | None]
    ) -> tuple[Edits, float]:
        """The untried set with the highest expected pressure: a trial's own, and the gain of one more edit."""
        helpful = sorted((edit for edit in gains if gains[edit] > 0), key=lambda edit: -gains[edit])[:_HELPFUL]

        def extensions() -> Iterator[tuple[Edits, float]]:
            for trial in trials.values():
                if trial and len(trial.edits) < self.most_edits:
                    for edit in helpful:
                        edits = (*trial.edits, edit)
                        if frozenset(edits) not in trials and not any(map(edit.clashes_with, trial.edits)):
                            yield edits, trial.pressure + gains[edit]

        return max(extensions(), key=lambda entry: entry[1], default=((), attempt.original.pressure))


def _site(edit: Edit) -> object:
    return edit.word if edit.word >= 0 else edit.kind
