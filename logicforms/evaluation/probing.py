"""Spends a budget of queries on many rules by successive halving: the rules that fail most get the most."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from logicforms.corpus.reading import ReadOptions
from logicforms.errors import InputError, ModelError
from logicforms.evaluation import inputs
from logicforms.evaluation.scores import Score, share
from logicforms.generators.binding import Unbindable
from logicforms.generators.generate import Seeds, as_dataset
from logicforms.generators.plan import Plan
from logicforms.generators.pool import Pool, build_pool
from logicforms.logic.rule import Rule
from logicforms.predictors.predictor import agrees
from logicforms.progress import Progress, staged
from logicforms.realizers.connectives import Wording
from logicforms.realizers.realizer import Realizer
from logicforms.records import Example, Prediction
from logicforms.seeding import stable_hash

_ROUND_SHARES = (0.5, 0.5, 1.0)
"""Of what is left of the budget."""
_FEWEST_QUERIES = 2
_SEEDS = 1_000


@dataclass
class Trial:
    rule: Rule
    untried: Iterator[Example]
    tried: list[tuple[Example, Prediction]] = field(default_factory=list)

    @property
    def score(self) -> Score:
        """A request that failed says nothing about the model."""
        answered = (each for each in self.tried if each[1].status != "failed")
        return share((example.id, not agrees(example.label, prediction.answer)) for example, prediction in answered)

    def smallest_failure(self) -> tuple[Example | None, str | None]:
        failures = [
            (example, prediction.answer)
            for example, prediction in self.tried
            if prediction.status != "failed" and not agrees(example.label, prediction.answer)
        ]
        return min(failures, key=lambda each: len(each[0].premise) + len(each[0].hypothesis), default=(None, None))


def probe(
    rules: Sequence[Rule],
    model: inputs.AnyModel,
    seeds: Seeds,
    budget: int,
    seed: int,
    realizer: Realizer,
    progress: Progress,
    options: Mapping[str, Any],
) -> list[Trial]:
    """Each round keeps the worse half. If the budget cannot cover every rule, it covers the first ones."""
    dataset = as_dataset(seeds)
    predictor = inputs.open_predictor(model, ReadOptions(), seed, options)
    pool = build_pool(dataset.seeds, realizer, seed, progress, limit=_SEEDS)
    trials = [Trial(rule, _examples(rule, pool)) for rule in rules]
    left, running = budget, trials[: max(1, budget // _FEWEST_QUERIES)]
    for number, portion in enumerate(_ROUND_SHARES, 1):
        each = max(_FEWEST_QUERIES, int(left * portion) // max(1, len(running)))
        asked = [(trial, example) for trial in running for example in islice(trial.untried, each)][:left]
        predictions = predictor.predict([example for _, example in asked], staged(progress, f"round {number}"))
        for (trial, example), prediction in zip(asked, predictions, strict=True):
            trial.tried.append((example, prediction))
        left -= len(asked)
        running = sorted(running, key=lambda trial: -trial.score.score)[: (len(running) + 1) // 2]
    if rules and left == budget:
        raise InputError(f"{dataset.origin}: no example could be made from these seeds")
    if rules and not any(trial.score.n for trial in trials):
        raise ModelError(f"every request failed; the first: {next(t for t in trials if t.tried).tried[0][1].reply}")
    return trials


def _examples(rule: Rule, pool: Pool) -> Iterator[Example]:
    """Distinct examples on unrelated sentences, each around another seed."""
    plan, start, seen = Plan(rule, Wording(), has_pairs=False), stable_hash(rule.show()), set()
    for step in range(len(pool.seeds)):
        try:
            example = plan.example(pool.seeds[(start + step) % len(pool.seeds)], pool, 0)
        except Unbindable:
            continue
        if example.id not in seen:
            seen.add(example.id)
            yield example
