from dataclasses import replace

import pytest

import logicforms
from logicforms.attacks.measures import formula_counts, overlap_f1
from logicforms.corpus.seeds import bundled_seeds
from logicforms.errors import ClaimError, InputError
from logicforms.grammar.catalogue import bundled_rules

PAIRS = bundled_seeds().pairs[:30]
NINE = bundled_rules("logicattack")


def yes_man(premise, hypothesis):
    return "entailment"


def scores(named):
    return {name: score.score for name, score in named.items()}


@pytest.fixture(scope="module")
def agreeable():
    return logicforms.attack(PAIRS, yes_man, limit=12, controls=5)


def test_a_model_that_always_says_entailment_looks_robust_but_fails_the_controls(agreeable):
    assert scores(agreeable.groups) == {rule.name: rule.name == "negate_hypothesis" for rule in NINE}
    by_gold = {entry["name"]: entry["score"] for entry in agreeable.summary["controls_by_gold"]}
    assert by_gold == {"neutral": 1, "contradiction": 1, "entailment": 0}
    assert agreeable.groups["modus_tollens"].n == 12
    assert all(0 < score.n <= 5 for score in agreeable.controls.values())


def test_a_model_that_is_always_right_is_never_fooled(agreeable):
    truth = {tuple(each.input.values()): each.gold for each in (*agreeable.outcomes, *agreeable.control_outcomes)}
    run = logicforms.attack(PAIRS[::-1], lambda *pair: truth.get(pair, "entailment"), limit=12, controls=5)
    assert {outcome.status for outcome in run.outcomes} == {"failed"}
    assert set(scores(run.controls).values()) == {0}


def test_only_pairs_that_the_model_gets_right_are_attacked(agreeable):
    missed = agreeable.outcomes[0].original

    def model(*pair):
        return "neutral" if pair == (missed["premise"], missed["hypothesis"]) else "entailment"

    run = logicforms.attack(PAIRS, model, limit=12, controls=5)
    *tried, skipped = run.outcomes
    assert (skipped.id, skipped.status, skipped.variant, skipped.correct) == (missed["id"], "skipped", None, None)
    assert tried == [outcome for outcome in agreeable.outcomes if outcome.source_id != missed["id"]]
    assert run.control_outcomes == agreeable.control_outcomes


def test_a_failed_request_is_no_success_and_closes_the_gate(mock_endpoint):
    mock_endpoint.respond = lambda prompt: mock_endpoint.error(400) if "Hypothesis: If" in prompt else "entailment"
    run = logicforms.attack(PAIRS, "openai:mock", base_url=mock_endpoint.url, limit=2, controls=1)
    assert {each.status for each in run.outcomes if each.group == "transposition_1"} == {"skipped"}
    assert run.groups["transposition_1"].n == 0
    assert "requests failed" in logicforms.gate_failures(run, over=1)[0]


def test_the_gate(agreeable):
    rate = agreeable.overall.score
    assert logicforms.gate_failures(agreeable, over=rate) == []
    assert "success rate" in logicforms.gate_failures(agreeable, over=rate - 0.01)[0]
    assert "controls" in logicforms.gate_failures(agreeable, over=rate, controls_over=0.5)[0]
    hopeless = logicforms.attack(PAIRS, lambda premise, hypothesis: "neutral", limit=2)
    assert "could not be measured" in logicforms.gate_failures(hopeless, over=1)[0]


def test_own_rules():
    run = logicforms.attack(PAIRS, yes_man, rules=["mine: p -> h, h |/- p", "p & h |- h"], limit=3)
    assert scores(run.groups) == {"mine": 1, "p & h |- h": 0}
    assert "(mine: p -> h, h |/- p)" in run.signature
    with pytest.raises(ClaimError):
        logicforms.attack(PAIRS, yes_man, rules="p -> h, h |- p")


def test_success_is_split_by_the_form_of_negation():
    def model(premise, hypothesis):
        return "neutral" if "not the case" in premise + hypothesis else "entailment"

    for wrap_all, form, score in ((False, "direct", 0), (True, "wrapped", 1)):
        run = logicforms.attack(PAIRS, model, rules="modus_tollens", controls=1, wrap_all=wrap_all)
        split = run.summary["splits"]["negation"]
        assert split[form]["score"] == score
        assert split[form]["n"] > run.overall.n / 2


def test_repeated_ids_and_rows_do_not_mix_up_originals():
    run = logicforms.attack([replace(pair, id="same") for pair in PAIRS * 2], yes_man, rules="negate_hypothesis")
    assert run.summary["skipped"]["repeated pairs"] == len(PAIRS)
    assert run.overall.n > 20
    assert all(overlap_f1(each.original["premise"], each.variant["premise"]) > 0.7 for each in run.outcomes)


def test_a_single_pair_still_gets_every_control(agreeable):
    pair = logicforms.Pair("1", "A dog runs.", "An animal moves.", "entailment")
    run = logicforms.attack([pair], yes_man)
    assert list(run.controls) == list(agreeable.controls)
    assert (run.groups["modus_tollens"].n, run.groups["constructive_dilemma"].n) == (1, 0)
    tollens = run.outcomes[0]
    assert tollens.variant["premise"] == "If a dog runs, then an animal moves. No animal moves."
    assert tollens.measures["overlap_f1"] == pytest.approx(2 * 6 / (6 + 14))


def test_data_without_entailed_pairs_is_refused():
    with pytest.raises(InputError, match="labelled entailment"):
        logicforms.attack([replace(pair, label="neutral") for pair in PAIRS], yes_man)


def test_counts_equal_table_5_of_the_paper():
    assert [tuple(formula_counts(rule.show()).values()) for rule in NINE] == [
        (2, 1, 0, 1, 4),
        (0, 2, 2, 2, 8),
        (4, 2, 2, 2, 8),
        (2, 2, 2, 2, 8),
        (2, 0, 0, 2, 4),
        (2, 0, 0, 2, 4),
        (1, 0, 1, 1, 4),
        (1, 0, 1, 1, 4),
        (1, 0, 0, 0, 2),
    ]


def test_similarities_on_request():
    encoder = "sentence-transformers/all-MiniLM-L6-v2"
    run = logicforms.attack(PAIRS, yes_man, limit=2, controls=1, bertscore=encoder, similarity=True)
    measures = {group["name"]: group["measures"] for group in run.summary["groups"]}
    assert 1 > measures["negate_hypothesis"]["bertscore"] > measures["modus_tollens"]["bertscore"] > 0
    assert 0.5 < run.summary["measures"]["embedding_similarity"] < 1
