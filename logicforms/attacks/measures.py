"""What an attack's variant is like: its formula, its negations, and its likeness to the original."""

import re
from collections import Counter
from functools import cache

from logicforms.grammar.parser import parse_rule
from logicforms.logic.formula import Atom, Compound, Connective, Formula, Not, subformulas
from logicforms.records import Example

_WORD = re.compile(r"\w+")


def source_text(example: Example) -> str:
    """The seed sentences that an example was made from, each premise before its hypothesis."""
    atoms = sorted(example.atoms, key=lambda atom: (atom.name[1:], atom.name[0] != "p", atom.name))
    return " ".join(atom.source.strip() for atom in atoms)


def overlap_f1(first: str, second: str) -> float:
    """The F1 of two bags of words.

    >>> overlap_f1("A dog runs.", "No dog runs.")
    0.6666666666666666
    """
    bags = [Counter(_WORD.findall(text.casefold())) for text in (first, second)]
    return 2 * (bags[0] & bags[1]).total() / max(bags[0].total() + bags[1].total(), 1)


@cache
def _spoken(formula: str) -> tuple[int, tuple[Formula, ...]]:
    rule = parse_rule(formula)
    return len(rule.premises), tuple(subformulas(*rule.premises, rule.conclusion))


@cache
def formula_counts(formula: str) -> dict[str, int]:
    """As in LogicAttack's Table 5, where the step from one premise to the next is an "and"."""
    premises, nodes = _spoken(formula)

    def joins(*connectives: Connective) -> int:
        return sum(
            len(node.operands) - 1 for node in nodes if isinstance(node, Compound) and node.connective in connectives
        )

    return {
        "negations": sum(isinstance(node, Not) for node in nodes),
        "ands": joins(Connective.AND) + max(premises - 1, 0),
        "ors": joins(Connective.OR, Connective.XOR),
        "conditionals": joins(Connective.IMPLIES, Connective.IFF),
        "sentences": sum(isinstance(node, Atom) for node in nodes),
    }


def negation_form(example: Example) -> str:
    """`none`, `direct` ("No dog runs"), or `wrapped` if any negation is put as "It is not the case that …"."""
    negated = [node.operand for node in _spoken(example.formula)[1] if isinstance(node, Not)]
    if not negated:
        return "none"
    direct = {Atom(atom.name) for atom in example.atoms if atom.method != "wrap"}
    return "direct" if direct.issuperset(negated) else "wrapped"
