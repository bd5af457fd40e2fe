"""Predictions from encoders with a multiple-choice head."""

import math
from collections.abc import Sequence

from logicforms.errors import InputError
from logicforms.models.backend import Reply
from logicforms.models.model import Model
from logicforms.predictors.predictor import Predictor, prediction_from
from logicforms.progress import Progress, no_progress
from logicforms.records import LETTERS, Item, Prediction, Question, has_letters


class PickingPredictor(Predictor):
    limitation = "picks among options, and cannot label pairs"

    def __init__(self, model: Model) -> None:
        self.model = model
        self.settings = {}

    def can_answer(self, item: Item) -> bool:
        return isinstance(item, Question)

    def predict(self, examples: Sequence[Item], progress: Progress = no_progress) -> list[Prediction]:
        questions = [example for example in examples if isinstance(example, Question)]
        if len(questions) < len(examples):
            raise InputError(f"{self.model.name} {self.limitation}")
        replies = self.model.ask(((each.context, each.question, each.options) for each in questions), None, progress)
        return list(map(_picked, questions, replies))


def _picked(question: Question, reply: Reply) -> Prediction:
    if reply.status != "ok":
        return prediction_from(reply, None)
    best = max(reply.scores)
    answers = LETTERS if has_letters(question) else question.options
    confidence = round(1 / sum(math.exp(score - best) for score in reply.scores), 3)
    return prediction_from(reply, answers[reply.scores.index(best)], confidence)
