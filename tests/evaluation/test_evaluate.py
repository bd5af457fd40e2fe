import json

import pytest

import logicforms
from logicforms.errors import InputError, ModelError

MINILM = "cross-encoder/nli-MiniLM2-L6-H768"
ROWS = [
    ("A man is playing a guitar on a stage.", "A man is playing an instrument.", 0),
    ("A girl is reading in a park.", "The girl is waiting for her older brother.", 1),
    ("A woman is swimming in a lake.", "The woman is asleep in her bed.", 2),
]


def says_hypothesis(premise, hypothesis):
    return hypothesis


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_real_classifier_whose_label_order_is_not_the_files(cli, write_pairs, tmp_path):
    data = write_pairs("dev.jsonl", [*ROWS, ("No.", "Label.", -1)])
    status, out, err = cli("evaluate", data, "--model", MINILM, "-o", tmp_path / "run")
    summary = json.loads((tmp_path / "run/summary.json").read_text())
    assert status == 0
    assert (summary["format"], summary["overall"]["n"], summary["overall"]["score"]) == (1, 3, 1)
    assert [line["prediction"] for line in read_lines(tmp_path / "run/outcomes.jsonl")] == [
        "entailment",
        "neutral",
        "contradiction",
    ]
    assert "left out: 1 unlabelled" in out
    assert summary["signature"] in err

    again = logicforms.evaluate(data, summary["settings"]["model"])
    assert (again.signature, again.summary["usage"]["cached"]) == (summary["signature"], 3)

    status, out, _ = cli("evaluate", data, "--model", MINILM, "--max-length", 16)
    assert "3 inputs were too long" in out


def test_groups_are_files_in_the_order_given_and_the_limit_is_for_each(write_pairs):
    right = write_pairs("z.jsonl", [(f"p{n}", "neutral", "not_entailment") for n in range(9)])
    wrong = write_pairs("a.jsonl", [(f"p{n}", "neutral", "contradiction") for n in range(9)])
    run = logicforms.evaluate([right, wrong], says_hypothesis, limit=4)
    assert [(name, score.n, score.score) for name, score in run.groups.items()] == [("z", 4, 1), ("a", 4, 0)]
    assert run.summary["confusion"] == {"contradiction": {"neutral": 4}, "not_entailment": {"neutral": 4}}


def test_files_of_one_name_stay_apart(write_pairs):
    files = [write_pairs(f"{folder}/dev.jsonl", ROWS) for folder in "ab"]
    assert list(logicforms.evaluate(files, says_hypothesis).groups) == list(map(str, files))


def test_a_corpus_is_scored_by_rule_and_clustered_by_seed():
    examples = list(logicforms.generate(rules=["modus_tollens", "affirming_consequent"], n=20))
    run = logicforms.evaluate(examples, lambda premise, hypothesis: "entailment")
    assert {name: score.score for name, score in run.groups.items()} == {"modus_tollens": 1, "affirming_consequent": 0}
    assert [outcome.source_id for outcome in run.outcomes] == [example.seed_id for example in examples]


def test_a_sample_depends_on_the_seed_and_not_on_the_order():
    pairs = [logicforms.Pair(str(n), f"p{n}", "neutral", "neutral") for n in range(50)]

    def ids(data, seed):
        return {outcome.id for outcome in logicforms.evaluate(data, says_hypothesis, limit=5, seed=seed).outcomes}

    assert ids(pairs, 0) == ids(pairs[::-1], 0) != ids(pairs, 1)


def test_a_failed_request_is_not_scored_and_the_next_run_asks_only_for_it(cli, mock_endpoint, write_pairs, tmp_path):
    answers = {
        "RIGHT": "Neutral.",
        "WRONG": "Entailment.",
        "VAGUE": "Who can say.",
        "REFUSED": mock_endpoint.completion(None, refusal="No."),
        "CUT": mock_endpoint.completion("Well,", "length"),
        "BROKEN": mock_endpoint.error(500),
    }
    mock_endpoint.respond = lambda prompt: next(answer for word, answer in answers.items() if word in prompt)
    data = write_pairs("dev.jsonl", [(word, "h", "neutral") for word in answers])
    command = "evaluate", data, "--model", "openai:mock", "--base-url", mock_endpoint.url, "-o", tmp_path / "run"
    assert "1 requests failed" in cli(*command)[1]
    run = logicforms.load_run(tmp_path / "run")
    assert (run.overall.n, run.overall.score) == (5, 0.2)
    assert run.summary["answers"] == {"unparsed": 1, "refused": 1, "truncated": 1, "failed": 1, "inputs_truncated": 0}
    assert [outcome.prediction for outcome in run.outcomes] == ["neutral", "entailment", None, None, None, None]

    answers["BROKEN"] = "neutral"
    summary = json.loads(cli(*command, "--json")[1])
    assert (summary["overall"]["n"], summary["usage"]["requests"], summary["usage"]["input_tokens"]) == (6, 1, 7)


def test_a_run_without_any_answer_is_an_error(mock_endpoint, write_pairs, tmp_path):
    mock_endpoint.respond = lambda prompt: mock_endpoint.error(400, "no such model")
    with pytest.raises(ModelError, match="no such model"):
        logicforms.evaluate(write_pairs("d.jsonl", ROWS), "openai:m", base_url=mock_endpoint.url, output=tmp_path / "r")
    assert not (tmp_path / "r").exists()


def test_the_key_comes_from_the_named_variable_and_reaches_no_file(
    cli, mock_endpoint, write_pairs, monkeypatch, tmp_path
):
    monkeypatch.setenv("MY_KEY", "made-up-secret")
    command = ["evaluate", write_pairs("d.jsonl", ROWS), "--model", "openai:m", "--base-url", mock_endpoint.url]
    printed = cli(*command, "--api-key-env", "MY_KEY", "-o", tmp_path / "run")
    assert mock_endpoint.headers[0]["authorization"] == "Bearer made-up-secret"
    assert "made-up-secret" not in str([printed, *(path.read_text() for path in (tmp_path / "run").iterdir())])
    status, _, err = cli(*command, "--api-key-env", "made-up-secret")
    assert (status, "made-up-secret" in err) == (2, False)


def test_every_setting_changes_the_signature(write_pairs):
    data = write_pairs("d.jsonl", ROWS)
    settings = [{}, {"shots": 3}, {"cot": True}, {"max_tokens": 9}, {"limit": 2}, {"seed": 1}, {"version": "2"}]
    signatures = {logicforms.evaluate(data, str.lower, prompted=True, **each).signature for each in settings}
    signatures.add(logicforms.evaluate(write_pairs("d.jsonl", ROWS[::-1]), str.lower, prompted=True).signature)
    assert len(signatures) == len(settings) + 1


def test_output_is_refused_before_any_work_where_it_would_destroy_something(write_pairs, tmp_path):
    def never(premise, hypothesis):
        raise AssertionError

    data = write_pairs("run/outcomes.jsonl", ROWS)
    (tmp_path / "summary.json").write_text('{"my": "notes"}')
    refusals = {data.parent: "overwrite the input", data: "needs a folder", tmp_path: "not written by logicforms"}
    for output, message in refusals.items():
        with pytest.raises(InputError, match=message):
            logicforms.evaluate(data, never, output=output)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "no data"),
        ([logicforms.Pair("1", "p", "h", None)], "no labels"),
        ([logicforms.Pair("1", "p", "h", 0)], "unknown label"),
        ([("p", "h", "neutral")], "Pair records"),
    ],
)
def test_data_that_cannot_be_scored_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        logicforms.evaluate(data, says_hypothesis)


@pytest.mark.slow
def test_a_real_server(real_endpoint, write_pairs):
    data = write_pairs("d.jsonl", ROWS)
    run = logicforms.evaluate(data, real_endpoint.model, base_url=real_endpoint.url, shots=3, max_tokens=8)
    assert (run.overall.n, run.summary["usage"]["requests"]) == (3, 3)
    assert all(outcome.reply for outcome in run.outcomes)
