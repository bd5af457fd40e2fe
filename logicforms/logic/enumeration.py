"""Every small rule: the valid ones, the contradictions, and the fallacies that are one edit from a valid rule."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations, permutations, product

from logicforms.logic.columns import Columns, relation
from logicforms.logic.contrasts import twin_of
from logicforms.logic.edits import FLIP, REVERSE, premise_edits
from logicforms.logic.forms import put_literals
from logicforms.logic.formula import Atom, Compound, Connective, Formula, Not, atom_names, rewrite, subformulas
from logicforms.logic.intuition import reader_agrees
from logicforms.logic.printer import show
from logicforms.logic.rule import Rule
from logicforms.records import CONTRADICTION, ENTAILMENT, NEUTRAL

ATOMS = ("p", "q", "r", "s")


def size_of(*formulas: Formula) -> int:
    """Occurrences of atoms, plus negations. Modus tollens has size 6."""
    return sum(not isinstance(node, Compound) for node in subformulas(*formulas))


def canonical(rule: Rule) -> Rule:
    """One spelling for all rules that differ only in the names of atoms and the order of premises or operands."""

    def renamed(names: tuple[str, ...]) -> Rule:
        each = rule.map(partial(_renamed, old=atoms, new=names))
        return replace(each, premises=tuple(sorted(each.premises, key=_order)))

    atoms = rule.atoms
    spellings = map(renamed, permutations(ATOMS[: len(atoms)]))
    return min(spellings, key=lambda each: [_order(formula) for formula in (*each.premises, each.conclusion)])


def small_rules(atoms: int, premises: int, size: int, connectives: Sequence[Connective]) -> list[Rule]:
    """Smallest first. Each formula has at most one connective, and the solver has confirmed each turnstile.

    Left out are rules with an idle premise or a premise that is their conclusion, and those that rest on the
    paradoxes of the material conditional.
    """
    names = ATOMS[:atoms]
    columns = Columns(names)
    seen: set[frozenset[Formula]] = set()
    formulas = [(size_of(each), columns.of(each), each) for each in _formulas(names, connectives)]
    formulas.sort(key=lambda entry: entry[0])
    found: dict[Rule, None] = {}
    for chosen in _premise_sets(formulas, premises, size - 1):
        said = tuple(formula for _, _, formula in chosen)
        if frozenset(said) in seen:
            continue
        seen.update(frozenset(_renamed(each, names, new) for each in said) for new in permutations(names))
        room, rows = size - sum(entry[0] for entry in chosen), columns.of_all(said)
        without_one = [columns.of_all(rest) for rest in combinations(said, len(said) - 1)]
        for cost, column, conclusion in formulas:
            if cost > room:
                break
            verdict = relation(rows, column)
            if verdict not in (ENTAILMENT, CONTRADICTION) or conclusion in said:
                continue
            if all(relation(rest, column) != verdict for rest in without_one):
                found[Rule(said, conclusion, verdict == ENTAILMENT)] = None
    decided = [rule for rule in dict.fromkeys(map(canonical, found)) if reader_agrees(rule)]
    fallacies = {canonical(each) for rule in decided if rule.claims_valid for each in _fallacies(rule, columns, size)}
    rules = [twin_of(rule).rule for rule in (*decided, *filter(reader_agrees, fallacies))]
    return sorted(rules, key=lambda rule: (size_of(*rule.premises, rule.conclusion), rule.show()))


def _fallacies(rule: Rule, columns: Columns, size: int) -> Iterator[Rule]:
    """Since every premise mattered before the edit, each looks as if it still did."""
    for edit, edited in premise_edits(rule):
        fits = size_of(*edited.premises, edited.conclusion) <= size and len(set(edited.premises)) == len(rule.premises)
        verdict = relation(columns.of_all(edited.premises), columns.of(edited.conclusion))
        if fits and edit in (FLIP, REVERSE) and verdict == NEUTRAL:
            yield replace(edited, claims_valid=False)


_Entry = tuple[int, int, Formula]


def _premise_sets(formulas: Sequence[_Entry], most: int, room: int) -> Iterator[tuple[_Entry, ...]]:
    for index, entry in enumerate(formulas):
        if entry[0] > room:
            return
        yield (entry,)
        if most > 1:
            yield from ((entry, *rest) for rest in _premise_sets(formulas[index + 1 :], most - 1, room - entry[0]))


def _formulas(names: Sequence[str], connectives: Sequence[Connective]) -> Iterator[Formula]:
    literals: list[tuple[Formula, ...]] = [(Atom(name), Not(Atom(name))) for name in names]
    yield from (literal for both in literals for literal in both)
    for connective in dict.fromkeys(connectives):
        couples = permutations(literals, 2) if connective is Connective.IMPLIES else combinations(literals, 2)
        for operands in (operands for couple in couples for operands in product(*couple)):
            yield Compound(connective, operands)
            if connective in (Connective.AND, Connective.OR):
                yield Not(Compound(connective, operands))


@lru_cache(maxsize=65_536)
def _renamed(formula: Formula, old: tuple[str, ...], new: tuple[str, ...]) -> Formula:
    """With its operands in order, where their order does not matter."""

    def sort_operands(node: Formula) -> Formula:
        if isinstance(node, Compound) and node.connective is not Connective.IMPLIES:
            return Compound(node.connective, tuple(sorted(node.operands, key=_order)))
        return node

    return rewrite(put_literals(formula, dict(zip(old, map(Atom, new), strict=True))), sort_operands)


@lru_cache(maxsize=65_536)
def _order(formula: Formula) -> tuple[int, str, str]:
    """Longer formulas first, as textbooks put the major premise."""
    text = show(formula)
    return -len(atom_names(formula)), text.replace("~", ""), text
