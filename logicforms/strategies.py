"""Hypothesis strategies for formulas and rules, and one assertion for your own rule files.

>>> from hypothesis import given
>>> from logicforms import check, strategies
>>> @given(strategies.fallacies())
... def test_a_fallacy_has_a_countermodel(rule):
...     assert check(rule).countermodel is not None
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from hypothesis import strategies as st

from logicforms.grammar.catalogue import RuleSource, catalogue, load_rules
from logicforms.logic.formula import Atom, Compound, Connective, Formula, Not, substitute
from logicforms.logic.rule import Rule
from logicforms.logic.validity import Relation, judge, require_claims

__all__ = ["assert_rules_hold", "contradictions", "fallacies", "formulas", "rules", "valid_rules"]

_ATOMS = ("p", "q", "r", "s")


def assert_rules_hold(source: RuleSource | Iterable[RuleSource]) -> None:
    """Fail, with every false claim and its countermodel, unless all rules of a file, text or list hold."""
    __tracebackhide__ = True
    require_claims(load_rules(source))


def formulas(atoms: Sequence[str] = _ATOMS, max_leaves: int = 6) -> st.SearchStrategy[Formula]:
    """Any formula over these atoms. It shrinks towards a single atom."""

    def joined(parts: st.SearchStrategy[Formula]) -> st.SearchStrategy[Formula]:
        return st.one_of(
            st.builds(Not, parts),
            st.builds(Compound, st.sampled_from(Connective), st.tuples(parts, parts)),
            st.builds(Compound, st.sampled_from([Connective.AND, Connective.OR]), st.tuples(parts, parts, parts)),
        )

    return st.recursive(st.sampled_from(atoms).map(Atom), joined, max_leaves=max_leaves)


def rules(atoms: Sequence[str] = _ATOMS, max_premises: int = 3, max_leaves: int = 6) -> st.SearchStrategy[Rule]:
    """Any rule. Its claim may be false, and its premises inconsistent."""
    parts = formulas(atoms, max_leaves)
    return st.builds(Rule, st.lists(parts, min_size=1, max_size=max_premises).map(tuple), parts, st.booleans())


def valid_rules(atoms: Sequence[str] = _ATOMS) -> st.SearchStrategy[Rule]:
    """`|-` rules whose premises are consistent and entail the conclusion."""
    return _with_verdict("entailment", atoms)


def fallacies(atoms: Sequence[str] = _ATOMS) -> st.SearchStrategy[Rule]:
    """`|/-` rules whose premises leave the conclusion open."""
    return _with_verdict("neutral", atoms)


def contradictions(atoms: Sequence[str] = _ATOMS) -> st.SearchStrategy[Rule]:
    """`|/-` rules whose premises are consistent and refute the conclusion."""
    return _with_verdict("contradiction", atoms)


def _with_verdict(verdict: Relation, atoms: Sequence[str]) -> st.SearchStrategy[Rule]:
    """Random rules seldom have a chosen verdict, so substitution instances of the catalogue are mixed in."""

    def instances(rule: Rule) -> st.SearchStrategy[Rule]:
        replacements = st.fixed_dictionaries(dict.fromkeys(rule.atoms, formulas(atoms, max_leaves=2)))
        return replacements.map(lambda chosen: rule.map(lambda formula: substitute(formula, chosen)))

    known = [rule for rule in catalogue() if not rule.given and judge(rule).verdict == verdict]
    candidates = st.sampled_from(known).flatmap(instances) | rules(atoms, max_premises=2, max_leaves=3)
    return candidates.filter(lambda rule: judge(rule).verdict == verdict).map(
        lambda rule: replace(rule, claims_valid=verdict == "entailment", name=None)
    )
