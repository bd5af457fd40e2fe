"""Where the material conditional and a careful reader of English part ways."""

from collections.abc import Iterator

from logicforms.logic.formula import Connective, Formula, Not, operands_of, subformulas
from logicforms.logic.rule import Rule
from logicforms.logic.validity import entails, judge
from logicforms.records import ENTAILMENT, NEUTRAL


def reader_agrees(rule: Rule) -> bool:
    """False where the verdict rests on a conditional conclusion being material.

    Readers do not accept "if p, then q" on the strength of `~p` or of `q`. They do hear "if p, then not q" as
    denying it, which logic calls neutral. That `p & ~q` denies it, both agree.
    """
    conditionals = list(_conditionals(rule.conclusion, ()))
    if not conditionals:
        return True
    known, verdict = (*rule.premises, *rule.given), judge(rule).verdict
    for supposed, consequent in conditionals:
        if verdict == NEUTRAL and entails((*known, *supposed), Not(consequent)):
            return False
        if verdict == ENTAILMENT and any(
            entails(known, side) or entails(known, Not(side)) for side in (*supposed, consequent)
        ):
            return False
    return True


def negates_a_conditional(formula: Formula) -> bool:
    return any(isinstance(node, Not) and any(_conditionals(node.operand, ())) for node in subformulas(formula))


def _conditionals(formula: Formula, supposed: tuple[Formula, ...]) -> Iterator[tuple[tuple[Formula, ...], Formula]]:
    """Each consequent with all that is supposed before it. A biconditional gives both of its directions."""
    if sides := operands_of(formula, Connective.IMPLIES):
        yield (*supposed, sides[0]), sides[1]
        yield from _conditionals(sides[1], (*supposed, sides[0]))
    elif sides := operands_of(formula, Connective.IFF):
        yield (*supposed, sides[0]), sides[1]
        yield (*supposed, sides[1]), sides[0]
    for operand in operands_of(formula, Connective.AND) or operands_of(formula, Connective.OR):
        yield from _conditionals(operand, supposed)
