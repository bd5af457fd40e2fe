"""A Python callable as a model."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral
from typing import Any

from logicforms.errors import InputError
from logicforms.models.backend import Backend, Reply, as_one_text, split_reasoning
from logicforms.records import ENTAILMENT, NOT_ENTAILMENT


def name_of(function: Callable[..., Any]) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


class _Function(Backend):
    def __init__(self, function: Callable[..., Any], version: str | None) -> None:
        self._function = function
        qualified = getattr(function, "__qualname__", type(function).__qualname__)
        self.identity = {"model": f"python:{getattr(function, '__module__', '')}.{qualified}", "version": version}


class PairFunction(_Function):
    """`function(premise, hypothesis)` gives an answer; `function(pairs)` gives one for each pair of a list."""

    kind = "function"

    def __init__(self, function: Callable[..., Any], version: str | None) -> None:
        super().__init__(function, version)
        self._takes_batches = _takes_one_argument(function)
        if self._takes_batches:
            self.batch_size = 64

    def answer(self, payloads: Sequence[tuple[str, str]], settings: None) -> list[Reply]:
        if not self._takes_batches:
            return [_reply(self._function(*pair)) for pair in payloads]
        answers = self._function(list(payloads))
        if isinstance(answers, str | Mapping) or not hasattr(answers, "__len__") or len(answers) != len(payloads):
            raise InputError(
                f"{name_of(self._function)} takes one argument, so it gets a list of (premise, hypothesis) and must "
                "return a list as long; for a function from a prompt to a reply, use load_model(f, prompted=True)"
            )
        return [_reply(answer) for answer in answers]


class PromptFunction(_Function):
    """`function(prompt)` gives the text of a reply."""

    kind = "prompted function"

    def answer(self, payloads: Sequence[list[dict[str, str]]], settings: object) -> list[Reply]:
        parts = (split_reasoning(str(self._function(prompt) or "")) for prompt in map(as_one_text, payloads))
        return [Reply(text, reasoning=reasoning) for text, reasoning in parts]


def _takes_one_argument(function: Callable[..., Any]) -> bool:
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:
        return False
    positional = [each for each in parameters if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]
    return sum(each.default is each.empty for each in positional) == 1


def _reply(answer: Any) -> Reply:
    """From a name, a bool, a class number, scores in a list, scores by name, or a dict with a `label` or `answer`."""
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if isinstance(answer, Mapping) and isinstance(answer.get("answer"), str):
        return Reply(answer["answer"], scores=(float(answer["score"]),) if "score" in answer else ())
    if isinstance(answer, Mapping):
        return _reply(answer["label"] if "label" in answer else max(answer, key=answer.__getitem__, default=None))
    if isinstance(answer, bool):
        return Reply(ENTAILMENT if answer else NOT_ENTAILMENT)
    if isinstance(answer, list | tuple) and all(isinstance(score, int | float) for score in answer):
        is_usable = not any(map(math.isnan, answer))
        return Reply(scores=tuple(answer)) if is_usable else Reply(status="failed", error="a score is not a number")
    if answer is None or isinstance(answer, str | Integral):
        return Reply("" if answer is None else str(answer))
    raise InputError(f"the model returned {answer!r:.80}; expected a label, a bool, a class number or scores")
