import json

import pytest

import logicforms
from logicforms.corpus.squad import write_squad
from logicforms.errors import InputError
from logicforms.predictors.answer_scores import answer_f1, exact_match
from logicforms.records import Span, SpanQuestion


def read(tmp_path, *rows):
    path = tmp_path / "rows.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return logicforms.read(path)


def row(answers, **more):
    return {"id": "a", "context": "Ann met Bo.\nBo met Ann.", "question": "Who?", "answers": answers, **more}


def test_nested_file(squad_file, questions):
    assert list(logicforms.read(squad_file).span_questions) == questions


@pytest.mark.parametrize(
    "answers",
    [
        {"text": ["Ann"], "answer_start": [19]},
        [{"text": "Ann", "answer_start": 19}],
        [{"Text": "Ann", "Answer Start": "19"}],
        [{"text": "Ann", "answer_start": 20}],
        '{"text": ["Ann"], "answer_start": [19]}',
    ],
)
def test_flat_rows(tmp_path, answers):
    assert read(tmp_path, row(answers)).span_questions[0].answers == (Span("Ann", 19),)


def test_one_unanswerable_question_lets_a_model_abstain_on_all(tmp_path):
    first, second = read(tmp_path, row(["Bo"]), row({"text": [], "answer_start": []})).span_questions
    assert first.may_abstain and second.may_abstain and not second.answers
    assert not read(tmp_path, row(["Bo"])).span_questions[0].may_abstain


def test_rows_that_cannot_be_scored_are_counted(tmp_path):
    data = read(tmp_path, row(["Bo"]), row(["Cy"]), row(None), row([], is_impossible=False), row(["Bo"], question=" "))
    assert len(data.span_questions) == 1
    assert data.skipped == {"no answer is in the context": 1, "unlabelled": 2, "empty text": 1}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (row({"text": ["Bo"], "answer_start": [1, 2]}), "one 'answer_start' for each"),
        (row([{"answer_start": 1}]), "no 'text'"),
        (row([{"text": "Bo", "answer_start": "soon"}]), "should be a number"),
        (row(["Bo"], is_impossible="perhaps"), "true or false"),
        ({"context": "x", "qas": 3}, "should be a list"),
    ],
)
def test_bad_rows_name_their_line(tmp_path, bad, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        read(tmp_path, row(["Bo"]), bad)


def test_round_trip_of_version_two(tmp_path, ask):
    written = [ask("Who built it?", "Ada Brook", may_abstain=True), ask("Who burnt it down?", "", may_abstain=True)]
    write_squad(written, tmp_path / "out.json")
    assert list(logicforms.read(tmp_path / "out.json").span_questions) == written
    assert json.loads((tmp_path / "out.json").read_text())["version"] == "v2.0"


@pytest.mark.parametrize(
    ("golds", "answer", "match", "f1"),
    [
        (["The U.S. Army"], "us army", True, 1),
        (["Denver Broncos", "Broncos"], "the Broncos", True, 1),
        (["Denver Broncos"], "Broncos team", False, 0.5),
        (["24–10"], "24", False, 0),
        (["Bo"], "", False, 0),
        ([], "", True, 1),
        ([], "Bo", False, 0),
        ([], None, False, 0),
    ],
)
def test_official_scores(golds, answer, match, f1):
    question = SpanQuestion("", "", "", tuple(Span(gold, 0) for gold in golds))
    assert (exact_match(question, answer), answer_f1(question, answer)) == (match, f1)


def test_options_are_not_taken_for_spans(tmp_path):
    data = read(tmp_path, row(["Ann", "Bo"], label="B"))
    assert not data.span_questions and data.questions[0].answer == "B"
    with pytest.raises(InputError):
        read(tmp_path, row(["Ann", "Nobody at all"]))


@pytest.mark.parametrize("name", ["questions.jsonl", "questions.parquet"])
def test_what_was_read_can_be_counted_and_written_again(name, tmp_path):
    second_mill = SpanQuestion("1", "A mill faces a mill.", "What is faced?", (Span("mill", 15),), "Mills", True)
    logicforms.write_squad([second_mill], tmp_path / "nested.json")
    data = logicforms.read(tmp_path / "nested.json")
    assert (len(data), data[0]) == (1, second_mill)
    assert logicforms.write(data, tmp_path / name) == 1
    assert list(logicforms.read(tmp_path / name)) == [second_mill]
