"""Whatever the input, the parser and the readers give a result or one of our own errors."""

import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import logicforms
from logicforms import LogicFormsError, Pair
from logicforms.predictors.answers import AnswerReader
from logicforms.predictors.letters import read_letter

quick = settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def soup(*pieces, most=14):
    return st.lists(st.sampled_from(pieces) | st.characters(), max_size=most).map("".join)


RULE_PIECES = ["p", "h1", "p₁", "p_{1}", " ", "(", ")", "~", "->", "<->", "&", "|", "^", ",", "|-", "|/-", "-||-", ":"]
RULE_PIECES += ["given", "not", "$", "\\neg", "\\to", "⊢", "#", "\n", "\r", "\ufeff", "\0", "p |- p"]
KEYS = ["premise", "hypothesis", "label", "id", "sentence1", "gold_label", "input", "ideal", "role", "content", "text"]
KEYS += ["context", "question", "options", "answer", "answers", "data", "paragraphs", "qas", "formula", "atoms", "rule"]
VALUES = st.recursive(
    st.sampled_from([None, True, -1, 0, 2, 1.5, 10**30, "", "A", "entailment", "user", "A dog runs.", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=5,
)
ROWS = [
    {"id": "1", "premise": "A dog runs.", "hypothesis": "A dog moves.", "label": "entailment"},
    {"context": "All owls hunt.", "question": "Who hunts?", "options": ["Owls", "Hens"], "answer": "A"},
    {"id": "1", "context": "Owls hunt.", "question": "Who?", "answers": {"text": ["Owls"], "answer_start": [0]}},
    {"input": [{"role": "user", "content": "Premise: Owls hunt. Hypothesis: Birds hunt."}], "ideal": "entailment"},
    {"data": [{"paragraphs": [{"context": "Owls hunt.", "qas": [{"id": "1", "question": "Who?", "answers": []}]}]}]},
]
TABLE = b'premise,hypothesis,label\r\n"A dog, brown, runs.",A dog moves.,entailment\r\nA cat naps.,A cat runs.,2\r\n'


@st.composite
def mutated(draw, value):
    """The value with one of its parts, at any depth, replaced."""
    if isinstance(value, dict | list) and value and draw(st.integers(0, 4)):
        place = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        changed = value.copy()
        changed[place] = draw(mutated(value[place]))
        return changed
    return draw(VALUES)


def reads_or_names_the_file(path):
    try:
        dataset = logicforms.read(path)
    except LogicFormsError as error:
        assert path.name in str(error)
    else:
        assert all(isinstance(pair, Pair) and pair.premise.strip() for pair in dataset.pairs)
        assert dataset.items or dataset.span_questions or dataset.sentences or dataset.skipped


@quick
@given(soup(*RULE_PIECES))
def test_a_rule_that_parses_prints_as_itself(text):
    rules = []
    with suppress(LogicFormsError):
        rules = logicforms.parse_rules(text)
    assert [logicforms.parse_rule(rule.show()).show() for rule in rules] == [rule.show() for rule in rules]


@quick
@pytest.mark.parametrize("row", ROWS, ids=["nli", "question", "squad", "glore", "nested squad"])
@given(data=st.data())
def test_json_with_any_value_anywhere(tmp_path, row, data):
    rows = data.draw(st.permutations([data.draw(mutated(row)), *[row] * data.draw(st.integers(0, 1))]))
    (path := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    reads_or_names_the_file(path)


@quick
@pytest.mark.parametrize("name", ["rows.csv", "rows.csv.gz", "rows.txt"])
@given(
    st.integers(0, 120), st.integers(0, 9), st.binary(max_size=3) | st.sampled_from([b'"', b"\t", b"\r", b";", b"\0"])
)
def test_a_table_with_damaged_bytes(tmp_path, name, place, lost, added):
    whole = gzip.compress(TABLE, mtime=0) if name.endswith(".gz") else TABLE
    (path := tmp_path / name).write_bytes(whole[:place] + added + whole[place + lost :])
    reads_or_names_the_file(path)


@quick
@given(
    soup(
        "Answer", ":", " is ", "A", "B", "e", "(", ")", "**", " or ", "not ", "\n", "Hens", ".", "YES", "İ", "ſ", "yeſ"
    )
)
def test_a_reply_gives_one_of_the_answers_or_none(reply):
    assert read_letter(reply, ["Owls", "Hens"]) in ("A", "B", None)
    assert AnswerReader({"true": ["yes", "right"], "false": ["no"]}).read(reply) in ("true", "false", None)


@quick
@given(soup("A ", "the ", "man ", "dogs ", "is ", "not ", "runs ", "and ", "no ", "of ", ", ", "'s ", "-", '"', "."))
def test_any_text_is_negated_or_skipped_with_a_reason(text):
    result = logicforms.negate(text)
    assert result.reason if result.method == "skip" else result.negation != result.statement
