from collections import Counter

import pytest

from logicforms import catalogue, check
from logicforms.grammar.catalogue import bundled_rules
from logicforms.logic.formula import Connective, Not, operands_of, subformulas
from logicforms.logic.validity import entails
from logicforms.realizers.connectives import needs_inclusive_or
from logicforms.strategies import assert_rules_hold


def test_every_bundled_claim_holds():
    assert_rules_hold([*catalogue(), *bundled_rules("logicattack_controls")])


def test_names_and_formulas_are_distinct_and_labels_are_balanced():
    rules = catalogue()
    assert len({rule.name for rule in rules}) == len(set(rules)) == len(rules) >= 50
    assert min(Counter(check(rule).verdict for rule in rules).values()) > len(rules) / 4


def test_a_name_tells_the_label():
    for rule in catalogue():
        is_contradiction = rule.name.startswith("contradicting_") or rule.name == "negate_hypothesis"
        assert (check(rule).verdict == "contradiction") == is_contradiction, rule


@pytest.mark.parametrize("rule", catalogue(), ids=lambda rule: rule.name)
def test_no_rule_rests_on_a_paradox_of_the_material_conditional(rule):
    for node in subformulas(*rule.premises, rule.conclusion):
        assert not (isinstance(node, Not) and operands_of(node.operand, Connective.IMPLIES))
    if check(rule).verdict != "neutral":
        for side in operands_of(rule.conclusion, Connective.IMPLIES):
            assert not entails(rule.premises, side)
            assert not entails(rule.premises, Not(side))


def test_no_control_depends_on_how_or_is_heard():
    with_or = [rule for rule in bundled_rules("logicattack_controls") if " | " in rule.show()]
    assert with_or
    assert not any(map(needs_inclusive_or, with_or))
