"""Premises that look as if they mattered."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import cycle, islice
from operator import or_
from random import Random

from logicforms.logic.contrasts import Twin, is_like
from logicforms.logic.forms import fresh_atoms, map_literals
from logicforms.logic.formula import (
    Atom,
    Compound,
    Connective,
    Formula,
    Not,
    atom_names,
    implies,
    is_true,
    operands_of,
    opposite,
    subformulas,
)

_FORMS = ("if new", "if new", "if new", "then new", "then new", "or", "not both")
_UNRELATED_SHARE = 0.25
_FACT_SHARE = 0.5
_MOST_SLOTS = 8
_TRIES = 200
_SLOT = Atom("_")


def with_distractors(twins: Sequence[Twin], count: int, chance: Random, *, exactly: bool) -> list[Twin]:
    """The twins with `count` idle premises each; or, unless `exactly`, as many more as make them look alike.

    Where an edit changed a connective or the number of premises, each twin gets idle premises of the forms that only
    the others have. Counting words then cannot tell which twin is which.
    """
    lacking = _lacking(twins)
    most = max(map(len, lacking))
    if most and count and (not exactly or min(map(len, lacking)) == most < count):
        shared, harmless = _near_misses(twins, count - most if exactly else count, chance)
        weighted = _counterweighted(shared, lacking, [harmless, *_unused_atoms(shared)], chance)
        if all(is_like(twin.rule, weighted[0].rule) for twin in weighted):
            return weighted
    return _near_misses(twins, count, chance)[0]


def with_asides(twins: Sequence[Twin], chance: Random) -> list[Twin]:
    """The least that hides the parity of the negations and the twins' forms: idle premises on other sentences."""
    lacking = _lacking(twins)
    if not all(lacking):
        aside = _unused_atoms(twins)[0]
        twins = [_extended(twin, (), [aside]) for twin in twins]
    return _counterweighted(twins, lacking, _unused_atoms(twins), chance)


def look_alike(twins: Sequence[Twin]) -> bool:
    return all(_forms(twin) == _forms(twins[0]) for twin in twins)


def _lacking(twins: Sequence[Twin]) -> list[list[Formula]]:
    """For each twin, the forms of premise that it needs in order to have all that the others have."""
    forms = list(map(_forms, twins))
    return [list((reduce(or_, forms) - own).elements()) for own in forms]


def _unused_atoms(twins: Sequence[Twin]) -> list[Formula]:
    return list(islice(fresh_atoms({name for twin in twins for name in twin.rule.atoms}), _MOST_SLOTS))


def _counterweighted(
    twins: Sequence[Twin], lacking: Sequence[Sequence[Formula]], true: Sequence[Formula], chance: Random
) -> list[Twin]:
    return [
        _extended(twin, (), [_true_instance(form, true, chance) for form in own])
        for twin, own in zip(twins, lacking, strict=True)
    ]


def _near_misses(twins: Sequence[Twin], count: int, chance: Random) -> tuple[list[Twin], Formula]:
    """The twins with `count` more premises, and a literal that can be true without any effect on the rest.

    The first is a near miss: a copy of the premise that has a sentence of the conclusion, with that sentence in
    the other polarity and a new one beside it. So finding the conclusion in the premises tells nothing. A later one may
    affirm a consequent or deny an antecedent, tie in another sentence of the argument, or have nothing to do with it.
    """
    spoken = atom_names(*(formula for twin in twins for formula in (*twin.rule.premises, twin.rule.conclusion)))
    atoms = fresh_atoms({name for twin in twins for name in twin.rule.atoms})
    added: list[list[Formula]] = [[] for _ in twins]
    fact = None
    harmless: Formula = _SLOT
    for number in range(count):
        # One new sentence always occurs just once, which makes the parity of the negations a matter of chance.
        if fact and number > 1 and chance.random() < _FACT_SHARE:
            for premises in added:
                premises.append(fact)
            fact = None
            continue
        new, form, new_first = next(atoms), chance.choice(_FORMS), chance.random() < 0.5
        if number == 0:
            anchor = Atom(chance.choice(atom_names(twins[0].rule.conclusion)))
            form, new_first = _form_around(anchor, twins[0].rule.premises) or (form, new_first)
            default = chance.choice((anchor, Not(anchor)))
            others = [opposite(_as_stated(anchor, twin.rule.premises) or default) for twin in twins]
        else:
            anchor = next(atoms) if chance.random() < _UNRELATED_SHARE else Atom(chance.choice(spoken))
            others = [chance.choice((anchor, Not(anchor)))] * len(twins)
        for premises, other in zip(added, others, strict=True):
            premises.append(_joined(form, new, other, new_first))
        fact = harmless = new if form in ("then new", "or") else Not(new)
    return [_extended(twin, premises, ()) for twin, premises in zip(twins, added, strict=True)], harmless


def _extended(twin: Twin, before: Sequence[Formula], after: Sequence[Formula]) -> Twin:
    rule = replace(twin.rule, premises=(*before, *twin.rule.premises, *after))
    return replace(twin, rule=rule, distractors=twin.distractors + len(before) + len(after))


def _forms(twin: Twin) -> Counter[Formula]:
    return Counter(map_literals(premise, lambda _: _SLOT) for premise in twin.rule.premises)


def _true_instance(form: Formula, true: Sequence[Formula], chance: Random) -> Formula:
    """The form, filled with those literals or their opposites so that it is true where they all are."""
    slots = min(len(true), sum(node == _SLOT for node in subformulas(form)))
    case = {atom_names(literal)[0]: isinstance(literal, Atom) for literal in true}
    for _ in range(_TRIES):
        literals = cycle(chance.sample(true[:slots], slots))
        formula = map_literals(form, partial(_next_literal, literals, chance))
        if is_true(formula, case):
            return formula
    return true[0]


def _next_literal(literals: Iterator[Formula], chance: Random, _slot: Formula) -> Formula:
    literal = next(literals)
    return chance.choice((literal, opposite(literal)))


def _form_around(atom: Atom, premises: Sequence[Formula]) -> tuple[str, bool] | None:
    """The form of a premise that has the atom, and whether its other part comes first."""
    for premise in premises:
        denied = operands_of(premise.operand, Connective.AND) if isinstance(premise, Not) else ()
        conditional, either = operands_of(premise, Connective.IMPLIES), operands_of(premise, Connective.OR)
        for place, side in enumerate(denied or conditional or either):
            if side in (atom, Not(atom)):
                return "not both" if denied else "or" if either else "if new" if place else "then new", place > 0
    return None


def _as_stated(atom: Atom, premises: Sequence[Formula]) -> Formula | None:
    return next((node for node in subformulas(*premises) if node in (atom, Not(atom))), None)


def _joined(form: str, new: Formula, other: Formula, new_first: bool) -> Formula:
    operands = (new, other) if new_first else (other, new)
    if form == "or":
        return Compound(Connective.OR, operands)
    if form == "not both":
        return Not(Compound(Connective.AND, operands))
    return implies(new, other) if form == "if new" else implies(other, new)
