"""Satisfiability, by sympy's DPLL solver. This is the only module that imports sympy."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from logicforms.errors import InputError
from logicforms.logic.formula import Atom, Connective, Formula, Not

MAX_SOLVER_WORK = 20_000_000
"""Decisions times clauses. Parity over dozens of atoms is exponential for DPLL; it is refused instead of hanging."""


def find_model(formulas: Iterable[Formula]) -> dict[str, bool] | None:
    """An assignment that makes every formula true, or None."""
    encoding = _Encoding()
    for formula in formulas:
        encoding.clauses.append({encoding.literal(formula)})
    variables = range(1, len(encoding.variables) + 1)
    solver = _bounded_solver()(encoding.clauses, variables, set(), list(variables))
    model = next(solver._find_model(), None)
    if model is None:
        return None
    return {key: model.get(number, False) for key, number in encoding.variables.items() if isinstance(key, str)}


@cache
def _bounded_solver() -> Any:
    from sympy.logic.algorithms.dpll2 import SATSolver

    class BoundedSolver(SATSolver):  # type: ignore[misc]
        work = 0

        def _vsids_calculate(self) -> Any:
            self.work += len(self.clauses)
            if self.work > MAX_SOLVER_WORK:
                raise InputError("the rule is too hard for the solver; long chains of ^ or <-> are the usual cause")
            return super()._vsids_calculate()

    return BoundedSolver


class _Encoding:
    """Tseitin clauses, which grow linearly. sympy's own conversion to CNF is exponential in `^` and `<->`."""

    def __init__(self) -> None:
        self.variables: dict[str | tuple[Connective, tuple[int, ...]], int] = {}
        self.clauses: list[set[int]] = []

    def literal(self, formula: Formula) -> int:
        if isinstance(formula, Atom):
            return self.variables.setdefault(formula.name, len(self.variables) + 1)
        if isinstance(formula, Not):
            return -self.literal(formula.operand)
        operands = [self.literal(operand) for operand in formula.operands]
        match formula.connective:
            case Connective.AND:
                return self._gate(Connective.AND, operands)
            case Connective.OR:
                return -self._gate(Connective.AND, [-operand for operand in operands])
            case Connective.IMPLIES:
                return -self._gate(Connective.AND, [operands[0], -operands[1]])
            case Connective.IFF:
                return self._gate(Connective.IFF, operands)
            case Connective.XOR:
                return -self._gate(Connective.IFF, operands)

    def _gate(self, connective: Connective, inputs: list[int]) -> int:
        key = (connective, tuple(sorted(inputs)))
        if key not in self.variables:
            gate = self.variables[key] = len(self.variables) + 1
            if connective is Connective.AND:
                self.clauses += [{-gate, literal} for literal in inputs]
                self.clauses.append({gate, *(-literal for literal in inputs)})
            else:
                left, right = inputs
                self.clauses += [{-gate, -left, right}, {-gate, left, -right}]
                self.clauses += [{gate, left, right}, {gate, -left, -right}]
        return self.variables[key]
