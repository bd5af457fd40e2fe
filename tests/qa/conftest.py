"""Model-written passages, and victims whose weaknesses are known."""

import json

import pytest

import logicforms
from logicforms.attacks.edits import Target, tokenized
from logicforms.attacks.wordnet import find_wordnet
from logicforms.errors import SetupError
from logicforms.records import Span, SpanQuestion

MILL = (
    "Ada Brook built the old mill in 1842. Tom Vale bought the mill in 1901, and Rosa Finch closed it in 1960. "
    "The village team won the final 24–10."
)
ASKED = {
    "Who built the old mill?": "Ada Brook",
    "When did Tom Vale buy the mill?": "1901",
    "What was the score of the final?": "24–10",
}


def span_question(question, answer, context=MILL, **fields):
    spans = (Span(answer, context.index(answer)),) if answer else ()
    return SpanQuestion(f"q{len(question)}", context, question, spans, "Mill", **fields)


@pytest.fixture
def ask():
    return span_question


@pytest.fixture
def questions():
    return [span_question(*entry) for entry in ASKED.items()]


@pytest.fixture
def squad_file(tmp_path):
    qas = [
        {"id": f"q{len(question)}", "question": question, "answers": [{"text": text, "answer_start": MILL.index(text)}]}
        for question, text in ASKED.items()
    ]
    path = tmp_path / "mill.json"
    path.write_text(
        json.dumps({"version": "1.1", "data": [{"title": "Mill", "paragraphs": [{"context": MILL, "qas": qas}]}]})
    )
    return path


@pytest.fixture
def parrot():
    """Right on exactly the texts that it has learnt by heart."""
    return lambda question, context: ASKED.get(question, "Rosa Finch") if context == MILL else "Rosa Finch"


@pytest.fixture
def target():
    return lambda text, context=MILL: Target(span_question(text, "", context), text, tokenized([text])[0])


@pytest.fixture(scope="session")
def reader():
    return logicforms.load_model("distilbert/distilbert-base-cased-distilled-squad", cache=False)


@pytest.fixture(scope="session")
def wordnet():
    try:
        return find_wordnet()
    except SetupError as error:
        pytest.skip(str(error))
