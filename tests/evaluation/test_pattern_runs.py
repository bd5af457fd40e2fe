"""`evaluate` with patterns, from the options to the report."""

import json

import pytest

import logicforms
from logicforms.errors import InputError
from logicforms.evaluation.pattern_summary import paired_change
from logicforms.records import Pair

T5 = "google-t5/t5-small"
TRAINED = "mnli hypothesis: {hypothesis} premise: {premise}"


def pairs_about(*subjects):
    return [
        Pair(f"{subject} {label}", f"The {subject} is sleeping in the garden.", hypothesis, label)
        for subject in subjects
        for hypothesis, label in (
            (f"The {subject} is sleeping.", "entailment"),
            (f"The {subject} is dreaming about a long holiday.", "neutral"),
            (f"The {subject} is not sleeping.", "contradiction"),
        )
    ]


PAIRS, TRAINING = pairs_about("dog", "cat"), pairs_about("boy", "girl", "man")
RTE = [Pair("1", "A.", "It is sleeping.", "entailment"), Pair("2", "A.", "It is not sleeping.", "not_entailment")]


def brittle(prompt):
    """Right, but only where the prompt has a caption for the hypothesis."""
    if "hypothesis:" not in prompt:
        return "<b>what?</b>"
    return "Contradiction" if " not " in prompt else "neutral" if "holiday" in prompt else "entailment."


def evaluate(data=PAIRS, model=brittle, **options):
    return logicforms.evaluate(data, logicforms.load_model(model, prompted=True), **options)


@pytest.fixture(scope="module")
def t5():
    return logicforms.load_model(T5, cache=False)


def test_groups_keep_their_order_and_the_table_ranks_them(tmp_path):
    run = evaluate(pattern=["<i>{premise}|{hypothesis}", TRAINED], output=tmp_path)
    lost, trained = run.summary["groups"]
    assert (lost["name"], lost["score"], lost["rank"], lost["unread"]) == ("<i>{premise}|{hypothesis}", 0, 2, 6)
    assert (trained["name"], trained["score"], trained["rank"], trained["majority"]) == (TRAINED, 1, 1, 1 / 3)
    assert (trained["change"]["from"], trained["change"]["score"]) == (lost["name"], 1)
    text = str(logicforms.report(tmp_path))
    assert text.index(f"1. {TRAINED}") < text.index("2. <i>") < text.index("such as '<b>what?</b>'")
    page = (tmp_path / "report.html").read_text()
    assert "&lt;i&gt;{premise}" in page and "<i>" not in page and "<b>what" not in page


def test_variations_are_compared_with_their_own_pattern():
    run = evaluate(pattern=["{premise} {hypothesis}", TRAINED], vary="swap,omit")
    changes = {group["name"]: group["change"] for group in run.summary["groups"] if group["variation"]}
    assert len(changes) == 8 and {change["from"] for change in changes.values()} == {TRAINED}
    assert changes["mnli {hypothesis} premise: {premise}"]["score"] == -1
    assert changes["mnli premise: {premise} hypothesis: {hypothesis}"]["score"] == 0
    assert sum(run.summary["skipped"].values()) == 2


def test_a_long_variation_is_shown_by_its_difference():
    text = str(logicforms.report(evaluate(model=lambda prompt: "neutral", vary="all")))
    assert "1. default" in text and 'as 1, without "Premise:"' in text and "as 1, swapped" in text


def test_verbalizers_share_the_replies_and_have_their_own_majority():
    run = evaluate(PAIRS[:4], lambda prompt: "a", pattern=TRAINED, verbalizer=["a,b,c", "a,b,a", "b,a,a"])
    assert run.summary["usage"]["computed"] == 4
    figures = [(group["score"], group["majority"], group["merges_labels"]) for group in run.summary["groups"]]
    assert figures == [(0.5, 0.5, False), (0.75, 0.75, True), (0.5, 0.5, True)]
    assert [outcome.prediction for outcome in run.outcomes[::4]] == ["entailment", "not_neutral", "not_entailment"]


def test_a_two_way_reply_is_no_answer_to_a_three_way_pattern():
    def scores(data, pattern):
        return [each.correct for each in evaluate(data, lambda prompt: "not_entailment", pattern=pattern).outcomes]

    assert scores(PAIRS[:3], TRAINED) == [False, False, False]
    assert scores(RTE, TRAINED) == [False, True]
    assert scores(PAIRS[:3], "rte sentence1: {premise} sentence2: {hypothesis}") == [False, True, True]


def test_what_cannot_be_scored_is_left_out_and_counted():
    run = evaluate(RTE, pattern=["rte", "squad"])
    assert list(run.groups) == ["rte (entailment,not_entailment,not_entailment)"]
    assert sorted(run.summary["skipped"].values()) == [2, 2, 2]


def test_one_heat_map_for_files_and_one_for_rules(write_pairs):
    corpus = logicforms.read("corpora/logicattack.jsonl")
    rte = write_pairs("rte.jsonl", [(pair.premise, pair.hypothesis, pair.label) for pair in RTE])
    run = evaluate([rte, corpus], pattern=[TRAINED, "{premise} {hypothesis}"])
    trained = run.summary["groups"][0]
    assert [(part["name"], part["n"]) for part in trained["files"]] == [("rte", 2), ("logicattack", len(corpus.pairs))]
    assert [part["name"] for part in trained["rules"]] == list(dict.fromkeys(pair.rule for pair in corpus.pairs))
    text = str(logicforms.report(run))
    assert "by pattern and file" in text and "by pattern and rule" in text


def test_the_consistency_check():
    def model(prompt):
        if prompt.startswith("mnli"):
            hypothesis, premise = prompt.removeprefix("mnli hypothesis: ").split(" premise: ")
            return "entailment" if set(hypothesis.split()) <= set(premise.split()) else "neutral"
        return "equivalent" if prompt.startswith("mrpc") else "?"

    texts = [("a b", "b a"), ("a b", "a"), ("a", "a b"), ("a", "c")]
    run = evaluate([Pair(str(x), *x, "neutral") for x in texts], model, pattern=TRAINED, consistency=True)
    check = run.summary["consistency"]
    mrpc, qqp = check["paraphrases"]
    assert (check["entailed"]["score"], check["both_ways"]["score"]) == (0.5, 0.25)
    assert [mrpc[key]["score"] for key in ("equivalent", "agreement", "confirmed")] == [1, 0.25, 0.25]
    assert qqp["equivalent"]["n"] == 0
    assert "consistency of equivalence" in str(logicforms.report(run))


def test_worked_examples_are_written_in_the_pattern():
    prompts = []
    options = {"pattern": "{hypothesis} ->", "verbalizer": "yes,maybe,no", "shots": 1, "shots_from": TRAINING[2:3]}
    evaluate(PAIRS[:1], prompts.append, **options)
    assert prompts == ["The boy is not sleeping. -> no\n\nThe dog is sleeping. ->"]


def test_an_endpoint_from_the_command_line(cli, mock_endpoint, write_pairs, tmp_path):
    mock_endpoint.respond = lambda prompt: "No." if " not " in prompt else "Yes, it does."
    data = write_pairs("dev.jsonl", [("{x} is in.", "{x} is not in.", "contradiction"), ("A.", "A.", "entailment")])
    patterns = [r"{premise}\nSo {hypothesis}", "{hypothesis}?"]
    command = ["evaluate", data, "--model", "openai:m", "--base-url", mock_endpoint.url, "--verbalizer", "yes,maybe,no"]
    command += [f"--pattern={pattern}" for pattern in patterns]
    assert cli(*command, "-o", tmp_path / "run")[0] == 0
    groups = json.loads((tmp_path / "run/summary.json").read_text())["groups"]
    assert [(group["name"], group["score"]) for group in groups] == [(pattern, 1) for pattern in patterns]
    assert "{x} is in.\nSo {x} is not in." in mock_endpoint.prompts
    status, _, error = cli(*command, "--scheme", "token")
    assert status == 2 and "needs a local model" in error


def test_the_original_t5_gets_its_trained_pattern(t5):
    run, given = logicforms.evaluate(PAIRS, t5), logicforms.evaluate(PAIRS, t5, pattern=TRAINED)
    assert list(run.groups) == ["the data"]
    assert [each.reply for each in run.outcomes] == [each.reply for each in given.outcomes]
    assert [outcome.reply for outcome in run.outcomes[:3:2]] == ["entailment", "contradiction"]


def test_every_scheme_works_and_four_share_one_pass(t5):
    schemes = ["string", "token", "normalised", "predictable", "baseline"]
    run = logicforms.evaluate(PAIRS, t5, pattern=TRAINED, scheme=schemes, fit=TRAINING, beams=2)
    assert [group["scheme"] for group in run.summary["groups"]] == schemes
    # This small model gets some pairs wrong in writing, and a fitted scheme can learn how.
    assert min(group.score for group in run.groups.values()) >= 2 / 3
    assert run.groups[f"{TRAINED} (baseline)"].score == 1
    assert run.summary["usage"]["computed"] == 2 * len(PAIRS) + len(TRAINING)
    assert len(set(run.summary["groups"][3]["tokens"].values())) == 3


def test_normalising_does_not_depend_on_the_batches(t5, monkeypatch):
    def predictions():
        run = logicforms.evaluate(PAIRS, t5, verbalizer="yes,no idea,no", scheme="normalized")
        return [outcome.prediction for outcome in run.outcomes]

    together = predictions()
    monkeypatch.setattr(t5.backend, "batch_size", 1)
    assert predictions() == together and len(set(together)) > 1


SHOUTED = [Pair("x", PAIRS[0].premise.upper(), "the dog is sleeping .", "neutral")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scheme": "baseline"}, "name a file of them with --fit"),
        ({"scheme": "baseline", "fit": TRAINING + SHOUTED, "limit": 1}, "overlaps the test data in 1 of"),
        ({"scheme": "baseline", "fit": TRAINING[:2]}, "no pair labelled contradiction"),
        ({"scheme": "token", "fit": TRAINING}, "--fit does not apply"),
        ({"scheme": "token", "beams": 2}, "--beams does not apply"),
        ({"scheme": "token", "verbalizer": "是,也许,否"}, "has no tokens for"),
        ({"scheme": "token", "pattern": "stsb"}, "need a written number"),
        ({"scheme": "normalised", "limit": 1}, "more than one pair"),
        ({"scheme": "letter", "pattern": TRAINED}, "not 'letter'"),
        ({"beams": 0}, "--beams must be from 1"),
        ({"vary": "shout"}, "--vary is one or more of"),
        ({"pattern": TRAINED, "cot": True}, "--cot does not apply"),
        ({"pattern": "mrpc", "consistency": True}, "needs a first pattern"),
    ],
)
def test_options_that_cannot_work_are_refused(t5, options, message):
    with pytest.raises(InputError, match=message):
        logicforms.evaluate(PAIRS, t5, **options)


def test_a_classifier_takes_no_pattern():
    with pytest.raises(InputError, match="--pattern does not apply"):
        logicforms.evaluate(PAIRS, lambda premise, hypothesis: "neutral", pattern=TRAINED)


def test_a_paired_interval_widens_for_twins():
    changes = [1] * 30 + [-1] * 10 + [0] * 60
    apart = paired_change([(str(index), change) for index, change in enumerate(changes)])
    twins = paired_change([(str(index // 10), change) for index, change in enumerate(changes)])
    assert (apart.score, apart.low, apart.high) == pytest.approx((0.2, 0.081, 0.319), abs=1e-3)
    assert twins.low < 0 < apart.low
