"""The variants and controls of a logic attack. They depend on the data and the seed, never on the model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from logicforms.corpus.seeds import bundled_seeds
from logicforms.errors import InputError
from logicforms.generators.generate import generate
from logicforms.generators.presets import PRESETS
from logicforms.logic.rule import Rule
from logicforms.records import ENTAILMENT, Example, Pair
from logicforms.seeding import stable_hash, stable_id

_CONTROLS = "logicattack-controls"
# The fewest pairs that partners are drawn from. A small sample of a large file need not parse it all.
_ATTACK_POOL = 2000
_CONTROL_POOL = 500
_FEW = 10


@dataclass(frozen=True, slots=True)
class Variants:
    originals: list[Pair]
    attacks: list[Example]
    controls: list[Example]
    skipped: Counter[str]
    manifest: dict[str, Any]


def make_variants(
    pairs: Sequence[Pair], rules: Sequence[Rule], *, limit: int | None, controls: int, seed: int, **options: Any
) -> Variants:
    """Attacks on up to `limit` usable entailed pairs, and controls around up to `controls` of those."""
    skipped: Counter[str] = Counter()
    entailed = _distinct_entailed(pairs, skipped)
    seeds = _shuffled(entailed, seed)

    # Which pairs are usable shows only in the attempt, so the sample grows until it holds enough.
    tried = 3 * limit + 20 if limit else len(seeds)
    while True:
        pool, only = seeds[: max(tried, _ATTACK_POOL)], {pair.id for pair in seeds[:tried]}
        corpus = generate(pool, rules, preset="logicattack", seed=seed, only=only, **options)
        attacks = list(corpus)
        usable = {example.seed_id for example in attacks}
        if tried >= len(seeds) or len(usable) >= (limit or 0):
            break
        tried *= 3
    if not usable:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in corpus.skipped.items())
        raise InputError(f"no rule can be applied to any entailed pair ({reasons})")

    places = [place for place, pair in enumerate(seeds) if pair.id in usable][:limit]
    drawn = places[-1] + 1 if len(places) == limit else len(seeds)
    skipped["entailed pairs that cannot be put into logic safely"] = drawn - len(places)
    chosen = {seeds[place].id for place in places}
    attacks = [example for example in attacks if example.seed_id in chosen]
    skipped["variants whose rule does not suit their pair"] = len(chosen) * len(rules) - len(attacks)
    return Variants(
        originals=[pair for pair in entailed if pair.id in chosen],
        attacks=attacks,
        controls=_controls(seeds, places[:controls], controls, seed, options),
        skipped=+skipped,
        manifest=corpus.manifest(),
    )


def _controls(seeds: list[Pair], places: list[int], size: int, seed: int, options: dict[str, Any]) -> list[Example]:
    """A rule for which the data has too few unrelated sentences takes the bundled seeds."""
    rules = PRESETS[_CONTROLS].rules
    pool, only = seeds[: max(places[-1] + 1, _CONTROL_POOL)], {seeds[place].id for place in places}
    controls = list(generate(pool, preset=_CONTROLS, seed=seed, only=only, **options))
    made = {control.rule for control in controls}
    if missing := [rule for rule in rules if rule.title not in made]:
        only = {pair.id for pair in _shuffled(bundled_seeds().pairs, seed)[: min(size, _FEW)]}
        controls += generate(None, missing, preset=_CONTROLS, seed=seed, only=only, **options)
    order = {rule.title: place for place, rule in enumerate(rules)}
    return sorted(controls, key=lambda control: order[control.rule])


def _shuffled(pairs: Sequence[Pair], seed: int) -> list[Pair]:
    return sorted(pairs, key=lambda pair: stable_hash(seed, "sample", pair.id))


def _distinct_entailed(pairs: Sequence[Pair], skipped: Counter[str]) -> list[Pair]:
    """Variants find their original by its id, and real files (MultiNLI among them) repeat ids."""
    entailed = [pair for pair in pairs if pair.label == ENTAILMENT]
    if not entailed:
        raise InputError("a logic attack starts from pairs labelled entailment, and the data has none")
    distinct = {(pair.premise, pair.hypothesis): pair for pair in reversed(entailed)}
    skipped["repeated pairs"] = len(entailed) - len(distinct)
    uses = Counter(pair.id for pair in distinct.values())
    return [
        pair if uses[pair.id] == 1 else replace(pair, id=f"{pair.id}-{stable_id(*texts)}")
        for texts, pair in reversed(distinct.items())
    ]
