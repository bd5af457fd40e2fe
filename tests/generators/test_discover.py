from itertools import permutations

import pytest

from logicforms import check_all, discover, parse_rule, parse_rules
from logicforms.corpus.seeds import bundled_seeds
from logicforms.errors import InputError
from logicforms.logic.enumeration import canonical
from logicforms.logic.formula import Atom, substitute
from logicforms.logic.validity import idle_premises


@pytest.fixture(scope="module")
def found():
    return discover()


def test_the_output_is_a_rules_file_of_true_claims_with_no_idle_premise(found, tmp_path):
    found.save(tmp_path / "small.rules")
    verdicts = check_all(tmp_path / "small.rules")
    assert [verdict.rule for verdict in verdicts] == found.rules and all(verdicts)
    assert len({rule.name for rule in found.rules}) == len(found.rules) > 200
    assert not any(map(idle_premises, found.rules))


def test_no_rule_is_a_renaming_of_another(found):
    def renamings(rule):
        for names in permutations("abc", len(rule.atoms)):
            atoms = dict(zip(rule.atoms, map(Atom, names), strict=True))
            yield frozenset(substitute(each, atoms) for each in rule.premises), substitute(rule.conclusion, atoms)

    forms = [form for rule in found.rules for form in set(renamings(rule))]
    assert len(forms) == len(set(forms))


def test_the_textbook_rules_are_found_and_the_paradoxes_are_not(found):
    names = {rule.name for rule in found.rules}
    assert names >= {"modus_ponens", "modus_tollens", "hypothetical_syllogism", "disjunctive_syllogism"}
    assert names >= {"affirming_consequent", "denying_antecedent", "inverse"}
    assert canonical(parse_rule("~p |- p -> q")) not in found.rules


def test_a_model_that_always_says_entailment_fails_all_but_the_valid_rules(mock_endpoint):
    mock_endpoint.respond = lambda prompt: "entailment"
    seeds = bundled_seeds().pairs[:40]
    ranked = discover("openai:mock", base_url=mock_endpoint.url, size=4, budget=60, seeds=seeds)
    assert 50 <= ranked.queries <= 60 and len(mock_endpoint.requests) <= 60
    assert [each.failures.score for each in ranked.findings] == sorted(
        (float(not rule.claims_valid) for rule in ranked.rules), reverse=True
    )
    worst = ranked.findings[0]
    assert worst.example.formula == worst.rule.show() and worst.prediction == "entailment"
    assert worst.failures.n > ranked.findings[-1].failures.n and ranked.findings[-1].example is None
    assert parse_rules(ranked.text()) == ranked.rules


def test_a_small_budget_is_kept_and_the_rules_that_it_misses_come_last(mock_endpoint):
    mock_endpoint.respond = lambda prompt: "neutral"
    ranked = discover("openai:mock", base_url=mock_endpoint.url, size=4, budget=5, seeds=bundled_seeds().pairs[:40])
    assert ranked.queries == len(mock_endpoint.requests) == 5
    assert [each.failures is None for each in ranked.findings[:3]] == [False, False, True]


def test_the_command_writes_rules_and_refuses_sizes_past_the_limit(run):
    status, output, _ = run("discover", "--size", 4, "--connectives", "->")
    assert status == 0 and "modus_ponens: p -> q, p |- q\n" in output and "&" not in output
    with pytest.raises(InputError, match="size must be"):
        discover(size=50)
