"""Checks one line of our own corpora from scratch: its label, its evidence, and that its English says its formula."""

import re
from collections.abc import Sequence
from functools import lru_cache

from logicforms.errors import InputError
from logicforms.grammar.parser import parse_formula, parse_rule
from logicforms.logic.columns import MAX_COLUMN_ATOMS, Columns, relation
from logicforms.logic.edits import formula_edits
from logicforms.logic.formula import Formula, atom_names, is_true
from logicforms.logic.proofs import proves
from logicforms.logic.rule import Rule
from logicforms.logic.validity import judge
from logicforms.realizers.connectives import Wording
from logicforms.records import CONTRADICTION, ENTAILMENT, NEUTRAL, NOT_ENTAILMENT, Example, ExplainedExample

_CANONICAL = re.compile(r"(?:\w+: )?([^:#]+?) (\|-|\|/-) ([^:#,]+)")
_OPENERS = ("", "and ", "but ")
_TWO_WAY = ((NOT_ENTAILMENT, NEUTRAL), (NOT_ENTAILMENT, CONTRADICTION))
_formula = lru_cache(maxsize=65_536)(parse_formula)


class Fault(Exception):
    """The message says what is wrong with the line."""


def verify(example: Example) -> bool:
    """Raises Fault. False if the logic is right, but the wording is not one of the bundled phrasings."""
    try:
        rule = _parsed(example.formula)
        verdict = _verdict(rule)
        if example.label != verdict and (example.label, verdict) not in _TWO_WAY:
            raise Fault(f"labelled {example.label}, but the formula gives {verdict}")
        if rule.claims_valid != (verdict == ENTAILMENT):
            raise Fault(f"the formula's turnstile is false: its verdict is {verdict}")
        if isinstance(example, ExplainedExample):
            _check_evidence(example, rule, verdict)
    except InputError as error:
        raise Fault(f"a formula cannot be read: {str(error).splitlines()[0]}") from None
    return _check_english(example, rule)


def _parsed(text: str) -> Rule:
    """Nearly every rule is new, but its premises are not, so a canonical rule is parsed piece by piece."""
    parts = _CANONICAL.fullmatch(text)
    if parts is None or " given " in text:
        return parse_rule(text)
    return Rule(tuple(map(_formula, parts[1].split(", "))), _formula(parts[3]), parts[2] == "|-")


def _verdict(rule: Rule) -> str:
    """By truth table where that is small, so as not to rest on the solver that gave the label."""
    atoms = rule.atoms
    if len(atoms) > MAX_COLUMN_ATOMS:
        return judge(rule).verdict
    columns = Columns(atoms)
    return relation(columns.of_all((*rule.premises, *rule.given)), columns.of(rule.conclusion))


@lru_cache(maxsize=65_536)
def _follows(premises: Sequence[Formula], conclusion: Formula) -> bool:
    return _verdict(Rule(tuple(premises), conclusion)) == ENTAILMENT


def _check_evidence(example: ExplainedExample, rule: Rule, verdict: str) -> None:
    if verdict != NEUTRAL:
        if not proves(list(map(_parsed, example.proof)), rule, verdict, _follows):
            raise Fault("the proof does not go through")
        if len(example.proof) != example.depth:
            raise Fault(f"the depth is {example.depth}, but the proof has {len(example.proof)} steps")
        return
    values = []
    for text in example.countermodels:
        case = {piece.lstrip("~"): not piece.startswith("~") for piece in text.split(" & ")}
        if case.keys() != set(rule.atoms) or not all(is_true(each, case) for each in (*rule.premises, *rule.given)):
            raise Fault("a countermodel does not make the premises true")
        values.append(is_true(rule.conclusion, case))
    if values != [False, True]:
        raise Fault("the countermodels do not make the hypothesis false and then true")


def _check_english(example: Example, rule: Rule) -> bool:
    clauses = {atom.name: (atom.statement.lower(), atom.negation.lower()) for atom in example.atoms}
    if missing := [name for name in atom_names(*rule.premises, rule.conclusion) if name not in clauses]:
        raise Fault(f"the formula has the atom {missing[0]}, and the line does not say what it stands for")
    premise_is_known = _says("premise", example.premise.lower(), rule.premises, clauses)
    return _says("hypothesis", example.hypothesis.lower(), (rule.conclusion,), clauses) and premise_is_known


def _says(side: str, text: str, formulas: Sequence[Formula], clauses: dict[str, tuple[str, str]]) -> bool:
    rest = text + " "
    for formula in formulas:
        if said := _opening(rest, formula, clauses):
            rest = rest[len(said) :]
        elif any(_opening(rest, changed, clauses) for _, changed in formula_edits(formula)):
            raise Fault(f"the {side} says something other than its formula")
        elif all(any(clause in text for clause in clauses[name]) for name in atom_names(*formulas)):
            return False
        else:
            raise Fault(f"the {side} lacks a clause that its formula has")
    if rest:
        raise Fault(f"the {side} says more than its formula")
    return True


def _opening(text: str, formula: Formula, clauses: dict[str, tuple[str, str]]) -> str | None:
    """The sentence that `text` starts with, if it is a way to say `formula`."""
    atoms, templates = _templates(formula)
    slots = [clause for name in atoms for clause in clauses[name]]
    for template in templates:
        clause = template.format(*slots)
        sentence = f"{clause} " if clause.endswith(".") else f"{clause}. "
        for opener in _OPENERS:
            if text.startswith(sentence, len(opener)) and text.startswith(opener):
                return opener + sentence
    return None


@lru_cache(maxsize=65_536)
def _templates(formula: Formula) -> tuple[tuple[str, ...], tuple[str, ...]]:
    atoms = atom_names(formula)
    wordings = (Wording(), Wording(inclusive=True))
    texts = (each.text for wording in wordings for each in wording.templates(formula, atoms, premise=True))
    return atoms, tuple(dict.fromkeys(texts))
