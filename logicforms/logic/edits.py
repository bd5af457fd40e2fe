"""The smallest changes to a formula, and to a rule's premises."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from logicforms.logic.formula import Compound, Connective, Formula, Not, is_literal, opposite
from logicforms.logic.rule import Rule

FLIP: Final = "flip a literal"
REVERSE: Final = "reverse a conditional"
SWAP: Final = "swap a connective"
DROP: Final = "drop a premise"
ADD: Final = "add a premise"
REPLACE: Final = "replace a sentence"

_AND, _OR, _XOR, _IMPLIES, _IFF = Connective.AND, Connective.OR, Connective.XOR, Connective.IMPLIES, Connective.IFF
_SWAPS = {
    _AND: (_OR, _IMPLIES),
    _OR: (_AND, _IMPLIES),
    _IMPLIES: (_AND, _OR),
    _IFF: (_XOR, _IMPLIES),
    _XOR: (_IFF, _OR),
}


def formula_edits(formula: Formula, *, nested: bool = False) -> Iterator[tuple[str, Formula]]:
    """Each formula one edit away, with the edit. None gains a conditional that is negated or inside another part."""
    if is_literal(formula):
        yield FLIP, opposite(formula)
    elif isinstance(formula, Not):
        yield from ((edit, Not(changed)) for edit, changed in formula_edits(formula.operand, nested=True))
    elif isinstance(formula, Compound):
        operands = formula.operands
        for index, operand in enumerate(operands):
            for edit, changed in formula_edits(operand, nested=True):
                yield edit, Compound(formula.connective, (*operands[:index], changed, *operands[index + 1 :]))
        if any(isinstance(operand, Compound) and operand.connective in (_IMPLIES, _IFF) for operand in operands):
            return
        if formula.connective is _IMPLIES:
            yield REVERSE, Compound(_IMPLIES, operands[::-1])
        for connective in _SWAPS[formula.connective]:
            if connective in (_AND, _OR) or (len(operands) == 2 and not nested):
                yield SWAP, Compound(connective, operands)
        if formula.connective is _IFF and not nested:
            yield SWAP, Compound(_IMPLIES, operands[::-1])


def premise_edits(rule: Rule) -> Iterator[tuple[str, Rule]]:
    for index, premise in enumerate(rule.premises):
        before, after = rule.premises[:index], rule.premises[index + 1 :]
        for edit, changed in formula_edits(premise):
            yield edit, replace(rule, premises=(*before, changed, *after))
        if before or after:
            yield DROP, replace(rule, premises=before + after)
