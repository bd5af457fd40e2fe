"""A truth table's columns as integers, one bit a row. Searches sift candidates with them; the solver confirms."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from operator import and_, or_

from logicforms.logic.formula import Atom, Connective, Formula, Not
from logicforms.logic.validity import INCONSISTENT, Relation
from logicforms.records import CONTRADICTION, ENTAILMENT, NEUTRAL

MAX_COLUMN_ATOMS = 16


class Columns:
    def __init__(self, atoms: Sequence[str]) -> None:
        self._all_rows = (1 << (1 << len(atoms))) - 1
        self._atoms = dict(zip(atoms, _atom_columns(len(atoms)), strict=True))

    def of(self, formula: Formula) -> int:
        if isinstance(formula, Atom):
            return self._atoms[formula.name]
        if isinstance(formula, Not):
            return self._all_rows ^ self.of(formula.operand)
        operands = [self.of(operand) for operand in formula.operands]
        match formula.connective:
            case Connective.AND:
                return reduce(and_, operands)
            case Connective.OR:
                return reduce(or_, operands)
            case Connective.IMPLIES:
                return (self._all_rows ^ operands[0]) | operands[1]
            case Connective.IFF:
                return self._all_rows ^ operands[0] ^ operands[1]
            case Connective.XOR:
                return operands[0] ^ operands[1]

    def of_all(self, formulas: Iterable[Formula]) -> int:
        return reduce(and_, map(self.of, formulas), self._all_rows)


def relation(premises: int, conclusion: int) -> Relation:
    both = premises & conclusion
    if both == premises:
        return ENTAILMENT if premises else INCONSISTENT
    return NEUTRAL if both else CONTRADICTION


@cache
def _atom_columns(count: int) -> tuple[int, ...]:
    if count == 0:
        return ()
    half = 1 << (count - 1)
    return (*(column | column << half for column in _atom_columns(count - 1)), ((1 << half) - 1) << half)
