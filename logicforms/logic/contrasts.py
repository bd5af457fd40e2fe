"""Contrast sets: a rule, and its nearest twins under the other two labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from random import Random

from logicforms.logic.columns import MAX_COLUMN_ATOMS, Columns, relation
from logicforms.logic.edits import ADD, DROP, FLIP, REPLACE, REVERSE, SWAP, formula_edits, premise_edits
from logicforms.logic.forms import denial, fresh_atoms, is_flat, put_literals
from logicforms.logic.formula import Atom, Connective, Formula, Not, atom_names, operands_of
from logicforms.logic.intuition import negates_a_conditional, reader_agrees
from logicforms.logic.rule import Rule
from logicforms.logic.validity import entails, idle_premises, judge
from logicforms.records import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL

Background = tuple[Formula, ...]
"""What may or may not be true of the sentences. A twin must have the same verdict either way."""

# Flips and reversals leave the words as they were, so they are preferred: nothing but logic tells such twins apart.
_COSTS = {FLIP: 1, REVERSE: 1, SWAP: 2, DROP: 4, ADD: 5}
_ODDS = {FLIP: 1.0, REVERSE: 2.0, SWAP: 0.08, DROP: 0.06}
_MOST_COST = 8
_MOST_VARIANTS = 200
_MOST_CANDIDATES = 100_000
_MOST_KEPT = 12


@dataclass(frozen=True, slots=True)
class Twin:
    rule: Rule
    """Its turnstile is true."""
    label: str
    edits: tuple[str, ...] = ()
    proof: tuple[Rule, ...] = ()
    """Named steps that end in the conclusion, or in its denial. Empty for a neutral twin."""
    distractors: int = 0


def twin_of(rule: Rule, edits: tuple[str, ...] = ()) -> Twin:
    label = judge(rule).verdict
    return Twin(replace(rule, claims_valid=label == ENTAILMENT), label, edits)


def contrast_set(rule: Rule, chance: Random, background: Background = ()) -> list[Twin] | None:
    """The rule and two twins that share its conclusion, in the order of `LABELS`; None if logic has none."""
    base = twin_of(rule)
    twins = {base.label: base}
    for label in (ENTAILMENT, CONTRADICTION):
        if label not in twins:
            nearest = _nearest(rule, label, background)
            if not nearest:
                return None
            twins[label] = chance.choice(nearest)
    if NEUTRAL not in twins:
        # From either parent, so that its premises look like those of the other two labels.
        parents = chance.sample(list(twins.values()), 2)
        neutral = next(filter(None, (neutral_twin(parent, chance, background) for parent in parents)), None)
        if neutral is None and not (nearest := _nearest(rule, NEUTRAL, background)):
            return None
        twins[NEUTRAL] = neutral or chance.choice(nearest)
    return [twins[label] for label in LABELS]


def conclusion_set(rule: Rule, chance: Random, background: Background = ()) -> list[Twin] | None:
    """The rule and two twins that share its premises, for a conclusion that cannot take all three labels."""
    base = twin_of(rule)
    twins = {base.label: base}
    variants = [(conclusion, edits) for conclusion, edits in _variants(rule.conclusion).items() if edits]
    chance.shuffle(variants)
    variants.sort(key=lambda variant: len(variant[1]))
    stranger = {atom_names(rule.conclusion)[-1]: next(fresh_atoms(rule.atoms))}
    for conclusion, edits in [*variants, (put_literals(rule.conclusion, stranger), (REPLACE,))]:
        twin = twin_of(replace(rule, conclusion=conclusion), edits)
        if twin.label not in twins and is_sound(twin.rule, background) and not idle_premises(twin.rule):
            twins[twin.label] = twin
        if len(twins) == len(LABELS):
            return [twins[label] for label in LABELS]
    return None


def neutral_twin(parent: Twin, chance: Random, background: Background = ()) -> Twin | None:
    """One edit that leaves the conclusion open."""
    candidates = sorted(premise_edits(parent.rule), key=lambda each: chance.expovariate(_ODDS[each[0]]))
    for edit, rule in candidates[:_MOST_VARIANTS]:
        if is_like(rule, parent.rule) and judge(rule).verdict == NEUTRAL and is_sound(rule, background):
            return twin_of(rule, (*parent.edits, edit))
    return None


def mirrored(twins: Sequence[Twin], background: Background = ()) -> list[Twin] | None:
    """The same premises with the conclusion denied, so that entailment and contradiction trade places."""
    if not is_flat(twins[0].rule.conclusion) or negates_a_conditional(twins[0].rule.conclusion):
        return None
    conclusion = denial(twins[0].rule.conclusion)
    turned = [
        twin_of(replace(twin.rule, conclusion=conclusion), (*twin.edits, "deny the conclusion")) for twin in twins
    ]
    return turned[::-1] if all(is_sound(twin.rule, background) for twin in turned) else None


def is_sound(rule: Rule, background: Background = ()) -> bool:
    """Whether a reader would give the solver's verdict, whether or not the background holds."""
    verdict = judge(rule).verdict
    if verdict not in LABELS or rule.conclusion in rule.premises or not reader_agrees(rule):
        return False
    if not background:
        return True
    informed = replace(rule, given=rule.given + background)
    return (
        judge(informed).verdict == verdict
        and reader_agrees(informed)
        and not any(_is_absurd(premise, background) for premise in rule.premises)
    )


def _is_absurd(premise: Formula, background: Background) -> bool:
    """ "If a dog runs, then no animal moves." """
    sides = operands_of(premise, Connective.IMPLIES)
    return bool(sides) and entails((*background, sides[0]), Not(sides[1]))


def is_like(rule: Rule, base: Rule) -> bool:
    """It has the same sentences, and says nothing twice."""
    return set(rule.atoms) == set(base.atoms) and 0 < len(set(rule.premises)) == len(rule.premises)


@lru_cache(maxsize=4096)
def _nearest(rule: Rule, label: str, background: Background) -> tuple[Twin, ...]:
    """The sound twins with this label that take the cheapest edits to the premises."""
    atoms = atom_names(*map(Atom, rule.atoms), *background)
    if len(atoms) > MAX_COLUMN_ATOMS:
        return ()
    columns = Columns(atoms)
    conclusion, known = columns.of(rule.conclusion), columns.of_all(background)
    literals = [literal for name in rule.atoms for literal in (Atom(name), Not(Atom(name)))]
    places: list[dict[Formula | None, tuple[str, ...]]] = [
        *({**_variants(premise), None: (DROP,)} for premise in rule.premises),
        {None: (), **dict.fromkeys(literals, (ADD,))},
    ]
    options = [
        [(_cost(edits), columns.of_all([each] if each else []), each, edits) for each, edits in place.items()]
        for place in places
    ]
    for cost in range(1, _MOST_COST + 1):
        found = []
        for rows, chosen in islice(_choices(options, cost, columns.of_all(rule.given)), _MOST_CANDIDATES):
            if relation(rows, conclusion) == label == relation(rows & known, conclusion):
                twin = replace(rule, premises=tuple(option[2] for option in chosen if option[2]))
                if is_like(twin, rule) and not idle_premises(twin) and is_sound(twin, background):
                    found.append(twin_of(twin, tuple(edit for option in chosen for edit in option[3])))
                    if len(found) == _MOST_KEPT:
                        break
        if found:
            return tuple(found)
    return ()


_Option = tuple[int, int, Formula | None, tuple[str, ...]]


def _choices(options: Sequence[Sequence[_Option]], cost: int, rows: int) -> Iterator[tuple[int, tuple[_Option, ...]]]:
    """One option for each place, at exactly this cost in all, with the rows that they leave."""
    for option in options[0]:
        if len(options) == 1:
            if option[0] == cost:
                yield rows & option[1], (option,)
        elif option[0] <= cost:
            for left, rest in _choices(options[1:], cost - option[0], rows & option[1]):
                yield left, (option, *rest)


def _cost(edits: Sequence[str]) -> int:
    return sum(map(_COSTS.__getitem__, edits))


@lru_cache(maxsize=4096)
def _variants(formula: Formula) -> dict[Formula, tuple[str, ...]]:
    """The formulas a few edits away, itself first, each with the edits that lead there."""
    found: dict[Formula, tuple[str, ...]] = {formula: ()}
    pending = [formula]
    for current in pending:
        for edit, changed in formula_edits(current):
            if changed not in found and len(found) < _MOST_VARIANTS and len(found[current]) < 4:
                found[changed] = (*found[current], edit)
                pending.append(changed)
    return found
