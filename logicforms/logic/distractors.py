"""Premises that look as if they mattered."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from logicforms.logic.contrasts import Twin
from logicforms.logic.forms import fresh_atoms
from logicforms.logic.formula import (
    Atom,
    Compound,
    Connective,
    Formula,
    Not,
    atom_names,
    implies,
    opposite,
    subformulas,
)

_FORMS = ("if new", "if new", "if new", "then new", "then new", "or", "not both")
_UNRELATED_SHARE = 0.25
_FACT_SHARE = 0.5


def with_distractors(twins: Sequence[Twin], count: int, chance: Random) -> list[Twin]:
    """The twins with `count` more premises, which come first.

    The first is a near miss: it ties a new sentence to one of the conclusion's, in the polarity that the twin's own
    premises lack, so that finding the conclusion in the premises tells nothing. A later one may affirm its consequent
    or deny its antecedent, tie in another sentence of the argument, or have nothing to do with it.
    """
    spoken = atom_names(*(formula for twin in twins for formula in (*twin.rule.premises, twin.rule.conclusion)))
    atoms = fresh_atoms({name for twin in twins for name in twin.rule.atoms})
    added: list[list[Formula]] = [[] for _ in twins]
    fact = None
    for number in range(count):
        if fact and chance.random() < _FACT_SHARE:
            for premises in added:
                premises.append(fact)
            fact = None
            continue
        new, form = next(atoms), chance.choice(_FORMS)
        if number == 0:
            anchor = Atom(chance.choice(atom_names(twins[0].rule.conclusion)))
            default = chance.choice((anchor, Not(anchor)))
            others = [opposite(_as_stated(anchor, twin.rule.premises) or default) for twin in twins]
        else:
            anchor = next(atoms) if chance.random() < _UNRELATED_SHARE else Atom(chance.choice(spoken))
            others = [chance.choice((anchor, Not(anchor)))] * len(twins)
        new_first = chance.random() < 0.5
        for premises, other in zip(added, others, strict=True):
            premises.append(_joined(form, new, other, new_first))
        fact = new if form in ("then new", "or") else Not(new)
    return [
        replace(twin, rule=replace(twin.rule, premises=(*premises, *twin.rule.premises)))
        for twin, premises in zip(twins, added, strict=True)
    ]


def _as_stated(atom: Atom, premises: Sequence[Formula]) -> Formula | None:
    return next((node for node in subformulas(*premises) if node in (atom, Not(atom))), None)


def _joined(form: str, new: Formula, other: Formula, new_first: bool) -> Formula:
    operands = (new, other) if new_first else (other, new)
    if form == "or":
        return Compound(Connective.OR, operands)
    if form == "not both":
        return Not(Compound(Connective.AND, operands))
    return implies(new, other) if form == "if new" else implies(other, new)
