"""`attack` with a recipe that searches: on SQuAD questions, or on NLI hypotheses."""

import time
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from logicforms.attacks.distances import words_of
from logicforms.attacks.edits import Example, asking_text, passage_of
from logicforms.attacks.engine import Engine, Result, Victim
from logicforms.attacks.goals import ANSWER_GOALS, Goal, LabelGoal
from logicforms.attacks.logic import NO_ANSWER
from logicforms.attacks.quality import measure_variants
from logicforms.attacks.recipe import Recipe
from logicforms.attacks.tools import Tools
from logicforms.attacks.vocabulary import QUESTION_WORDS
from logicforms.corpus.dataset import Dataset
from logicforms.corpus.reading import ReadOptions
from logicforms.errors import InputError
from logicforms.evaluation import inputs
from logicforms.evaluation.run import Run, heading
from logicforms.evaluation.search_summary import search_summary
from logicforms.predictors.answer_scores import answer_f1, exact_match
from logicforms.predictors.extracting import SpanPredictor, judged_span
from logicforms.predictors.predictor import judged
from logicforms.progress import Progress
from logicforms.records import AttackOutcome, Prediction, SpanQuestion, texts_of
from logicforms.seeding import stable_id


@dataclass(frozen=True, kw_only=True)
class SearchPlan:
    recipe: Recipe
    goal: Goal
    budget: int
    tools: Tools
    quality: bool
    limit: int | None
    seed: int


def choose_goal(goal: str | Goal | None, recipe: Recipe, dataset: Dataset) -> Goal:
    goal = goal or recipe.goal
    goals: dict[str, Goal] = {**ANSWER_GOALS} if dataset.span_questions else {LabelGoal.name: LabelGoal()}
    if isinstance(goal, Goal):
        return goal
    if goal is not None and goal.lower() not in goals:
        raise InputError(f"--goal {goal} is unknown; for this data there is {', '.join(goals)}")
    return goals[goal.lower()] if goal else next(iter(goals.values()))


def search_attack(
    dataset: Dataset, model: Any, plan: SearchPlan, reading: ReadOptions, progress: Progress, options: Mapping[str, Any]
) -> tuple[Run, list[Result]]:
    victim, settings = _victim(dataset, model, plan.seed, reading, options)
    usage = copy(victim.model.usage)
    everything: Sequence[Example] = dataset.span_questions or dataset.pairs
    engine = Engine(victim, plan.recipe, plan.goal, plan.tools, plan.budget, plan.seed)
    started = time.perf_counter()
    results = engine.run(inputs.sample(everything, plan.limit, plan.seed), progress)
    searched = time.perf_counter()

    texts = [(_changed_text(each.example, plan.recipe), each.success.text) for each in results if each.success]
    measures = iter(measure_variants(texts, plan.tools if plan.quality and find_spec("torch") else None, progress))
    outcomes = [_outcome(result, plan.recipe.name, next(measures) if result.success else {}) for result in results]
    inputs.refuse_unanswered(outcomes)
    seconds = {
        "victim": engine.victim_seconds,
        "attacker": searched - started - engine.victim_seconds,
        "measuring": time.perf_counter() - searched,
    }
    settings |= inputs.data_settings([dataset], reading)
    settings |= {"recipe": plan.recipe.name, "goal": plan.goal.name, "budget": plan.budget, **plan.tools.used}
    summary = {
        **heading("attack", settings | {"limit": plan.limit, "seed": plan.seed}),
        "model": victim.model.name,
        **search_summary(outcomes),
        "seconds": {name: round(spent, 2) for name, spent in seconds.items()},
        "skipped": dict(dataset.skipped),
        "usage": victim.model.usage.since(usage),
    }
    return Run(summary, outcomes), results


def _victim(
    dataset: Dataset, model: Any, seed: int, reading: ReadOptions, options: Mapping[str, Any]
) -> tuple[Victim, dict[str, object]]:
    if dataset.span_questions:
        reader = SpanPredictor(model, **options)
        return reader, {"model": reader.model.name, **reader.model.identity}
    predictor = inputs.open_predictor(model, reading, seed, options)
    return predictor, inputs.model_settings(predictor)


def _changed_text(example: Example, recipe: Recipe) -> str:
    return passage_of(example) if recipe.changes_context else asking_text(example)


def _outcome(result: Result, recipe: str, measures: dict[str, float]) -> AttackOutcome:
    example, last = result.example, result.variant or result.example
    after = result.success.prediction if result.success else result.before
    traits: dict[str, str] = {}
    if isinstance(last, SpanQuestion):
        fields = judged_span(last, after)
        for when, answer in (("before", result.before.answer), ("after", after.answer)):
            measures[f"exact_match_{when}"] = float(exact_match(last, answer))
            measures[f"f1_{when}"] = round(answer_f1(last, answer), 6)
        asking = (word for word in words_of(asking_text(example)) if word in QUESTION_WORDS)
        traits["question word"] = next(asking, "none")
    else:
        fields = judged(last, after)
        traits["label"] = fields["gold"]
    variant = None
    if result.success:
        variant = _described(last, after) | {"edits": ", ".join(edit.kind for edit in result.success.edits)}
    fields["correct"] = None if result.reason else not result.success
    if result.reason == NO_ANSWER:
        fields["answer_status"] = "failed"
    return AttackOutcome(
        **fields,
        group=recipe,
        source_id=stable_id(passage_of(example)),
        status="skipped" if result.reason else "succeeded" if result.success else "failed",
        reason=result.reason,
        queries=result.queries,
        original=_described(example, result.before),
        variant=variant,
        measures=measures,
        traits=traits,
    )


def _described(example: Example, prediction: Prediction) -> dict[str, str]:
    label = {} if isinstance(example, SpanQuestion) else {"label": example.label or ""}
    return {"id": example.id, **texts_of(example), **label, "prediction": prediction.answer or ""}
