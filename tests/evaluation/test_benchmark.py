"""Whole runs on made files in the shapes of GLoRE's."""

import csv
import json
import re

import pytest

import logicforms
from logicforms.errors import InputError

WORKED = {"role": "assistant", "content": "\nPremise: It rains.\nHypothesis: It is dry.\nAnswer: C"}
# Each text tells its own answer, so that a scripted model can be right or wrong at will.
CHOICE = "\nPassage: Box {n} is red. It is shut. Its key is {gold}.\nQuestion: Which?\nA. w\nB. x\nC. y\nD. z\nAnswer:"
CLAIM = "\nPremise: Box {n} is red. Its key is {gold}.\nHypothesis: Box {n} opens.\nAnswer:"
FILES = {
    "reclor": (CHOICE, "ABCD"),
    "taxinli": (CLAIM, "ENCE"),
    "ruletaker_dev": (CLAIM, ["Yes", "No"] * 2),
    "proofwriter": (CLAIM, ["True", "False", "Unknown", "True"]),
}


def key_in(prompt):
    return re.findall(r"Its key is (\w+)", prompt)[-1]


def line(asked, gold, **more):
    messages = [{"role": "system", "content": "Their instruction."}, WORKED, {"role": "user", "content": asked}]
    return json.dumps({"input": messages, "ideal": gold, **more}) + "\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "glore").mkdir()
    for name, (form, golds) in FILES.items():
        rows = [
            line(form.format(n=n, gold=gold), gold, type="odd" if n % 2 else "even") for n, gold in enumerate(golds)
        ]
        (tmp_path / "glore" / f"{name}.jsonl").write_text("".join(rows))
    return tmp_path / "glore"


@pytest.fixture
def served(cli, mock_endpoint, tmp_path):
    """Runs `evaluate` against the scripted endpoint, and returns the run and what was printed."""
    mock_endpoint.respond = key_in

    def run(*arguments, name="run"):
        model = "--model", "openai:m", "--base-url", mock_endpoint.url
        status, printed, errors = cli("evaluate", *arguments, *model, "-o", tmp_path / name)
        assert status == 0, errors
        return logicforms.load_run(tmp_path / name), printed

    return run


def test_a_folder_is_one_run_scored_by_set_task_and_type(served, mock_endpoint, folder):
    mock_endpoint.respond = lambda prompt: "A" if "Passage" in prompt else key_in(prompt)
    run, printed = served(folder)
    summary = run.summary
    assert [(group["set"], group["score"]) for group in summary["groups"]] == [
        ("ProofWriter", 1),
        ("ReClor", 0.25),
        ("RuleTaker", 1),
        ("TaxiNLI", 1),
    ]
    assert [(task["name"], task["n"]) for task in summary["tasks"]] == [
        ("multiple choice", 4),
        ("NLI", 4),
        ("true/false", 8),
    ]
    assert {each["name"]: each["score"] for each in summary["types"]} == {"even": 7 / 8, "odd": 6 / 8}
    assert summary["mean_of_groups"] == 3.25 / 4
    assert summary["groups"][1]["published"]["GPT-4"] == 0.872
    assert re.search(r"reclor \(ReClor\) +25.00 +63.00 +100.00 +55.01 .* 87.20", printed)
    assert "87.20" in (run.folder / "report.html").read_text()


def test_two_files_of_one_set_count_once_in_the_mean(served, mock_endpoint, folder):
    for name in ("logiqa", "logiqa_new"):
        (folder / f"{name}.jsonl").write_text(line(CHOICE.format(n=9, gold="A"), "B"))
    _, printed = served(folder)
    assert re.search(r"mean, multiple choice +50.00 +74.50 ", printed)


def test_the_limit_applies_to_each_file_and_faults_are_told_once(served, folder):
    path = folder / "reclor.jsonl"
    path.write_text(path.read_text() * 2)
    run, printed = served(folder, "--limit", 2)
    assert [score.n for score in run.groups.values()] == [2] * 4
    assert [x for x in printed.splitlines() if "repeated" in x] == [
        "reclor: repeated row: 4 left out (lines 5, 6, 7, 8)"
    ]


def test_the_files_prompts_go_unchanged_unless_ours_are_asked_for(served, mock_endpoint, folder):
    path = folder / "taxinli.jsonl"
    run, _ = served(path, "--concurrency", 1)
    assert [request["messages"] for request in mock_endpoint.requests] == [
        json.loads(row)["input"] for row in path.read_text().splitlines()
    ]
    assert "|prompts:file|" in run.signature
    run, _ = served(path, "--prompts", "ours")
    assert "|prompts:ours|" in run.signature
    assert "Their instruction" not in str(mock_endpoint.requests[4:])
    assert run.overall.score == 1


@pytest.mark.parametrize("name", FILES)
def test_worked_examples_are_other_rows_with_their_own_answers(served, mock_endpoint, folder, name):
    run, _ = served(folder / f"{name}.jsonl", "--shots", 3)
    assert run.overall.score == 1
    for request in mock_endpoint.requests:
        turns = [message["content"] for message in request["messages"][2:]]
        assert len(set(turns[::2])) == 4
        assert turns[1::2] == list(map(key_in, turns[:-1:2]))


def test_replies_without_an_answer_are_counted_apart_and_kept(served, mock_endpoint, folder):
    cut = mock_endpoint.completion(None, "length")
    replies = {"A": "Answer: B", "B": "Not sure", "C": "I'm sorry, but I can't answer that.", "D": cut}
    mock_endpoint.respond = lambda prompt: replies[key_in(prompt)]
    run, _ = served(folder / "reclor.jsonl")
    assert [(each.prediction, each.answer_status) for each in run.outcomes] == [
        ("B", "ok"),
        (None, "unparsed"),
        (None, "refused"),
        (None, "truncated"),
    ]
    assert [each.reply for each in run.outcomes[:3]] == list(replies.values())[:3]
    assert (run.overall.n, run.overall.score, len(mock_endpoint.requests)) == (4, 0, 4)
    served(folder / "reclor.jsonl")
    assert list(map(key_in, mock_endpoint.prompts[4:])) == ["D"]


def test_votes_report_each_shuffle_alone(served, mock_endpoint, folder):
    mock_endpoint.respond = lambda prompt: (
        "A" if re.search(r"red. It is shut. Its key is \w.\n", prompt) else key_in(prompt)
    )
    run, printed = served(folder / "reclor.jsonl", "--votes", 3)
    assert len(set(mock_endpoint.prompts)) == 12
    assert ([ballot["score"] for ballot in run.summary["ballots"]], run.overall.score) == ([0.25, 1, 1], 1)
    assert re.search(r"given order +shuffle 1 +shuffle 2 +vote\nreclor +25.0 +100.0 +100.0 +100.0", printed)


def test_votes_without_shuffling_sample_one_prompt(served, mock_endpoint, folder):
    run, _ = served(folder / "reclor.jsonl", "--votes", 3, "--no-shuffle")
    assert (len(mock_endpoint.prompts), len(set(mock_endpoint.prompts))) == (12, 4)
    assert {request["temperature"] for request in mock_endpoint.requests} == {0.7}
    assert "|shuffle:no|" in run.signature


def test_the_confusion_table_of_chain_of_thought(served, mock_endpoint, folder):
    def respond(prompt):
        reasoned = f"Answer A looks good, but no.\nAnswer: {key_in(prompt).replace('A', 'D').replace('B', 'D')}"
        return reasoned if "step by step" in prompt else "A"

    mock_endpoint.respond = respond
    direct, _ = served(folder / "reclor.jsonl", name="direct")
    reasoned, _ = served(folder / "reclor.jsonl", "--cot", name="cot")
    assert logicforms.cot_confusion(direct, reasoned) == {(True, False): 1, (False, False): 1, (False, True): 2}
    table = r"right without +0.0 \(0\) +25.0 \(1\)\nwrong without +50.0 \(2\) +25.0 \(1\)"
    assert re.search(table, str(logicforms.report([reasoned, direct])))


def test_a_classifier_takes_the_pairs_and_says_what_it_left(folder):
    run = logicforms.evaluate(folder, lambda premise, hypothesis: "neutral")
    assert {name: score.score for name, score in run.groups.items()} == {
        "proofwriter": 0.25,
        "ruletaker_dev": 0.5,
        "taxinli": 0.25,
    }
    assert "left out: 4 items of reclor" in str(logicforms.report(run))
    with pytest.raises(InputError, match="cannot answer multiple-choice"):
        logicforms.evaluate(folder / "reclor.jsonl", lambda premise, hypothesis: "neutral")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--shots", 4], "there are 3 fitting examples"),
        (["--votes", 0], "--votes must be from 1"),
        (["--no-shuffle"], "without --votes"),
        (["--votes", 3, "--no-shuffle", "--temperature", 0], "above 0"),
        (["--scheme", "likelihood"], "local model"),
        (["--prompts", "mine"], "file or ours"),
        (["--replies", "r.csv"], "either --export-prompts or --replies"),
    ],
)
def test_options_that_cannot_work_are_refused_before_any_request(cli, mock_endpoint, folder, options, message):
    status, _, errors = cli("evaluate", folder, "--model", "openai:m", "--base-url", mock_endpoint.url, *options)
    assert (status, message in errors, mock_endpoint.requests) == (2, True, [])


def test_a_run_by_hand(cli, folder, tmp_path):
    sheet = tmp_path / "prompts.csv"
    assert cli("evaluate", folder, "--limit", 3, "--export-prompts", sheet)[0] == 0
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0]) == ["id", "prompt", "reply"]
    with sheet.open("w", newline="") as file:
        replies = [[row["id"], row["prompt"], f"I see.\nAnswer: {key_in(row['prompt'])}"] for row in rows[:0:-1]]
        csv.writer(file, delimiter=";").writerows([["ID", "Prompt", "Reply"], *replies, [rows[0]["id"], "", ""]])
    status, printed, _ = cli("evaluate", folder, "--limit", 3, "--replies", sheet, "-o", tmp_path / "run")
    overall = logicforms.load_run(tmp_path / "run").overall
    assert (status, overall.n, overall.score) == (0, 11, 1)
    assert "1 prompts have no reply" in printed
    assert "may hold replies" in cli("evaluate", folder, "--export-prompts", sheet)[2]
    assert "same data and options" in cli("evaluate", folder, "--cot", "--replies", sheet)[2]


def test_converted_sets_teach_their_golds_and_read_back(cli, folder, tmp_path):
    assert cli("convert", folder, "-o", tmp_path / "chat")[0] == 0
    for name, answers in {"reclor": "ABCD", "ruletaker_dev": ["entailment", "not_entailment"] * 2}.items():
        path = tmp_path / "chat" / f"{name}.jsonl"
        chats = [json.loads(row)["messages"] for row in path.read_text().splitlines()]
        assert [chat[1] for chat in chats] == [{"role": "assistant", "content": f"Answer: {x}"} for x in answers]
        assert [key_in(chat[0]["content"]) for chat in chats] == list(FILES[name][1])
        assert len(logicforms.read(path).items) == 4
    assert cli("convert", folder, "-o", folder)[0] == 2


@pytest.mark.slow
def test_a_real_server(real_endpoint, folder):
    run = logicforms.evaluate(folder, real_endpoint.model, base_url=real_endpoint.url, limit=1, max_tokens=8)
    assert (run.overall.n, run.summary["answers"]["failed"]) == (4, 0)
    assert all(outcome.reply for outcome in run.outcomes)
