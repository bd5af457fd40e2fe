"""The one shape that everything above a model sees."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from logicforms.models.backend import Reply
from logicforms.models.model import Model
from logicforms.progress import Progress, no_progress
from logicforms.records import ENTAILMENT, NOT_ENTAILMENT, Pair, Prediction


class Predictor(ABC):
    """Takes examples and returns predictions. It never looks at an example's label."""

    model: Model
    settings: Mapping[str, object]
    """What decides the predictions besides the model. It goes into signatures."""

    @abstractmethod
    def predict(self, examples: Sequence[Pair], progress: Progress = no_progress) -> list[Prediction]: ...


def prediction_from(reply: Reply, answer: str | None, confidence: float | None = None) -> Prediction:
    """`answer` is what could be read from the reply. Without one, the status says why."""
    words = reply.error or (f"<think>{reply.reasoning}</think>{reply.text}" if reply.reasoning else reply.text)
    if answer is not None and reply.status in ("ok", "truncated"):
        return Prediction(answer, "ok", words, confidence, reply.input_truncated)
    return Prediction(None, "unparsed" if reply.status == "ok" else reply.status, words, None, reply.input_truncated)


def agrees(gold: str, answer: str | None) -> bool:
    """Where either side is two-way, `not_entailment` stands for both neutral and contradiction."""
    both = (gold, answer)
    return gold == answer or (NOT_ENTAILMENT in both and ENTAILMENT not in both and answer is not None)


def judged(example: Pair, prediction: Prediction) -> dict[str, Any]:
    """The fields of an `Outcome` that follow from one labelled example and its prediction."""
    assert example.label is not None
    return {
        "id": example.id,
        "gold": example.label,
        "prediction": prediction.answer,
        "correct": None if prediction.status == "failed" else agrees(example.label, prediction.answer),
        "answer_status": prediction.status,
        "reply": prediction.reply,
        "confidence": prediction.confidence,
        "input_truncated": prediction.input_truncated,
        "input": texts_of(example),
    }


def texts_of(example: Pair) -> dict[str, str]:
    return {"premise": example.premise, "hypothesis": example.hypothesis}
