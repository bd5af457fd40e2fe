"""The formula tree. It is our own because sympy's collapses `~~p` and reorders what the user wrote."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum


class Connective(Enum):
    """The value is the canonical ASCII spelling."""

    AND = "&"
    XOR = "^"
    OR = "|"
    IMPLIES = "->"
    IFF = "<->"


@dataclass(frozen=True, slots=True)
class Atom:
    name: str


@dataclass(frozen=True, slots=True)
class Not:
    operand: Formula


@dataclass(frozen=True, slots=True)
class Compound:
    """`&` and `|` join two or more operands; the other connectives join exactly two."""

    connective: Connective
    operands: tuple[Formula, ...]


Formula = Atom | Not | Compound

_TRUTH_FUNCTIONS: dict[Connective, Callable[[list[bool]], bool]] = {
    Connective.AND: all,
    Connective.OR: any,
    Connective.XOR: lambda values: values[0] != values[1],
    Connective.IMPLIES: lambda values: not values[0] or values[1],
    Connective.IFF: lambda values: values[0] == values[1],
}


def implies(antecedent: Formula, consequent: Formula) -> Compound:
    return Compound(Connective.IMPLIES, (antecedent, consequent))


def iff(left: Formula, right: Formula) -> Compound:
    return Compound(Connective.IFF, (left, right))


def opposite(formula: Formula) -> Formula:
    """The negation, with no `~~` added: `p` for `~p`, and `~p` for `p`."""
    return formula.operand if isinstance(formula, Not) else Not(formula)


def is_literal(formula: Formula) -> bool:
    return isinstance(formula, Atom) or (isinstance(formula, Not) and isinstance(formula.operand, Atom))


def operands_of(formula: Formula, connective: Connective) -> tuple[Formula, ...]:
    """The operands if `connective` is the main connective of `formula`, else nothing."""
    return formula.operands if isinstance(formula, Compound) and formula.connective is connective else ()


def children(formula: Formula) -> tuple[Formula, ...]:
    if isinstance(formula, Atom):
        return ()
    return (formula.operand,) if isinstance(formula, Not) else formula.operands


def subformulas(*formulas: Formula) -> Iterator[Formula]:
    """Every node, parents first, from left to right."""
    pending = list(reversed(formulas))
    while pending:
        formula = pending.pop()
        yield formula
        pending.extend(reversed(children(formula)))


def atom_names(*formulas: Formula) -> tuple[str, ...]:
    """The distinct atoms, in order of first appearance."""
    return tuple(dict.fromkeys(node.name for node in subformulas(*formulas) if isinstance(node, Atom)))


def rewrite(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """Apply `change` to every node, children first."""
    if isinstance(formula, Not):
        formula = Not(rewrite(formula.operand, change))
    elif isinstance(formula, Compound):
        formula = Compound(formula.connective, tuple([rewrite(operand, change) for operand in formula.operands]))
    return change(formula)


def substitute(formula: Formula, replacements: Mapping[str, Formula]) -> Formula:
    """Replace atoms by formulas, all at once."""
    return rewrite(formula, lambda node: replacements.get(node.name, node) if isinstance(node, Atom) else node)


def match(pattern: Formula, formula: Formula) -> dict[str, Formula] | None:
    """The replacements that turn `pattern` into `formula`, or None."""
    replacements: dict[str, Formula] = {}

    def fits(wanted: Formula, found: Formula) -> bool:
        if isinstance(wanted, Atom):
            return replacements.setdefault(wanted.name, found) == found
        if isinstance(wanted, Not):
            return isinstance(found, Not) and fits(wanted.operand, found.operand)
        operands = operands_of(found, wanted.connective)
        return len(operands) == len(wanted.operands) and all(map(fits, wanted.operands, operands))

    return replacements if fits(pattern, formula) else None


def is_true(formula: Formula, assignment: Mapping[str, bool]) -> bool:
    if isinstance(formula, Atom):
        return assignment[formula.name]
    if isinstance(formula, Not):
        return not is_true(formula.operand, assignment)
    return _TRUTH_FUNCTIONS[formula.connective]([is_true(operand, assignment) for operand in formula.operands])
