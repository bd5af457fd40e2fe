from dataclasses import replace
from random import Random

import pytest

from logicforms import catalogue, parse_rule
from logicforms.logic.chains import can_link, chain_set
from logicforms.logic.contrasts import contrast_set
from logicforms.logic.distractors import look_alike, with_distractors
from logicforms.logic.forms import is_instance
from logicforms.logic.formula import is_true
from logicforms.logic.proofs import countermodels, needs_every_premise, proves
from logicforms.logic.validity import idle_premises, judge
from logicforms.records import LABELS

LINKS = {rule.name: rule for rule in catalogue() if can_link(rule)}


@pytest.mark.parametrize("depth", range(2, 9))
def test_a_chain_applies_as_many_catalogue_rules_as_its_depth_and_needs_every_premise(depth):
    for seed in range(3):
        twins = chain_set(depth, list(LINKS.values()), LINKS["modus_tollens"], Random(seed))
        assert [judge(twin.rule).verdict for twin in twins] == list(LABELS)
        for twin in twins[::2]:
            assert len(twin.proof) == depth < len(twin.rule.premises)
            assert "modus_tollens" in {step.name for step in twin.proof}
            assert all(is_instance(step, LINKS[step.name]) for step in twin.proof)
            assert proves(twin.proof, twin.rule, twin.label)
            assert not idle_premises(twin.rule)


@pytest.mark.parametrize("count", [1, 2, 5])
def test_exactly_the_distractors_are_idle(count):
    for seed in range(5):
        chance = Random(seed)
        bare = chain_set(3, list(LINKS.values()), LINKS["modus_ponens"], chance)
        twins = with_distractors(bare, count, chance, exactly=True)
        assert [judge(twin.rule).verdict for twin in twins] == list(LABELS)
        assert [len(idle_premises(twin.rule)) for twin in twins[::2]] == [count, count]


def test_distractors_make_twins_with_other_connectives_look_alike():
    bare = contrast_set(parse_rule("p -> q |- ~q -> ~p"), Random(0))
    twins = with_distractors(bare, 1, Random(0), exactly=False)
    assert look_alike(twins) and not look_alike(bare)
    assert [judge(twin.rule).verdict for twin in twins] == list(LABELS)


@pytest.mark.parametrize(
    "steps",
    [
        ["b -> c, b |- c"],
        ["a -> b, a |- b"],
        ["a -> b, a |- c"],
        ["b -> c, b |- c", "a -> b, a |- b"],
        [],
    ],
)
def test_a_proof_with_a_gap_a_bad_step_or_another_ending_is_refused(steps):
    rule = parse_rule("a -> b, b -> c, a |- c")
    assert proves([parse_rule("a -> b, a |- b"), parse_rule("b -> c, b |- c")], rule, "entailment")
    assert not proves(list(map(parse_rule, steps)), rule, "entailment")


def test_a_distractor_that_opens_a_short_cut_is_noticed():
    step = parse_rule("a -> b, a |- b")
    assert needs_every_premise([step], step)
    assert not needs_every_premise([step], replace(step, premises=(*step.premises, step.conclusion)))


def test_a_countermodel_does_not_make_a_conditional_true_by_default():
    rule = parse_rule("q -> p |/- p -> q")
    against, favouring = countermodels(rule)
    assert against == {"p": True, "q": False} and favouring == {"p": True, "q": True}
    assert is_true(rule.premises[0], against)
