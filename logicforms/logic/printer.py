"""Canonical text for formulas. The parser reads all three notations back to the same tree."""

import re
from typing import Literal

from logicforms.logic.formula import Atom, Compound, Formula, Not

Notation = Literal["ascii", "unicode", "latex"]

_SYMBOLS: dict[Notation, dict[str, str]] = {
    "ascii": {},
    "unicode": {"~": "¬", "&": "∧", "^": "⊕", "|": "∨", "->": "→", "<->": "↔", "|-": "⊢", "|/-": "⊬"},
    "latex": {
        "~": r"\neg ",
        "&": r"\land",
        "^": r"\oplus",
        "|": r"\lor",
        "->": r"\to",
        "<->": r"\leftrightarrow",
        "|-": r"\vdash",
        "|/-": r"\nvdash",
        "given": r"\text{ given }",
    },
}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_NUMBERED = re.compile(r"(.*?)([0-9]*)")


def symbol(ascii_spelling: str, notation: Notation) -> str:
    return _SYMBOLS[notation].get(ascii_spelling, ascii_spelling)


def show(formula: Formula, notation: Notation = "ascii") -> str:
    """Every compound operand gets brackets, so a reader needs no precedence table."""
    if isinstance(formula, Atom):
        return _atom(formula.name, notation)
    if isinstance(formula, Not):
        return symbol("~", notation) + _operand(formula.operand, notation)
    separator = f" {symbol(formula.connective.value, notation)} "
    return separator.join([_operand(operand, notation) for operand in formula.operands])


def _operand(formula: Formula, notation: Notation) -> str:
    return f"({show(formula, notation)})" if isinstance(formula, Compound) else show(formula, notation)


def _atom(name: str, notation: Notation) -> str:
    if notation == "ascii":
        return name
    parts = _NUMBERED.fullmatch(name)
    assert parts is not None
    stem, number = parts.groups()
    if notation == "unicode":
        return stem + number.translate(_SUBSCRIPTS)
    if len(stem) > 1 or stem == "_":
        stem = r"\mathit{" + stem.replace("_", r"\_") + "}"
    return f"{stem}_{{{number}}}" if number else stem
