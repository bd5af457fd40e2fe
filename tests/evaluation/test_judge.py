import json
import re

import pytest

import logicforms
from logicforms.errors import InputError
from logicforms.evaluation.rubric import CRITERIA, read_judgement
from logicforms.records import Pair

MARKS = [1, 1, 5, 5, 3]


def rate(prompt):
    mark = re.findall(r"worth (\d)", prompt)[-1]
    return "I like it." if mark == "3" else f"Coherence: {mark}\nCompleteness: {mark}\nCorrectness: 4\nRelevance: 5"


@pytest.fixture
def run(tmp_path):
    pairs = [
        Pair(f"p{index}", f"Case {index} is worth {mark}.", "It is.", "neutral") for index, mark in enumerate(MARKS)
    ]
    reply = "The premise leaves that open, so nothing follows.\nAnswer: neutral"
    return logicforms.evaluate(pairs, lambda _: reply, prompted=True, cot=True, output=tmp_path / "run")


@pytest.mark.parametrize(
    ("reply", "marks"),
    [
        ("Coherence: 4\nCompleteness: 3\nCorrectness: 2\nRelevance: 5", [4, 3, 2, 5]),
        ("Scores: Coherence 3.7, Completeness 3.6, Correctness 3.5, Relevance 3.8", [3.7, 3.6, 3.5, 3.8]),
        ('{"relevance": 5, "coherence": 4, "correctness": 2, "completeness": 3}', [4, 3, 2, 5]),
        (
            "1. **Coherence (1-5):** 4/5\n2. **Completeness**: 3 out of 5\n| Correctness | 2 |\nRelevance - 5.",
            [4, 3, 2, 5],
        ),
        ("Coherence: 4\nCompleteness: 3\nCorrectness: 2", None),
        ("Coherence: 7\nCompleteness: 3\nCorrectness: 2\nRelevance: 5", None),
        ("Coherence: 4/10\nCompleteness: 3\nCorrectness: 2\nRelevance: 5", None),
        ("Coherence: 3-4\nCompleteness: 3\nCorrectness: 2\nRelevance: 5", None),
    ],
)
def test_reading_a_judgement(reply, marks):
    assert read_judgement(reply) == (marks and dict(zip(CRITERIA, marks, strict=True)))


def test_means_leave_out_what_could_not_be_read(run):
    summary = logicforms.judge(run, rate, prompted=True).summary
    assert [(each["n"], each["mean"]) for each in summary["criteria"]] == [(4, 3), (4, 3), (4, 4), (4, 5)]
    assert summary["skipped"] == {"judgements: unparsed": 1}


def test_kappa_against_own_ratings(cli, mock_endpoint, run, tmp_path):
    mock_endpoint.respond = rate
    ratings = tmp_path / "mine.csv"
    ratings.write_text("\ufeffID;Coherence;Completeness;Relevance\r\np3;5;5;5\r\np0;1;1;5\r\np1;1;5;\r\np2;5;5;5\r\n")
    model = "--model", "openai:m", "--base-url", mock_endpoint.url
    status, printed, _ = cli("judge", run.folder, *model, "--ratings", ratings, "-o", run.folder)
    criteria = json.loads((run.folder / "judgement.json").read_text())["criteria"]
    # For completeness, 3 of 4 agree, and chance gives 1/2 * 1/4 + 1/2 * 3/4.
    assert [(each["compared"], each["kappa"]) for each in criteria] == [(4, 1), (4, 0.5), (0, None), (3, None)]
    assert status == 0
    assert re.search(r"completeness +3.00 +4.00 +0.50", printed)


def test_rated_examples_guide_the_judge_and_stay_out_of_the_kappa(run, tmp_path):
    ratings = tmp_path / "mine.csv"
    rows = [f"p{index},{mark},{mark},2,2" for index, mark in enumerate(MARKS[:4])]
    ratings.write_text("\n".join([f"id,{','.join(CRITERIA)}", *rows]))
    prompts = []
    judgement = logicforms.judge(run, lambda x: prompts.append(x) or rate(x), prompted=True, ratings=ratings, shots=1)
    [example] = {re.search(r"Case (\d)", prompt)[1] for prompt in prompts}
    assert {row["id"] for row in judgement.rows} == {"p0", "p1", "p2", "p3"} - {f"p{example}"}
    assert all(f"Completeness: {MARKS[int(example)]}\nCorrectness: 2" in prompt for prompt in prompts)
    with pytest.raises(InputError, match="--shots 4"):
        logicforms.judge(run, rate, prompted=True, ratings=ratings, shots=4)


@pytest.mark.parametrize(
    ("rows", "message"),
    [("p0,6", "line 2: coherence is '6'"), ("p9,3", "line 2: .*not in the run"), ("p0,3\np0,4", "line 3: .*twice")],
)
def test_bad_ratings_are_named_by_line(run, tmp_path, rows, message):
    (tmp_path / "mine.csv").write_text(f"id,coherence\n{rows}\n")
    with pytest.raises(InputError, match=message):
        logicforms.judge(run, rate, prompted=True, ratings=tmp_path / "mine.csv")


def test_a_run_without_reasoning_is_refused():
    run = logicforms.evaluate([Pair("p", "A.", "B.", "neutral")], lambda premise, hypothesis: "neutral")
    with pytest.raises(InputError, match="--cot"):
        logicforms.judge(run, rate, prompted=True)


def test_judging_by_hand(cli, run, tmp_path):
    sheet = tmp_path / "prompts.jsonl"
    cli("judge", run.folder, "--export-prompts", sheet)
    rows = [json.loads(line) for line in sheet.read_text().splitlines()]
    sheet.write_text("".join(json.dumps(row | {"reply": rate(row["prompt"])}) + "\n" for row in rows))
    assert json.loads(cli("judge", run.folder, "--replies", sheet, "--json")[1])["criteria"][0]["mean"] == 3
