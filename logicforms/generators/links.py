"""Decides which atoms of a rule may be bound to a seed's premise and hypothesis without changing the verdict."""

import re
from dataclasses import replace

from logicforms.logic.formula import Atom, Connective, Formula, Not, iff, implies, operands_of, subformulas
from logicforms.logic.rule import Rule
from logicforms.logic.validity import entails, judge

Link = tuple[str, str]
"""The names of a premise atom and of its hypothesis atom, such as `p1` and `h1`."""


def safe_links(rule: Rule) -> tuple[Link, ...]:
    """The rule's p/h couples if seed pairs can stand for them; else none, and every atom gets an unrelated sentence.

    A real pair lies between no link at all and a paraphrase. Verdicts only move one way as background is added,
    so it is enough that both ends give the rule's own verdict.
    """
    links = tuple(
        (name, f"h{name[1:]}") for name in rule.atoms if re.fullmatch(r"p\d*", name) and f"h{name[1:]}" in rule.atoms
    )
    same = judge(replace(rule, given=rule.given + as_paraphrases(links))).verdict == judge(rule).verdict
    return links if same else ()


def as_paraphrases(links: tuple[Link, ...]) -> tuple[Formula, ...]:
    """The most that seed pairs can add to the premises."""
    return tuple(iff(Atom(premise), Atom(hypothesis)) for premise, hypothesis in links)


def guarantees_background(rule: Rule, links: tuple[Link, ...]) -> bool:
    """Whether entailed seed pairs, bound to `links`, make everything after `given` true."""
    known = [implies(Atom(premise), Atom(hypothesis)) for premise, hypothesis in links]
    return all(entails(known, formula) for formula in rule.given)


def supposes_hypothesis(rule: Rule, link: Link) -> bool:
    """Whether "if h" introduces things that a definite in `p` could then point back to."""
    premise, hypothesis = map(Atom, link)
    for formula in subformulas(*rule.premises, rule.conclusion):
        sides = operands_of(formula, Connective.IMPLIES) or operands_of(formula, Connective.IFF)
        if sides and sides[0] != Not(hypothesis) and hypothesis in subformulas(sides[0]):  # noqa: SIM102
            if premise in subformulas(sides[1]):
                return True
    return False
