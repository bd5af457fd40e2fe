"""The one shape that everything above a model sees."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from logicforms.models.backend import Reply
from logicforms.models.model import Model
from logicforms.progress import Progress, no_progress
from logicforms.records import CONTRADICTION, ENTAILMENT, NEUTRAL, NOT_ENTAILMENT, Item, Prediction, gold_of
from logicforms.records import texts_of as texts_of

_JOINED_WITH_ENTAILMENT = {"not_neutral": CONTRADICTION, "not_contradiction": NEUTRAL}


class Predictor(ABC):
    """Takes examples and returns predictions. It never looks at an example's label."""

    model: Model
    settings: Mapping[str, object]
    """What decides the predictions besides the model. It goes into signatures."""
    limitation = ""
    """Why it cannot answer some items, to follow the model's name."""

    def can_answer(self, item: Item) -> bool:
        return True

    @abstractmethod
    def predict(self, examples: Sequence[Item], progress: Progress = no_progress) -> list[Prediction]: ...


def prediction_from(reply: Reply, answer: str | None, confidence: float | None = None) -> Prediction:
    """`answer` is what could be read from the reply. Without one, the status says why."""
    words = reply.error or (f"<think>{reply.reasoning}</think>{reply.text}" if reply.reasoning else reply.text)
    if answer is not None and reply.status in ("ok", "truncated"):
        return Prediction(answer, "ok", words, confidence, reply.input_truncated)
    return Prediction(None, "unparsed" if reply.status == "ok" else reply.status, words, None, reply.input_truncated)


def agrees(gold: str, answer: str | None) -> bool:
    """Where either side is two-way, `not_entailment` stands for both neutral and contradiction.

    A verbalizer's `not_neutral` and `not_contradiction` likewise stand for the two other labels.
    """
    if answer in _JOINED_WITH_ENTAILMENT:
        return gold in (ENTAILMENT, _JOINED_WITH_ENTAILMENT[answer])
    both = (gold, answer)
    return gold == answer or (NOT_ENTAILMENT in both and ENTAILMENT not in both and answer is not None)


def judged(example: Item, prediction: Prediction) -> dict[str, Any]:
    """The fields of an `Outcome` that follow from one labelled example and its prediction."""
    gold = gold_of(example)
    assert gold is not None
    return {
        "id": example.id,
        "gold": gold,
        "prediction": prediction.answer,
        "correct": None if prediction.status == "failed" else agrees(gold, prediction.answer),
        "answer_status": prediction.status,
        "reply": prediction.reply,
        "confidence": prediction.confidence,
        "input_truncated": prediction.input_truncated,
        "input": texts_of(example),
        "votes": [
            {"prediction": vote.answer, "answer_status": vote.status, "reply": vote.reply} for vote in prediction.votes
        ],
    }
