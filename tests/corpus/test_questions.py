"""Made files in the shapes of GLoRE's, and plain question files."""

import json

import pytest

import logicforms
from logicforms.errors import InputError
from logicforms.records import TRUTH_VALUES, texts_of

TEXTS = {"context": "Ann bakes. Bo does not.", "question": "Who bakes?", "A": "Bo", "B": "Ann", "C": "no one"}
ASKED = "\nPassage: Ann bakes. Bo does not.\nQuestion: Who bakes?\nA. Bo\nB. Ann\nC. no one\nAnswer:"
PLAIN = {"context": TEXTS["context"], "question": TEXTS["question"], "options": ["Bo", "Ann", "no one"]}


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def row(asked, ideal, instruction="Choose.", worked=()):
    return {
        "input": [{"role": "system", "content": instruction}, *worked, {"role": "user", "content": asked}],
        "ideal": ideal,
    }


def pair(hypothesis, ideal, **more):
    return row(f"\nPremise: Ann bakes.\nHypothesis: {hypothesis}\nAnswer:", ideal, **more)


@pytest.mark.parametrize(
    ("asked", "ideal"),
    [
        (ASKED, "B"),
        (ASKED.replace("\nQuestion", "Question"), "b"),
        (
            "\nContext:\nAnn bakes. Bo does not.\nQuestion:\nWho bakes?\n"
            "Options:\n(A) Bo\n(B) Ann\n(C) no one\nAnswer:",
            "(B)",
        ),
        ("\nPassage: Ann bakes. Bo does not.\nQuestion: Who bakes?\nA. A.Bo\nB. B.Ann\nC. C.no one\nAnswer:", ["B"]),
        ("\n题目： Ann bakes. Bo does not.\n问题： Who bakes?\nA: Bo\nB: Ann\nC: no one\n答案：", "B"),
        (ASKED.replace("\n", "\r\n"), "Ann"),
    ],
)
def test_every_layout_of_a_question_reads_the_same(save, asked, ideal):
    data = logicforms.read(save(lines(row(asked, ideal))))
    [question] = data.questions
    assert (texts_of(question), question.answer, data.task) == (TEXTS, "B", "multiple choice")
    assert question.prompt[-1].content == asked


def test_five_options_are_read_whatever_the_instruction_says(save):
    asked = ASKED.replace("\nAnswer:", "\nD. both\nE. Cy\nAnswer:")
    [question] = logicforms.read(save(lines(row(asked, "E", "There are four options.")))).questions
    assert (question.options[-1], question.answer) == ("Cy", "E")


@pytest.mark.parametrize("role", ["system", "assistant"])
@pytest.mark.parametrize(
    "asked",
    [
        "\nPremise: Ann bakes.\nHypothesis: Ann works.\nAnswer:",
        '\n From the premise: "Ann bakes."\n Can we infer the hypothesis: "Ann works.\n" ? Answer:',
        "Context: Ann bakes.\nQ: Ann works.\nAnswer:",
    ],
)
def test_the_question_is_the_last_message_and_not_the_worked_example(save, asked, role):
    worked = [{"role": role, "content": "\nPremise: It rains.\nHypothesis: It is dry.\nAnswer: C"}]
    [read] = logicforms.read(save(lines(row(asked, "E", worked=worked)))).pairs
    assert (read.premise, read.hypothesis, read.label) == ("Ann bakes.", "Ann works.", "entailment")


@pytest.mark.parametrize(
    ("ideals", "instruction", "labels", "task"),
    [
        (["E", "C", "N"], "", ["entailment", "contradiction", "neutral"], "NLI"),
        (["E", "N"], "", ["entailment", "neutral"], "NLI"),
        (["Yes", "No", "Neutral"], "", ["entailment", "contradiction", "neutral"], "true/false"),
        (["Yes", "No"], "Say 'Yes', 'No' or 'Neutral'.", ["entailment", "contradiction"], "true/false"),
        (["Yes", "No"], "Say 'Yes' or 'No'.", ["entailment", "not_entailment"], "true/false"),
        ([True, False, "Unknown"], "", ["entailment", "contradiction", "neutral"], "true/false"),
    ],
)
def test_what_no_means_depends_on_the_file(save, ideals, instruction, labels, task):
    data = logicforms.read(save(lines(*(pair(f"{x} holds.", x, instruction=instruction) for x in ideals))))
    assert ([each.label for each in data.pairs], data.task) == (labels, task)


def test_faults_are_named_by_line_and_left_out(save):
    rows = [pair("One.", "E"), pair("Two.", "E"), pair(" One. ", "E"), pair("Two.", "N"), pair("", "N"), row("Hi", "E")]
    data = logicforms.read(save(lines(*rows, pair("Three.", ""))))
    assert [each.hypothesis for each in data.pairs] == ["One."]
    assert {fault.kind: fault.lines for fault in data.faults} == {
        "repeated row": (3,),
        "one prompt with two answers": (2, 4),
        "empty text": (5,),
        "prompt in an unknown layout": (6,),
        "unlabelled": (7,),
    }
    assert data.skipped.total() == 6


def test_an_odd_gold_is_reported_and_scored_but_an_impossible_one_is_not(save):
    rows = [row(ASKED.replace("Who", who), ideal) for who, ideal in (("Who", "(A)"), ("What", "B"), ("Which", "D"))]
    data = logicforms.read(save(lines(*rows)))
    assert [question.answer for question in data.questions] == ["A", "B"]
    assert list(map(str, data.faults)) == [
        "gold not written as a bare letter: 1 kept (line 1)",
        "answer that names no option: 1 left out (line 3)",
    ]


@pytest.mark.parametrize(
    "content",
    [
        lines(PLAIN | {"answer": "B"}),
        lines(PLAIN | {"answer": "ann"}),
        lines(PLAIN | {"options": ["A. Bo", "B. Ann", "C. no one"], "answer": "(b)"}),
        lines(PLAIN | {"options": {"A": "Bo", "B": "Ann", "C": "no one"}, "answer": "B"}),
        json.dumps([PLAIN | {"answer": "B"}]),
        "\ufeffPassage;Question;A;B;C;D;Answer\r\nAnn bakes. Bo does not.;Who bakes?;Bo;Ann;no one;;B\r\n",
        "context,question,choices,label\nAnn bakes. Bo does not.,Who bakes?,\"['Bo', 'Ann', 'no one']\",B\n",
    ],
)
def test_plain_question_files(save, content):
    [question] = logicforms.read(save(content)).questions
    assert (texts_of(question), question.answer) == (TEXTS, "B")


@pytest.mark.parametrize(("numbers", "letters"), [((0, 1), "AB"), ((3, 1), "CA")])
def test_numbered_answers_start_where_the_file_shows(save, numbers, letters):
    data = logicforms.read(save(lines(*(PLAIN | {"question": f"Q{n}?", "label": n} for n in numbers))))
    assert "".join(question.answer for question in data.questions) == letters


def test_numbered_answers_that_could_start_at_0_or_1_are_not_guessed(save):
    path = save(lines(PLAIN | {"answer": 1}))
    with pytest.raises(InputError, match=r"line 1: .*--label-order"):
        logicforms.read(path)
    assert logicforms.read(path, label_order=["A", "B", "C"]).questions[0].answer == "B"


def test_a_context_in_an_unknown_column_is_not_lost_in_silence(save):
    path = save("blurb,question,A,B,answer\nAnn bakes.,Who bakes?,Bo,Ann,B\n")
    assert list(map(str, logicforms.read(path).faults)) == ["question without a context: 1 kept (line 2)"]
    assert logicforms.read(path, premise_column="blurb").questions[0].context == "Ann bakes."


def test_true_or_false_with_and_without_options(save):
    claim = {"context": "Ann bakes.", "question": "Bo bakes."}
    [question] = logicforms.read(save(lines(claim | {"options": ["No", "Yes"], "answer": "No"}))).questions
    assert (question.options, question.answer) == (TRUTH_VALUES, "false")
    [read] = logicforms.read(save(lines(claim | {"answer": False}))).pairs
    assert (read.hypothesis, read.label) == ("Bo bakes.", "not_entailment")


@pytest.mark.parametrize("written", ["Categorical", ["Categorical"], {"Categorical": True, "Disjunctive": False}])
def test_reasoning_types(save, written):
    [question] = logicforms.read(save(lines(PLAIN | {"answer": "B", "type": written}))).questions
    assert question.types == ("Categorical",)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ({"input": [], "ideal": "A"}, "should be a list of messages"),
        ({"input": [{"role": "user"}], "ideal": "A"}, "should be a list of messages"),
        ({"input": "Hi"}, "has no 'ideal'"),
        (pair("Two.", "Perhaps so"), "Perhaps so"),
    ],
)
def test_a_broken_row_is_named_by_its_line(save, second, message):
    with pytest.raises(InputError, match=f"(?i)line 2: .*{message}"):
        logicforms.read(save(lines(pair("One.", "E"), second)))
