"""Answers to SQuAD questions, from an extractive model or a Python function."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from inspect import signature
from typing import Any

from logicforms.arguments import refuse_unused
from logicforms.errors import InputError
from logicforms.models.backend import Reply
from logicforms.models.loading import ModelSource, load_model
from logicforms.models.model import Model
from logicforms.predictors.answer_scores import answer_f1, exact_match
from logicforms.predictors.choosing import open_model
from logicforms.predictors.predictor import prediction_from
from logicforms.progress import Progress, no_progress
from logicforms.records import Guess, Prediction, SpanQuestion, texts_of

# The command line passes every option for prompts and labels. Those not given are empty, or have these values.
_UNSET: Mapping[str, object] = {"votes": 1, "shuffle": True}


class SpanPredictor:
    """It never looks at the gold answers. The empty answer means that the context holds none."""

    def __init__(self, model: ModelSource | Model, **options: Any) -> None:
        others = [name for name in options if name not in signature(load_model).parameters]
        given = {name: (options.pop(name) or None) != _UNSET.get(name) for name in others}
        refuse_unused("extractive question answering", **given)
        self.model = open_model(model, options)
        if self.model.kind not in ("extractive", "function"):
            raise InputError(
                f"SQuAD data needs an extractive model, and {self.model.name} is not one; "
                "try distilbert/distilbert-base-cased-distilled-squad"
            )

    def predict(self, examples: Sequence[SpanQuestion], progress: Progress = no_progress) -> list[Prediction]:
        replies = self.model.ask(((each.question, each.context) for each in examples), None, progress)
        read = _from_spans if self.model.kind == "extractive" else _from_function
        return [read(example, reply) for example, reply in zip(examples, replies, strict=True)]


def _from_spans(question: SpanQuestion, reply: Reply) -> Prediction:
    rows = [reply.scores[index : index + 4] for index in range(0, len(reply.scores), 4)]
    guesses = [
        Guess(question.context[int(start) : int(end)], opening + closing, int(start) if end else -1, opening)
        for start, end, opening, closing in rows
        if end or question.may_abstain
    ]
    guesses.sort(key=lambda guess: -guess.log_probability)
    if not guesses:
        return prediction_from(reply, None)
    confidence = round(math.exp(guesses[0].log_probability), 3)
    return replace(prediction_from(reply, guesses[0].answer, confidence), guesses=tuple(guesses))


def _from_function(question: SpanQuestion, reply: Reply) -> Prediction:
    confidence = reply.scores[0] if len(reply.scores) == 1 else None
    return prediction_from(reply, reply.text, confidence)


def judged_span(question: SpanQuestion, prediction: Prediction) -> dict[str, Any]:
    """The fields of an `Outcome`. Its `gold` is the gold answer that is closest to the prediction."""

    def closeness(index: int) -> tuple[bool, float]:
        alone = replace(question, answers=question.answers[index : index + 1])
        return exact_match(alone, prediction.answer), answer_f1(alone, prediction.answer)

    closest = max(range(len(question.answers)), key=closeness, default=None)
    return {
        "id": question.id,
        "gold": "" if closest is None else question.answers[closest].text,
        "prediction": prediction.answer,
        "correct": None if prediction.status == "failed" else exact_match(question, prediction.answer),
        "f1": round(answer_f1(question, prediction.answer), 6),
        "answer_status": prediction.status,
        "reply": prediction.reply,
        "confidence": prediction.confidence,
        "input_truncated": prediction.input_truncated,
        "input": texts_of(question),
    }
