import json
import math
from dataclasses import replace

import pytest
from typer.testing import CliRunner

import logicforms
from logicforms.attacks import EachWord, Recipe, one_by_one
from logicforms.attacks.goals import ANSWER_GOALS, importance
from logicforms.attacks.recipes import RECIPES
from logicforms.cli import app
from logicforms.errors import InputError
from logicforms.records import Guess, Pair, Prediction

SHOUT = Recipe("shout", [EachWord(lambda word: [word.upper(), word + "!", word * 2])], one_by_one)
OTHER_RECIPES = ["logic", "deepwordbug", "viper", "paraphrase", "pwws", "genetic", "pso", "textfooler", "textbugger"]
LONG = "Which famous person built the large old mill near the small village?"


def attack(data, model, **options):
    return logicforms.attack(data, model, **{"quality": False} | options)


@pytest.mark.parametrize("recipe", OTHER_RECIPES)
def test_each_recipe_fools_a_parrot(recipe, questions, parrot, wordnet):
    run = attack(questions, parrot, recipe=recipe)
    assert run.overall.n == 3 and run.overall.score == 1
    for outcome in run.outcomes:
        assert parrot(outcome.variant["question"], outcome.variant["context"]) == outcome.prediction == "Rosa Finch"


@pytest.mark.parametrize("name", [name for name in RECIPES if name != "logic"])
@pytest.mark.parametrize("budget", [1, 3, 12])
def test_the_budget_is_strict(name, budget, ask):
    asked = []

    def steady(question, context):
        asked.append(question)
        return "Ada Brook"

    recipe = replace(RECIPES[name], edits=SHOUT.edits, constraints=())
    (outcome,) = attack([ask(LONG, "Ada Brook")], steady, recipe=recipe, budget=budget).outcomes
    assert (outcome.status, outcome.variant) == ("failed", None)
    assert len(set(asked)) == len(asked) == outcome.queries <= budget


@pytest.mark.parametrize("name", ["faithful", "textfooler", "pwws", "genetic", "pso", "bert-attack", "deepwordbug"])
def test_scores_lead_a_search_to_two_edits_that_work_only_together(name, ask):
    def victim(question, context):
        hits = sum(word not in question.split() for word in ("built", "mill"))
        return {"answer": "Tom Vale" if hits == 2 else "Ada Brook", "score": 1 - hits / 3}

    recipe = replace(RECIPES[name], edits=SHOUT.edits, constraints=())
    (outcome,) = attack([ask(LONG, "Ada Brook")], victim, recipe=recipe).outcomes
    assert outcome.status == "succeeded"


def test_deleting_a_word_to_rank_it_is_no_success(ask):
    recipe = replace(RECIPES["textfooler"], edits=SHOUT.edits, constraints=())
    run = attack([ask(LONG, "Ada Brook")], lambda q, c: "Ada Brook" if len(q) >= len(LONG) else "Tom", recipe=recipe)
    assert run.outcomes[0].status == "failed"


def test_a_rejected_variant_costs_no_query(questions, parrot):
    recipe = replace(SHOUT, constraints=[lambda variants, tools: [False] * len(variants)])
    assert [outcome.queries for outcome in attack(questions, parrot, recipe=recipe).outcomes] == [1, 1, 1]


def test_queries_are_counted_above_the_cache_and_apart_from_order(questions, parrot):
    model = logicforms.load_model(parrot, version="1")
    cold, warm = attack(questions, model, recipe="deepwordbug"), attack(questions[::-1], model, recipe="deepwordbug")
    assert warm.summary["usage"]["computed"] == 0
    assert warm.outcomes[::-1] == cold.outcomes


def test_questions_share_batches(questions, parrot):
    sizes = []

    def batched(pairs):
        sizes.append(len(pairs))
        return [parrot(*pair) for pair in pairs]

    attack(questions, batched, recipe=SHOUT)
    assert sizes == [3, 3]


def test_both_counts(questions):
    def victim(question, context):
        return "Ada Brook" if question == "Who built the old mill?" else "1901"

    run = attack(questions, victim, recipe=SHOUT)
    assert [outcome.status for outcome in run.outcomes] == ["succeeded", "failed", "skipped"]
    assert (run.overall.n, run.overall.score) == (2, 0.5)
    assert run.summary["search"]["robustqa_count"]["score"] == pytest.approx(2 / 3)
    assert run.summary["measures"]["exact_match_before"] == pytest.approx(2 / 3)
    assert run.summary["measures"]["f1_after"] == pytest.approx(1 / 3)
    assert (
        run.summary["measures"]["word_edit_distance"] == 0 and run.summary["measures"]["character_edit_distance"] == 5
    )
    assert logicforms.gate_failures(run, over=0.4) and not logicforms.gate_failures(run, over=0.5)


@pytest.mark.parametrize(
    ("first", "later", "met"),
    [
        ("Ada Brook", "Tom Vale", {"f1", "em", "either"}),
        ("Ada Brook", "Brook", {"em", "either"}),
        ("Brook", "Tom Vale", {"f1", "either"}),
        ("Brook", "Ada Vale", set()),
        ("Tom Vale", "1842", set()),
    ],
)
def test_goals(first, later, met, questions):
    assert {name for name, goal in ANSWER_GOALS.items() if goal.is_met(questions[0], first, later)} == met


def test_importance_follows_algorithm_one():
    def predicted(**odds):
        guesses = [Guess(name, math.log(p), ord(name), math.log(p)) for name, p in odds.items()]
        return Prediction(max(odds, key=odds.get), guesses=guesses)

    assert importance(predicted(a=0.9, b=0.1), predicted(a=0.6, b=0.4)) == pytest.approx(0.3)
    assert importance(predicted(a=0.9, b=0.1), predicted(a=0.2, b=0.7)) == pytest.approx(0.7 + 0.6)


def test_the_same_recipe_attacks_a_hypothesis():
    pairs = [
        Pair("1", "A dog runs.", "The animal moves.", "entailment"),
        Pair("2", "It is red.", "It is blue.", "neutral"),
    ]
    run = attack(
        pairs, lambda premise, hypothesis: "animal" in hypothesis or "blue" in hypothesis, recipe="deepwordbug"
    )
    first, second = run.outcomes
    assert (first.status, first.prediction, first.variant["premise"]) == ("succeeded", "not_entailment", "A dog runs.")
    assert second.status == "skipped"


def test_a_failed_request_is_not_a_robust_answer(mock_endpoint):
    mock_endpoint.respond = lambda prompt: "entailment" if "The animal moves." in prompt else mock_endpoint.error(500)
    pairs = [Pair("1", "A dog runs.", "The animal moves.", "entailment")]
    with pytest.raises(logicforms.LogicFormsError, match="every request failed"):
        attack(pairs, "openai:m", recipe="deepwordbug", base_url=mock_endpoint.url, retries=0)


@pytest.mark.parametrize("recipe", ["logic", "viper"])
def test_exports_are_valid_squad(recipe, squad_file, parrot, tmp_path):
    attack(squad_file, parrot, recipe=recipe, export=tmp_path / "all.json")
    attack(squad_file, parrot, recipe=recipe, export=tmp_path / "mixed.json", mix=1 / 3)
    for name, count in (("all.json", 3), ("mixed.json", 4)):
        paragraphs = json.loads((tmp_path / name).read_text())["data"][0]["paragraphs"]
        asked = [(paragraph["context"], entry) for paragraph in paragraphs for entry in paragraph["qas"]]
        assert len({entry["id"] for _, entry in asked}) == count
        for context, entry in asked:
            assert context.startswith(entry["answers"][0]["text"], entry["answers"][0]["answer_start"])


def test_the_page_shows_differences_as_text(ask, tmp_path):
    question = ask("Who built <b>it</b>?", "Ada Brook")
    attack([question], lambda q, c: "Ada Brook" if "built" in q else "<i>", recipe=SHOUT, output=tmp_path / "run")
    page = logicforms.report(tmp_path / "run").render("html")
    assert "Who <del>built</del><ins>BUILT</ins> &lt;b&gt;it" in page and "<i>" not in page


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"budget": 0}, "at least 1"),
        ({"recipe": "nothing"}, "textfooler"),
        ({"recipe": "logicattack"}, "no pairs"),
        ({"goal": "label"}, "either, f1, em"),
        ({"rules": "p |- p"}, "--rule does not apply"),
        ({"recipe": "viper", "synonyms": "mlm"}, "--synonyms does not apply"),
        ({"recipe": "pwws", "wordnet": "nowhere"}, "no data.noun"),
        ({"mix": 0.1}, "goes with --export"),
    ],
)
def test_bad_options(options, cause, squad_file, parrot):
    with pytest.raises(InputError, match=cause):
        attack(squad_file, parrot, **options)


def test_an_export_never_replaces_its_input(squad_file, parrot):
    with pytest.raises(InputError, match="overwrite"):
        attack(squad_file, parrot, export=squad_file)


@pytest.mark.slow
@pytest.mark.parametrize("recipe", ["faithful", "bert-attack", "textfooler", "textbugger"])
def test_real_models_from_the_command_line(recipe, squad_file, tmp_path, wordnet):
    model = "distilbert/distilbert-base-cased-distilled-squad"
    command = [
        "attack",
        str(squad_file),
        "--model",
        model,
        "--recipe",
        recipe,
        "--budget",
        "20",
        "-o",
        str(tmp_path / "run"),
    ]
    result = CliRunner().invoke(app, command)
    assert result.exit_code == 0, result.output
    run = logicforms.load_run(tmp_path / "run")
    assert run.overall.n == 3 and all(1 < outcome.queries <= 20 for outcome in run.outcomes)
    for outcome in run.outcomes:
        if outcome.variant:
            assert outcome.prediction != outcome.gold
            assert {"perplexity", "grammatical_errors", "embedding_similarity"} <= set(outcome.measures)
