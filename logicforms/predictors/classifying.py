"""Predictions from classifier heads and Python functions. Labels are matched by name, never by number."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from logicforms.corpus.labels import label_key, label_meanings
from logicforms.errors import InputError
from logicforms.models.backend import Reply
from logicforms.models.model import Model
from logicforms.predictors.predictor import Predictor, prediction_from
from logicforms.progress import Progress, no_progress
from logicforms.records import ENTAILMENT, Guess, Item, Prediction, Question, has_letters

_SPELLINGS = label_meanings(keys=(), given={}, class_names=())
_CLASS_NUMBER = re.compile(r"(?:LABEL_)?(-?\d{1,9})")
_TRUE_OR_FALSE = re.compile(r"true or false[:?] (?:this statement follows from the context\. )?", re.I)
_REMEDY = "name its outputs in order, as in --labels entailment,neutral,contradiction"


class ClassifyingPredictor(Predictor):
    limitation = "labels pairs, and cannot answer multiple-choice questions"

    def __init__(self, model: Model, labels: str | Sequence[str] | None = None) -> None:
        self.model = model
        self.labels = output_labels(model, labels.split(",") if isinstance(labels, str) else labels)
        self.settings = {"labels": self.labels}

    def can_answer(self, item: Item) -> bool:
        return not has_letters(item)

    def predict(self, examples: Sequence[Item], progress: Progress = no_progress) -> list[Prediction]:
        if not all(map(self.can_answer, examples)):
            raise InputError(f"{self.model.name} {self.limitation}")
        replies = self.model.classify(map(as_pair, examples), progress)
        labels = (self._from_scores(reply) if reply.scores else self._from_text(reply) for reply in replies)
        return [
            replace(label, answer=str(label.answer == ENTAILMENT).lower())
            if isinstance(example, Question) and label.answer
            else label
            for example, label in zip(examples, labels, strict=True)
        ]

    def _from_scores(self, reply: Reply) -> Prediction:
        if len(reply.scores) != len(self.labels):
            raise InputError(f"{self.model.name} gives {len(reply.scores)} scores; {_REMEDY}")
        best = max(reply.scores)
        # A function's scores may be logits or probabilities.
        confidence = None
        if self.model.kind == "classifier":
            confidence = round(1 / sum(math.exp(score - best) for score in reply.scores), 3)
        guesses = tuple(map(Guess, self.labels, _log_probabilities(reply.scores)))
        return replace(prediction_from(reply, self.labels[reply.scores.index(best)], confidence), guesses=guesses)

    def _from_text(self, reply: Reply) -> Prediction:
        number = _CLASS_NUMBER.fullmatch(reply.text)
        if not number:
            return prediction_from(reply, _SPELLINGS.get(label_key(reply.text)))
        if not 0 <= int(number[1]) < len(self.labels):
            raise InputError(f"{self.model.name} answers {reply.text}; {_REMEDY}")
        return prediction_from(reply, self.labels[int(number[1])])


def _log_probabilities(scores: Sequence[float]) -> list[float]:
    if min(scores) >= 0 and math.isclose(sum(scores), 1, abs_tol=1e-3):
        return [math.log(max(score, 1e-12)) for score in scores]
    best = max(scores)
    total = best + math.log(sum(math.exp(score - best) for score in scores))
    return [score - total for score in scores]


def as_pair(item: Item) -> tuple[str, str]:
    """A true/false question is true if its context entails its statement."""
    if not isinstance(item, Question):
        return item.premise, item.hypothesis
    lead = _TRUE_OR_FALSE.match(item.question)
    return item.context, item.question[lead.end() if lead else 0 :]


def output_labels(model: Model, given: Sequence[str] | None) -> tuple[str, ...]:
    own = model.backend.labels
    if given and own and len(given) != len(own):
        raise InputError(f"--labels has {len(given)} names, but {model.name} has {len(own)} outputs")
    names = given or own
    labels = tuple(filter(None, (_SPELLINGS.get(label_key(name)) for name in names)))
    if names and not (len(set(labels)) == len(names) > 1 and ENTAILMENT in labels):
        if given:
            raise InputError(
                f"--labels {','.join(given)}: expected entailment and one or more of neutral, contradiction "
                "and not_entailment, each once"
            )
        raise InputError(f"{model.name} calls its outputs {', '.join(own)}; if it is an NLI model, {_REMEDY}")
    return labels
