import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logicforms import check, parse_rule, strategies
from logicforms.errors import InputError
from logicforms.logic.formula import Atom, Not, substitute
from logicforms.logic.printer import show
from logicforms.logic.truth_table import truth_table
from logicforms.logic.validity import idle_premises

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def value(formula, row):
    """An evaluator that shares nothing with the product's."""
    if isinstance(formula, Atom):
        return row[formula.name]
    if isinstance(formula, Not):
        return not value(formula.operand, row)
    values = [value(operand, row) for operand in formula.operands]
    true = sum(values)
    by_symbol = {
        "&": true == len(values),
        "|": true > 0,
        "^": true == 1,
        "<->": true != 1,
        "->": values != [True, False],
    }
    return by_symbol[formula.connective.value]


def verdict_by_table(rule):
    rows = [dict(zip(rule.atoms, values, strict=True)) for values in product([False, True], repeat=len(rule.atoms))]
    outcomes = {value(rule.conclusion, row) for row in rows if all(value(each, row) for each in rule.premises)}
    return ["inconsistent", "entailment", "contradiction", "neutral"][(True in outcomes) + 2 * (False in outcomes)]


@settings(quick, max_examples=500)
@given(strategies.rules(max_leaves=8))
def test_the_solver_agrees_with_a_truth_table(rule):
    assert check(rule).verdict == verdict_by_table(rule)


@quick
@given(strategies.fallacies() | strategies.contradictions())
def test_a_countermodel_refutes(rule):
    countermodel = check(rule).countermodel
    assert all(value(premise, countermodel) for premise in rule.premises)
    assert not value(rule.conclusion, countermodel)


@quick
@given(strategies.valid_rules(), st.fixed_dictionaries(dict.fromkeys("pqrs", strategies.formulas("abc", 3))))
def test_validity_survives_substitution(rule, replacements):
    assert check(rule).holds
    assert check(rule.map(lambda formula: substitute(formula, replacements))).countermodel is None


@quick
@given(strategies.rules(), st.permutations("abcd"), st.lists(st.booleans(), min_size=4, max_size=4))
def test_every_verdict_survives_renaming_and_flipping_atoms(rule, names, flips):
    literals = {old: Not(Atom(new)) if flip else Atom(new) for old, new, flip in zip("pqrs", names, flips, strict=True)}
    assert check(rule.map(lambda formula: substitute(formula, literals))).verdict == check(rule).verdict


@quick
@given(
    strategies.rules(atoms=["p", "h12", "rain", "is_wet", "x_y2", "φ"]), st.sampled_from(["ascii", "unicode", "latex"])
)
def test_printing_and_parsing_round_trip(rule, notation):
    assert parse_rule(rule.show(notation)) == rule


@pytest.mark.parametrize(
    ("text", "verdict", "holds", "explanation"),
    [
        ("((p->h) & ~h) |- ~p", "entailment", True, "follows"),
        ("p->h, h |- p", "neutral", False, "p=false, h=true); write |/-"),
        ("p->h, p |/- h", "entailment", False, "the rule is valid"),
        ("p |/- ~h given p->h", "contradiction", True, "countermodel"),
        ("p, ~p |- q", "inconsistent", False, "cannot all be true"),
        ("p, ~p |/- q", "inconsistent", False, "cannot all be true"),
        ("|- p | ~p", "entailment", True, "follows"),
    ],
)
def test_claims(text, verdict, holds, explanation):
    result = check(text)
    assert (result.verdict, result.holds, bool(result)) == (verdict, holds, holds)
    assert explanation in result.explanation


@pytest.mark.parametrize("connective", ["->", "<->"])
def test_a_long_chain(connective):
    chain = ", ".join(f"a{n} {connective} a{n + 1}" for n in range(300))
    assert check(f"{chain}, a0 |- a300").holds


def test_a_rule_too_hard_for_the_solver_is_refused():
    names = [f"a{n}" for n in range(60)]
    with pytest.raises(InputError, match="too hard"):
        check(f"{' ^ '.join(names)} |- {' ^ '.join(reversed(names))}")


def test_premises_that_are_not_needed():
    assert [show(each) for each in idle_premises(parse_rule("p -> q, r, p |- q"))] == ["r"]


def test_a_truth_table_marks_its_countermodels():
    table = truth_table(parse_rule("p -> q, q |- p"))
    assert [table.rows[index] for index in table.countermodels] == [(False, True, True, True, False)]


def test_a_users_file_is_asserted_in_one_call(tmp_path):
    path = tmp_path / "mine.rules"
    path.write_text("good: p, q |- p\nbad: p | q |- p\nworse: p |/- p\n")
    with pytest.raises(AssertionError, match=re.compile("bad.*p=false, q=true.*worse", re.DOTALL)):
        strategies.assert_rules_hold(path)


def test_notebook_display():
    verdict = check("swap: p <-> q |- q <-> p")
    assert "p ↔ q ⊢ q ↔ p" in verdict._repr_html_()
    assert verdict.rule._repr_latex_() == r"$p \leftrightarrow q \vdash q \leftrightarrow p$"
