"""Runs many searches in step, so that the candidates of all of them share the batches of every model."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Protocol

from logicforms.attacks.edits import PROBE, Edits, Example, Target, applied, are_compatible, asking_text, tokenized
from logicforms.attacks.goals import Goal
from logicforms.attacks.logic import ALREADY_WRONG, NO_ANSWER
from logicforms.attacks.recipe import Attempt, Recipe, Steps, Trial, Variant
from logicforms.attacks.tools import Tools
from logicforms.errors import InputError
from logicforms.models.model import Model
from logicforms.progress import Progress, no_progress, staged
from logicforms.records import Prediction, SpanQuestion
from logicforms.seeding import stable_hash

LONGEST = 1000
"""The most characters in a question or hypothesis that is attacked."""
TOO_LONG = f"the text is longer than {LONGEST:,} characters"

_AT_ONCE = 256
# A search that only repeats itself, or proposes only what is rejected, spends no budget and would never end.
_IDLE_STEPS = 1000


class Victim(Protocol):
    model: Model

    def predict(self, examples: Sequence[Any], progress: Progress = ...) -> list[Prediction]: ...


@dataclass(frozen=True, slots=True)
class Result:
    example: Example
    before: Prediction
    queries: int = 1
    success: Trial | None = None
    variant: Example | None = None
    reason: str = ""
    """Why it was not attacked, or why its failure cannot be trusted."""


@dataclass(slots=True)
class _Running:
    attempt: Attempt
    steps: Steps
    seen: dict[str, Trial]
    scores: dict[str, float] = field(default_factory=dict)
    """What the constraints made of each text."""
    reply: list[Trial | None] | None = None
    success: Trial | None = None
    idle: int = 0
    lost_a_reply: bool = False


class Engine:
    def __init__(self, victim: Victim, recipe: Recipe, goal: Goal, tools: Tools, budget: int, seed: int) -> None:
        self._victim, self._recipe, self._goal, self._tools = victim, recipe, goal, tools
        self._budget, self._seed = budget, seed
        self.victim_seconds = 0.0

    def run(self, examples: Sequence[Example], progress: Progress = no_progress) -> list[Result]:
        firsts = self._predict(examples, staged(progress, "originals"))
        results = [
            Result(each, first, reason=self._obstacle(each, first))
            for each, first in zip(examples, firsts, strict=True)
        ]
        chosen = [index for index, result in enumerate(results) if not result.reason]
        waiting = self._started(results, chosen)
        running: dict[int, _Running] = {}
        done = 0
        while running := running | dict(islice(waiting, _AT_ONCE - len(running))):
            progress("attacks", done, len(chosen))
            for index in self._step(running):
                results[index] = self._finished(results[index], running.pop(index))
                done += 1
        progress("attacks", done, len(chosen))
        return results

    def _obstacle(self, example: Example, first: Prediction) -> str:
        if first.status == "failed":
            return NO_ANSWER
        if not self._goal.applies(example, first.answer):
            return ALREADY_WRONG
        return TOO_LONG if len(asking_text(example)) > LONGEST else ""

    def _started(self, results: Sequence[Result], chosen: Sequence[int]) -> Iterator[tuple[int, _Running]]:
        for start in range(0, len(chosen), _AT_ONCE):
            indices = chosen[start : start + _AT_ONCE]
            targets = self._targets([results[index] for index in indices])
            found = [source(targets, self._tools) for source in self._recipe.edits]
            for index, target, *lists in zip(indices, targets, *found, strict=True):
                pressure = self._goal.pressure(target.example, target.prediction.answer, target.prediction)
                original = Trial((), self._text(target), target.prediction, pressure)
                edits = list(dict.fromkeys(edit for own in lists for edit in own))
                attempt = Attempt(target, edits, original, self._budget)
                yield index, _Running(attempt, self._recipe.search(attempt), {original.text: original})

    def _targets(self, results: Sequence[Result]) -> list[Target]:
        texts = [asking_text(result.example) for result in results]
        return [
            Target(result.example, text, tokens, result.before, stable_hash(self._seed, result.example.id, text))
            for result, text, tokens in zip(results, texts, tokenized(texts, self._tools.spacy_model), strict=True)
        ]

    def _step(self, running: dict[int, _Running]) -> list[int]:
        """One step of every search. Returns those that have ended."""
        proposed = [(run, step) for run in running.values() if (step := self._next(run)) is not None]
        self._screen(proposed)
        asked = [(run, variant) for run, step in proposed for variant in self._affordable(run, step)]
        predictions = self._predict([self._example(variant.target, variant.text) for _, variant in asked])
        for (run, variant), prediction in zip(asked, predictions, strict=True):
            self._record(run, variant, prediction)
        for run, step in proposed:
            run.reply = [self._trial(run, variant) for variant in step]
            wins = [trial for trial in run.reply if trial and self._is_success(run.attempt.target, trial)]
            run.success = max(wins, key=lambda trial: run.scores[trial.text], default=None)
        going = {id(run) for run, _ in proposed if not run.success and run.idle < _IDLE_STEPS}
        return [index for index, run in running.items() if id(run) not in going]

    def _next(self, run: _Running) -> list[Variant | None] | None:
        if run.attempt.left <= 0:
            return None
        try:
            step = next(run.steps) if run.reply is None else run.steps.send(run.reply)
        except StopIteration:
            return None
        run.idle += 1
        target = run.attempt.target
        return [
            Variant(target, tuple(edits), applied(self._text(target), edits)) if are_compatible(edits) else None
            for edits in step
        ]

    def _screen(self, proposed: Sequence[tuple[_Running, Sequence[Variant | None]]]) -> None:
        """A constraint sees only the variants that passed those before it."""
        fresh = []
        for run, step in proposed:
            for variant in step:
                if variant and not _is_probe(variant.edits) and variant.text not in run.scores:
                    run.scores[variant.text] = float(bool(variant.text.strip()))
                    fresh.append((run, variant))
        for constraint in self._recipe.constraints:
            if fresh := [(run, variant) for run, variant in fresh if run.scores[variant.text] > 0]:
                scores = constraint([variant for _, variant in fresh], self._tools)
                for (run, variant), score in zip(fresh, scores, strict=True):
                    run.scores[variant.text] *= score

    def _affordable(self, run: _Running, step: Sequence[Variant | None]) -> list[Variant]:
        new = {each.text: each for each in step if each and _is_allowed(run, each) and each.text not in run.seen}
        return list(new.values())[: run.attempt.left]

    def _record(self, run: _Running, variant: Variant, prediction: Prediction) -> None:
        run.attempt.queries += 1
        run.idle = 0
        if prediction.status == "failed":
            run.lost_a_reply = True
            return
        pressure = self._goal.pressure(variant.target.example, variant.target.prediction.answer, prediction)
        run.seen[variant.text] = Trial(variant.edits, variant.text, prediction, pressure)

    def _trial(self, run: _Running, variant: Variant | None) -> Trial | None:
        if variant is None or not _is_allowed(run, variant) or variant.text not in run.seen:
            return None
        return replace(run.seen[variant.text], edits=variant.edits)

    def _is_success(self, target: Target, trial: Trial) -> bool:
        is_met = self._goal.is_met(target.example, target.prediction.answer, trial.prediction.answer)
        return is_met and not _is_probe(trial.edits)

    def _finished(self, result: Result, run: _Running) -> Result:
        run.steps.close()
        variant = self._example(run.attempt.target, run.success.text) if run.success else None
        reason = NO_ANSWER if run.lost_a_reply and not run.success else ""
        return replace(result, queries=run.attempt.queries, success=run.success, variant=variant, reason=reason)

    def _text(self, target: Target) -> str:
        return target.passage if self._recipe.changes_context else target.text

    def _example(self, target: Target, text: str) -> Example:
        example = target.example
        if not self._recipe.changes_context:
            return (
                replace(example, question=text)
                if isinstance(example, SpanQuestion)
                else replace(example, hypothesis=text)
            )
        if not text.startswith(target.passage):
            raise InputError(f"the recipe {self._recipe.name} may only add to the end of a context")
        return replace(example, context=text) if isinstance(example, SpanQuestion) else replace(example, premise=text)

    def _predict(self, examples: Sequence[Example], progress: Progress = no_progress) -> list[Prediction]:
        started = time.perf_counter()
        predictions = self._victim.predict(examples, progress) if examples else []
        self.victim_seconds += time.perf_counter() - started
        return predictions


def _is_probe(edits: Edits) -> bool:
    return any(edit.kind == PROBE for edit in edits)


def _is_allowed(run: _Running, variant: Variant) -> bool:
    return _is_probe(variant.edits) or run.scores[variant.text] > 0
