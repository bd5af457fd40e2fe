"""Text to rules, with errors that point at the fault."""

import re
import unicodedata
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from logicforms.errors import InputError, RuleSyntaxError
from logicforms.logic.formula import Atom, Compound, Connective, Formula, Not, children, iff, implies
from logicforms.logic.rule import Rule

MAX_DEPTH = 150
MAX_LINE_LENGTH = 50_000

_EXPECTED = {
    "ATOM": "an atom",
    "_NOT": "~",
    "_OPEN": "(",
    **dict.fromkeys(("_AND", "_XOR", "_OR", "_IMPLIES", "_IFF"), "a connective (& ^ | -> <->)"),
    "_CLOSE": ")",
    "_COMMA": "a comma",
    "FOLLOWS": "|-",
    "DOES_NOT_FOLLOW": "|/-",
    "_EQUIVALENT": "-||-",
    "_GIVEN": "given",
    "$END": "the end of the line",
}
_HINTS = {r"v\b": '; write | for "or"', r">|then\b|implies\b|\w+ then\b": '; write p -> q for "if p, then q"'}
_CONTEXT = 60
_LATEX_MARKUP = re.compile(r"\\math(?:it|rm)|[\\{}]")
_SUBSCRIPT_MARK = re.compile(r"(?<=[^\W_\d])_(?=[0-9]+$)")


def parse_rule(text: str) -> Rule:
    """Read one rule, such as `modus_tollens: p -> h, ~h |- ~p`."""
    rules = parse_rules(text)
    if len(rules) != 1:
        raise InputError(f"expected one rule but found {len(rules)} (-||- makes two); use parse_rules or check_all")
    return rules[0]


def parse_rules(text: str, origin: str = "rule") -> list[Rule]:
    """Read the text of a `.rules` file. `origin` names it in errors."""
    rules: list[Rule] = []
    lines_by_name: dict[str, int] = {}
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if not line.partition("#")[0].strip():
            continue
        place = f"{origin}, line {number}"
        for rule in _parse(line, "line", place):
            _refuse_deep(place, *rule.premises, rule.conclusion, *rule.given)
            if rule.name and lines_by_name.setdefault(rule.name, number) != number:
                raise InputError(f"{place}: the name {rule.name} is already used on line {lines_by_name[rule.name]}")
            rules.append(rule)
    return rules


def parse_formula(text: str, origin: str = "formula") -> Formula:
    """Read one formula, such as `p & ~q`."""
    formula: Formula = _parse(text, "formula", origin)
    _refuse_deep(origin, formula)
    return formula


def _parse(line: str, start: str, place: str) -> Any:
    if len(line) > MAX_LINE_LENGTH:
        raise InputError(f"{place}: the line has {len(line):,} characters; the limit is {MAX_LINE_LENGTH:,}")
    brackets = re.findall(r"[()]", line.partition("#")[0])
    if max(accumulate(1 if bracket == "(" else -1 for bracket in brackets), default=0) > MAX_DEPTH:
        raise _too_deep(place)
    parser: Any = _parser().parse_interactive(line, start=start)
    try:
        return parser.resume_parse()
    except (UnexpectedCharacters, UnexpectedToken) as error:
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        column = len(line.partition("#")[0].rstrip()) if at_end else error.pos_in_stream or 0
        raise _syntax_error(line, column, parser.accepts(), place) from None


def _syntax_error(line: str, column: int, accepted: set[str], place: str) -> RuleSyntaxError:
    if accepted & {"_CLOSE", "_COMMA"}:
        # The parser has already closed the formula before it met the fault, but a connective would have gone on.
        accepted = accepted | {"_AND"}
    *others, last = dict.fromkeys(words for terminal, words in _EXPECTED.items() if terminal in accepted)
    expected = f"{', '.join(others)} or {last}" if others else last
    start = max(0, column - _CONTEXT)
    excerpt = "".join(char if char.isprintable() else " " for char in line[start : column + _CONTEXT])
    caret = " " * (column - start) + "^"
    rest = line[column:].partition("#")[0].strip().lower()
    hints = (words for pattern, words in _HINTS.items() if re.match(pattern, rest))
    hint = next(hints, "") if rest or "FOLLOWS" not in accepted else "; a rule ends in |- and its conclusion"
    return RuleSyntaxError(f"{place}, column {column + 1}: expected {expected}{hint}\n  {excerpt}\n  {caret}")


def _refuse_deep(place: str, *formulas: Formula) -> None:
    level = list(formulas)
    for _ in range(MAX_DEPTH + 1):
        level = [child for formula in level for child in children(formula)]
        if not level:
            return
    raise _too_deep(place)


def _too_deep(place: str) -> InputError:
    return InputError(f"{place}: the formula is nested too deeply; the limit is {MAX_DEPTH} levels")


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("formula.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", start=["line", "formula"], transformer=_Builder())


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    """One method for each rule of formula.lark."""

    def line(self, name: Token | None, rules: list[Rule], given: tuple[Formula, ...] | None) -> list[Rule]:
        stem = name and name.removesuffix(":").strip()
        names = [stem] if len(rules) == 1 else [stem and f"{stem}_1", stem and f"{stem}_2"]
        return [replace(rule, name=name, given=given or ()) for rule, name in zip(rules, names, strict=True)]

    def claim(self, premises: tuple[Formula, ...] | None, turnstile: Token, conclusion: Formula) -> list[Rule]:
        return [Rule(premises or (), conclusion, claims_valid=turnstile.type == "FOLLOWS")]

    def equivalence(self, left: Formula, right: Formula) -> list[Rule]:
        return [Rule((left,), right), Rule((right,), left)]

    def background(self, formulas: tuple[Formula, ...]) -> tuple[Formula, ...]:
        return formulas

    def formulas(self, *formulas: Formula) -> tuple[Formula, ...]:
        return formulas

    def iff(self, left: Formula, right: Formula) -> Formula:
        return iff(left, right)

    def implies(self, left: Formula, right: Formula) -> Formula:
        return implies(left, right)

    def disjunction(self, *operands: Formula) -> Formula:
        return Compound(Connective.OR, operands)

    def xor(self, *operands: Formula) -> Formula:
        return Compound(Connective.XOR, operands)

    def conjunction(self, *operands: Formula) -> Formula:
        return Compound(Connective.AND, operands)

    def negation(self, operand: Formula) -> Formula:
        return Not(operand)

    def atom(self, token: Token) -> Formula:
        """`p_1`, `p_{1}` and `p₁` are all `p1`."""
        return Atom(_SUBSCRIPT_MARK.sub("", unicodedata.normalize("NFKC", _LATEX_MARKUP.sub("", token))))
