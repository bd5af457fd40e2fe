"""Formulas to English. A formula is compiled once into templates, which each example then fills."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from logicforms.logic.forms import connectives_in, map_literals
from logicforms.logic.formula import (
    Atom,
    Compound,
    Connective,
    Formula,
    Not,
    children,
    is_literal,
    match,
    operands_of,
    subformulas,
)
from logicforms.logic.rule import Rule
from logicforms.logic.validity import judge
from logicforms.realizers.lexicon import table
from logicforms.realizers.phrasings import Phrasing, bundled_phrasings
from logicforms.realizers.propositions import Proposition, Weight
from logicforms.realizers.words import as_sentence

_MOST_SITES = 6


@dataclass(frozen=True, slots=True)
class Template:
    text: str
    """A format string. Slot 2i is the statement of atom i, and slot 2i + 1 is its negation."""
    limits: tuple[tuple[int, Weight], ...] = ()
    """The heaviest clause that each restricted slot takes."""
    habitual: tuple[int, ...] = ()
    """The atoms that must be present-tense events."""
    phrasing: str = ""
    """The text of the phrasing that it came from."""


class Clauses:
    """The statements and negations of one binding, laid out for templates."""

    __slots__ = ("propositions", "texts", "weights")

    def __init__(self, propositions: Sequence[Proposition], negated: int = 0) -> None:
        """Each set bit of `negated` makes that atom's statement and negation trade slots."""
        self.propositions = propositions
        self.texts: list[str] = []
        self.weights: list[Weight] = []
        for each in propositions:
            if negated & 1:
                self.texts += (each.negation, each.statement)
                self.weights += each.weights[::-1]
            else:
                self.texts += (each.statement, each.negation)
                self.weights += each.weights
            negated >>= 1

    def fit(self, template: Template) -> bool:
        for slot, limit in template.limits:
            if self.weights[slot] > limit:
                return False
        return not template.habitual or all(self.propositions[atom].profile.eventive for atom in template.habitual)


@dataclass(frozen=True, slots=True)
class Wording:
    """Which phrasings may be used."""

    phrasings: tuple[Phrasing, ...] = ()
    """Empty for the bundled ones."""
    plain: bool = False
    """Always the first phrasing that fits, preferring the LogicAttack paper's. Otherwise the seed chooses."""
    inclusive: bool = False
    """No phrasing that could be heard as exclusive."""
    preferred: frozenset[str] = frozenset()
    """The texts of phrasings to use wherever they fit."""

    def templates(self, formula: Formula, atoms: Sequence[str], *, premise: bool) -> tuple[Template, ...]:
        """The ways to say a formula. At least one of them takes any clause."""
        if is_literal(formula):
            return (Template(_slot_text(formula, atoms)),)
        found = [
            template
            for template in self._phrased(formula, atoms)
            if not template.habitual or (premise and not self.plain)
        ]
        if not any(not template.limits and not template.habitual for template in found):
            found.append(Template(self._framed(formula, atoms), phrasing=_FRAME))
        return tuple(found)

    def say(self, templates: Sequence[Template], clauses: Clauses, choice: int) -> str:
        """One clause, with no capital or full stop. `choice` is any stable hash."""
        return self.pick(templates, clauses, choice).text.format(*clauses.texts)

    def pick(self, templates: Sequence[Template], clauses: Clauses, choice: int) -> Template:
        """Each template that fits has the same odds. Most often the first guess does, and no other is tried."""
        guess = templates[0 if self.plain else choice % len(templates)]
        if len(templates) == 1 or (not self.preferred and guess.phrasing != _FRAME and clauses.fit(guess)):
            return guess
        fitting = [template for template in templates if clauses.fit(template)]
        if len(fitting) > 1 and fitting[-1].phrasing == _FRAME:
            fitting.pop()
        if self.preferred:
            fitting = [template for template in fitting if template.phrasing in self.preferred] or fitting
        return fitting[0 if self.plain else choice // len(templates) % len(fitting)]

    def _phrased(self, formula: Formula, atoms: Sequence[str]) -> Iterator[Template]:
        connectives = connectives_in(formula)
        phrasings = [each for each in self.phrasings or bundled_phrasings() if each.connectives == connectives]
        for phrasing in sorted(phrasings, key=lambda each: not each.plain) if self.plain else phrasings:
            literals = None if phrasing.exclusive and self.inclusive else match(phrasing.form, formula)
            if literals is None or not all(map(is_literal, literals.values())):
                continue
            slots = {name: _slot(literal, atoms) for name, literal in literals.items()}
            limits = {} if phrasing.takes == "any" else dict.fromkeys(slots.values(), Weight.NEGATED)
            if phrasing.takes == "affirmative":
                limits[slots[phrasing.slots[0]]] = Weight.AFFIRMATIVE
            yield Template(
                phrasing.text.format(**{name: f"{{{slot}}}" for name, slot in slots.items()}),
                tuple(limits.items()),
                tuple(slot // 2 for slot in slots.values()) if phrasing.habitual else (),
                phrasing.text,
            )

    def _framed(self, formula: Formula, atoms: Sequence[str]) -> str:
        """Brackets give any nesting one reading."""
        parts = []
        for operand in children(formula):
            templates = self.templates(operand, atoms, premise=False)
            text = next(template.text for template in templates if not template.limits)
            parts.append(text if is_literal(operand) else f"({text})")
        frame: str = table("phrasings")["frames"][formula.connective.value if isinstance(formula, Compound) else "~"]
        return frame.format(a=parts[0], b=parts[-1], all="; ".join(parts))


_FRAME = "brackets"


def as_paragraph(clauses: Sequence[str]) -> str:
    return " ".join(map(as_sentence, clauses))


def as_said(rule: Rule) -> Rule:
    """The rule as it is put into English: a premise `(p -> h) & ~h` is said as two sentences."""

    def sentences(formula: Formula) -> list[Formula]:
        is_plain = all(
            not isinstance(node, Compound) or node.connective is Connective.AND for node in subformulas(formula)
        )
        conjuncts = () if is_plain else operands_of(formula, Connective.AND)
        return [sentence for conjunct in conjuncts for sentence in sentences(conjunct)] or [formula]

    return replace(rule, premises=tuple(sentence for premise in rule.premises for sentence in sentences(premise)))


def needs_inclusive_or(rule: Rule, *, unless: bool = True, most_sites: int = _MOST_SITES) -> bool:
    """Whether hearing some "or" as exclusive would change the label. Past `most_sites` of them, it is assumed to.

    `unless` says that a conditional may be worded with "unless", which can be heard so too.
    """
    said = (*rule.premises, rule.conclusion)
    denied = {node.operand for node in subformulas(*said) if isinstance(node, Not)}
    sites = [node for node in subformulas(*said) if _heard_as_exclusive(node, unless) and node not in denied]
    if len(sites) > most_sites:
        return True
    verdict = judge(rule).verdict
    for choices in product((False, True), repeat=len(sites)):
        remaining = iter(choices)

        def heard(formula: Formula, remaining: Iterator[bool] = remaining) -> Formula:
            exclusive = formula in sites and next(remaining)
            if isinstance(formula, Atom):
                return formula
            parts = tuple(map(heard, children(formula)))
            if isinstance(formula, Not):
                return Not(parts[0])
            stronger = Connective.XOR if formula.connective is Connective.OR else Connective.IFF
            return Compound(stronger if exclusive else formula.connective, parts)

        *premises, conclusion = map(heard, said)
        if judge(replace(rule, premises=tuple(premises), conclusion=conclusion)).verdict != verdict:
            return True
    return False


def _heard_as_exclusive(formula: Formula, unless: bool) -> bool:
    conditional = operands_of(formula, Connective.IMPLIES) if unless else ()
    return len(operands_of(formula, Connective.OR)) == 2 or bool(conditional and isinstance(conditional[0], Not))


def with_slots(formula: Formula, atoms: Sequence[str]) -> Formula:
    """Each literal as an atom named for its slot, so that the printed formula is a template like the English."""
    return map_literals(formula, lambda literal: Atom(_slot_text(literal, atoms)))


def _slot(literal: Formula, atoms: Sequence[str]) -> int:
    atom = literal.operand if isinstance(literal, Not) else literal
    assert isinstance(atom, Atom)
    return 2 * atoms.index(atom.name) + isinstance(literal, Not)


def _slot_text(literal: Formula, atoms: Sequence[str]) -> str:
    return f"{{{_slot(literal, atoms)}}}"
