from itertools import product
from random import Random

import pytest

from logicforms import catalogue, parse_rule
from logicforms.grammar.parser import parse_formula
from logicforms.logic.columns import Columns, relation
from logicforms.logic.contrasts import conclusion_set, contrast_set, mirrored
from logicforms.logic.edits import formula_edits
from logicforms.logic.forms import denial, is_instance, put_literals
from logicforms.logic.formula import is_true
from logicforms.logic.intuition import negates_a_conditional, reader_agrees
from logicforms.logic.printer import show
from logicforms.logic.validity import idle_premises, judge
from logicforms.records import LABELS

PARAPHRASE = (parse_formula("p <-> h"),)


def test_columns_agree_with_the_solver_on_the_catalogue():
    for rule in catalogue():
        columns = Columns(rule.atoms)
        assert relation(columns.of_all(rule.premises + rule.given), columns.of(rule.conclusion)) == judge(rule).verdict


def test_nearly_every_rule_gets_its_conclusion_under_all_three_labels():
    sets = {rule.name: (rule, contrast_set(rule, Random(0))) for rule in catalogue()}
    assert sum(twins is None for _, twins in sets.values()) <= 7
    for rule, twins in (entry for entry in sets.values() if entry[1]):
        assert [judge(twin.rule).verdict for twin in twins] == [twin.label for twin in twins] == list(LABELS)
        assert {twin.rule.conclusion for twin in twins} == {rule.conclusion}
        assert [twin.rule for twin in twins if not twin.edits] == [rule]
        for twin in (twin for twin in twins if twin.edits):
            assert judge(twin.rule).holds and reader_agrees(twin.rule) and not idle_premises(twin.rule)
            assert not any(map(negates_a_conditional, twin.rule.premises))


def test_the_contradicting_twin_of_modus_ponens_is_one_flip_away():
    refuted = contrast_set(parse_rule("p -> q, p |- q"), Random(0))[2]
    assert (refuted.rule.show(), refuted.edits) == ("p -> ~q, p |/- q", ("flip a literal",))


def test_all_four_edits_occur():
    rules = [parse_rule("p -> q, p |- q"), parse_rule("p & q |- p")]
    used = {edit for seed in range(150) for rule in rules for edit in contrast_set(rule, Random(seed))[1].edits}
    assert used == {"flip a literal", "reverse a conditional", "swap a connective", "drop a premise"}


def test_twins_on_a_seed_pair_keep_their_label_even_if_it_is_a_paraphrase():
    for seed in range(10):
        for twin in contrast_set(parse_rule("p -> h, ~h |- ~p"), Random(seed), PARAPHRASE):
            assert judge(parse_rule(f"{twin.rule.show()} given p <-> h")).verdict == twin.label


def test_a_conclusion_that_a_seed_pair_makes_true_gets_twins_with_other_conclusions():
    rule = parse_rule("p -> h |- ~h -> ~p")
    assert contrast_set(rule, Random(0), PARAPHRASE) is None
    twins = conclusion_set(rule, Random(0), PARAPHRASE)
    assert [twin.label for twin in twins] == list(LABELS)
    assert {twin.rule.premises for twin in twins} == {rule.premises}


def test_denying_the_conclusion_trades_entailment_for_contradiction():
    twins = contrast_set(parse_rule("p -> q, p |- q"), Random(0))
    assert mirrored(twins)[2].rule.show() == "p -> q, p |/- ~q"


@pytest.mark.parametrize(
    ("rule", "agrees"),
    [
        ("~p |- p -> q", False),
        ("q |- p -> q", False),
        ("p, q |- p <-> q", False),
        ("p -> ~q |/- p -> q", False),
        ("p -> r, r -> ~q |/- p -> q", False),
        ("p & ~q |/- p -> q", True),
        ("q -> p |/- p -> q", True),
        ("p -> q |- ~q -> ~p", True),
    ],
)
def test_where_readers_and_the_material_conditional_part(rule, agrees):
    assert reader_agrees(parse_rule(rule)) is agrees


@pytest.mark.parametrize("text", ["p", "~p", "p & ~q", "p | q", "p -> (q -> r)", "p <-> q", "p ^ q", "~(p & q)"])
def test_a_denial_is_the_contradictory_and_negates_no_conditional(text):
    formula = parse_formula(text)
    assert not negates_a_conditional(denial(formula))
    assert not any(negates_a_conditional(changed) for _, changed in formula_edits(formula))
    for values in product((False, True), repeat=3):
        case = dict(zip("pqr", values, strict=True))
        assert is_true(denial(formula), case) != is_true(formula, case)


def test_negated_atoms_leave_no_double_negation():
    assert show(put_literals(parse_formula("~p -> ~(p & q)"), {"p": parse_formula("~p")})) == "p -> ~(~p & q)"


def test_a_rule_is_known_under_any_polarity_and_order():
    tollens = parse_rule("p -> q, ~q |- ~p")
    assert is_instance(parse_rule("b, ~a -> ~b |- a"), tollens)
    assert not is_instance(parse_rule("a -> b, a |- b"), tollens)
