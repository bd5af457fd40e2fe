"""Truth tables, for people to read. Verdicts come from the solver."""

from dataclasses import dataclass
from itertools import product

from logicforms.errors import InputError
from logicforms.logic.formula import Atom, Formula, is_true
from logicforms.logic.rule import Rule

MAX_TABLE_ATOMS = 12


@dataclass(frozen=True, slots=True)
class TruthTable:
    columns: tuple[Formula, ...]
    """The atoms, then the premises, the background and the conclusion."""
    rows: tuple[tuple[bool, ...], ...]
    countermodels: frozenset[int]
    """Positions of the rows where every premise is true and the conclusion is false."""


def truth_table(rule: Rule) -> TruthTable:
    names = rule.atoms
    if len(names) > MAX_TABLE_ATOMS:
        raise InputError(f"{rule.title} has {len(names)} atoms; a truth table shows at most {MAX_TABLE_ATOMS}")
    columns = (*map(Atom, names), *rule.premises, *rule.given, rule.conclusion)
    assignments = (dict(zip(names, values, strict=True)) for values in product((True, False), repeat=len(names)))
    rows = tuple(tuple(is_true(column, assignment) for column in columns) for assignment in assignments)
    refuting = frozenset(index for index, row in enumerate(rows) if all(row[len(names) : -1]) and not row[-1])
    return TruthTable(columns, rows, refuting)
