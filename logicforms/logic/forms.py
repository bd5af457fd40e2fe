"""Rules as forms: what stays the same when atoms are renamed or negated, and premises reordered."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace

from logicforms.logic.formula import (
    Atom,
    Compound,
    Connective,
    Formula,
    Not,
    children,
    is_literal,
    operands_of,
    opposite,
    subformulas,
)
from logicforms.logic.rule import Rule

Literals = Mapping[str, Formula]


def put_literals(formula: Formula, literals: Literals) -> Formula:
    """Replace atoms by literals. Where `~p` gets `~q`, the negations cancel."""
    if isinstance(formula, Atom):
        return literals.get(formula.name, formula)
    if isinstance(formula, Not):
        inner = put_literals(formula.operand, literals)
        return opposite(inner) if isinstance(formula.operand, Atom) else Not(inner)
    return Compound(formula.connective, tuple([put_literals(operand, literals) for operand in formula.operands]))


def map_literals(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    if is_literal(formula):
        return change(formula)
    parts = tuple([map_literals(child, change) for child in children(formula)])
    return Compound(formula.connective, parts) if isinstance(formula, Compound) else Not(parts[0])


def with_literals(rule: Rule, literals: Literals) -> Rule:
    return rule.map(lambda formula: put_literals(formula, literals))


def denial(formula: Formula) -> Formula:
    """The contradictory, with the negation moved inwards, so that no conditional is negated."""
    if not isinstance(formula, Compound):
        return opposite(formula)
    operands = formula.operands
    match formula.connective:
        case Connective.AND:
            return Compound(Connective.OR, tuple(map(denial, operands)))
        case Connective.OR:
            return Compound(Connective.AND, tuple(map(denial, operands)))
        case Connective.IMPLIES:
            return Compound(Connective.AND, (operands[0], denial(operands[1])))
        case Connective.IFF:
            return Compound(Connective.XOR, operands)
        case Connective.XOR:
            return Compound(Connective.IFF, operands)


def refutation(rule: Rule) -> Rule:
    """The valid rule that a contradiction amounts to."""
    return replace(rule, conclusion=denial(rule.conclusion), claims_valid=True)


def is_flat(formula: Formula) -> bool:
    """A literal, or one connective between literals, perhaps negated."""
    inner = formula.operand if isinstance(formula, Not) and isinstance(formula.operand, Compound) else formula
    return is_literal(formula) or (isinstance(inner, Compound) and all(map(is_literal, inner.operands)))


def connectives_in(*formulas: Formula) -> tuple[Connective, ...]:
    return tuple([node.connective for node in subformulas(*formulas) if isinstance(node, Compound)])


def fresh_atoms(taken: Container[str]) -> Iterator[Atom]:
    """a, b, c, …, a2, b2, …. Never `p` or `h`, which name the two sentences of a seed pair."""
    number = 1
    while True:
        names = (letter + (str(number) if number > 1 else "") for letter in "abcdefgijkmnqrstuwxyz")
        yield from (Atom(name) for name in names if name not in taken)
        number += 1


def fits(pattern: Formula, formula: Formula, literals: Literals) -> Iterator[Literals]:
    """Each extension of `literals` that turns `pattern` into `formula`, but for the order of two operands."""
    if is_literal(pattern):
        atom, literal = (pattern.operand, opposite(formula)) if isinstance(pattern, Not) else (pattern, formula)
        assert isinstance(atom, Atom)
        if is_literal(formula) and literals.get(atom.name, literal) == literal:
            yield {**literals, atom.name: literal}
    elif isinstance(pattern, Compound):
        operands = operands_of(formula, pattern.connective)
        if len(operands) == len(pattern.operands):
            yield from _fit_in_order(pattern.operands, operands, literals)
            if pattern.connective is not Connective.IMPLIES:
                yield from _fit_in_order(pattern.operands, operands[::-1], literals)
    elif isinstance(formula, Not):
        yield from _fit_in_order(children(pattern), children(formula), literals)


def is_instance(rule: Rule, pattern: Rule) -> bool:
    """Whether `rule` is `pattern` with literals for its atoms, and its premises in any order."""
    return len(rule.premises) == len(pattern.premises) and any(
        _fit_in_any_order(pattern.premises, rule.premises, literals)
        for literals in fits(pattern.conclusion, rule.conclusion, {})
    )


def _fit_in_order(patterns: Sequence[Formula], formulas: Sequence[Formula], literals: Literals) -> Iterator[Literals]:
    if not patterns:
        yield literals
        return
    for extended in fits(patterns[0], formulas[0], literals):
        yield from _fit_in_order(patterns[1:], formulas[1:], extended)


def _fit_in_any_order(patterns: tuple[Formula, ...], formulas: tuple[Formula, ...], literals: Literals) -> bool:
    return not patterns or any(
        _fit_in_any_order(patterns[1:], formulas[:index] + formulas[index + 1 :], extended)
        for index, formula in enumerate(formulas)
        for extended in fits(patterns[0], formula, literals)
    )
