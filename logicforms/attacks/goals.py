"""What counts as fooling a model, and how near a prediction comes to it."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

from logicforms.attacks.edits import Example
from logicforms.predictors.answer_scores import answer_f1, exact_match
from logicforms.predictors.predictor import agrees
from logicforms.records import Pair, Prediction, SpanQuestion

F1_DROP = 0.9
_FAR = 50.0


def is_f1_drop(before: float, after: float) -> bool:
    """Rounded, so that a drop of exactly nine tenths is not above it."""
    return before > 0 and round(1 - after / before, 5) > F1_DROP


class Goal(ABC):
    name: str

    @abstractmethod
    def applies(self, example: Example, first: str | None) -> bool:
        """Whether the model's first answer was good enough to be worth attacking."""

    @abstractmethod
    def is_met(self, example: Example, first: str | None, answer: str | None) -> bool: ...

    def pressure(self, example: Example, first: str | None, prediction: Prediction) -> float:
        """By how much the best answer that meets the goal is ahead of the best that does not, in log-probability.

        A model that scores only its own answer is pressed by lowering that score.
        """
        if not prediction.guesses:
            return (prediction.answer != first) - (1.0 if prediction.confidence is None else prediction.confidence)
        best = {True: -_FAR, False: -_FAR}
        for guess in prediction.guesses:
            is_met = self.is_met(example, first, guess.answer)
            best[is_met] = max(best[is_met], guess.log_probability)
        return best[True] - best[False]


@dataclass(frozen=True)
class AnswerGoal(Goal):
    """F1 falls by more than nine tenths of what it was, or an exact match is lost; each can be switched off."""

    name: str
    by_f1: bool = True
    by_exact_match: bool = True

    def applies(self, example: Example, first: str | None) -> bool:
        assert isinstance(example, SpanQuestion)
        return answer_f1(example, first) > 0 if self.by_f1 else exact_match(example, first)

    def is_met(self, example: Example, first: str | None, answer: str | None) -> bool:
        assert isinstance(example, SpanQuestion)
        if self.by_exact_match and exact_match(example, first) and not exact_match(example, answer):
            return True
        return self.by_f1 and is_f1_drop(answer_f1(example, first), answer_f1(example, answer))


class LabelGoal(Goal):
    """An NLI model's right label becomes a wrong one."""

    name = "label"

    def applies(self, example: Example, first: str | None) -> bool:
        assert isinstance(example, Pair)
        return agrees(example.label or "", first)

    def is_met(self, example: Example, first: str | None, answer: str | None) -> bool:
        return not self.applies(example, answer)


ANSWER_GOALS = {
    goal.name: goal
    for goal in (AnswerGoal("either"), AnswerGoal("f1", by_exact_match=False), AnswerGoal("em", by_f1=False))
}


def belief(prediction: Prediction, other: Prediction) -> float:
    """The probability that `prediction` gives to the answer of `other`; for a span, to its first token."""
    if not prediction.guesses or not other.guesses:
        own = 1.0 if prediction.confidence is None else prediction.confidence
        return own if prediction.answer == other.answer else 0.0
    wanted = max(other.guesses, key=lambda guess: guess.log_probability)
    if wanted.start >= 0:
        scores = [guess.start_log_probability for guess in prediction.guesses if guess.start == wanted.start]
    else:
        scores = [guess.log_probability for guess in prediction.guesses if guess.answer == wanted.answer]
    return math.exp(max(scores, default=-math.inf))


def importance(before: Prediction, after: Prediction) -> float:
    """Lines 4 to 7 of RobustQA's Algorithm 1: what the answer loses, and what a new answer gains."""
    lost = belief(before, before) - belief(after, before)
    return lost if after.answer == before.answer else lost + belief(after, after) - belief(before, after)
