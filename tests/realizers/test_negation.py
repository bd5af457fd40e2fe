import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logicforms import generate, negate
from logicforms.realizers.propositions import UNFORESEEN
from logicforms.realizers.realizer import Realizer

DATA = Path(__file__).parents[1] / "data"
CASES = [json.loads(line) for line in (DATA / "negation.jsonl").read_text(encoding="utf-8").splitlines()]
# Each line is a sentence, " => ", and its negation or "wrap" or "skip".
ROWS = [
    tuple(line.split(" => "))
    for line in (DATA / "constructions.txt").read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
]
WRAPPER = "It is not the case that "


@pytest.fixture(scope="module")
def results():
    sentences = [case["sentence"] for case in CASES] + [sentence for sentence, _ in ROWS]
    return {result.sentence: result for result in negate(sentences)}


def normal(text):
    return text.lower().rstrip(".!").replace("cannot", "can not").replace("won't", "will not").replace("n't", " not")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["sentence"])
def test_each_kind(case, results):
    result = results[case["sentence"]]
    if case["expect"] == "skip":
        assert (result.method, result.negation) == ("skip", None)
        assert result.reason
    elif case["expect"] == "wrap" and result.method == "wrap":
        assert result.negation.startswith(WRAPPER)
        assert normal(result.negation) not in map(normal, case["wrong"])
    else:
        assert normal(result.negation) in map(normal, case["accept"])


@pytest.mark.parametrize(("sentence", "expected"), ROWS, ids=[sentence for sentence, _ in ROWS])
def test_each_construction(sentence, expected, results):
    result = results[sentence]
    assert (result.method if expected in ("wrap", "skip") else result.negation) == expected


def test_names_and_i_keep_their_case_inside_a_sentence():
    kept = [
        "I met Priya.",
        "Priya sings.",
        "NASA funds it.",
        "Mark owns a boat.",
        "Mr. Okafor left.",
        "Asian men sing.",
    ]
    lowered = ["The dog barks.", "Dogs are barking.", "Young men are singing.", "Two Danes are singing."]
    realized = Realizer().realize(kept + lowered)
    assert [realized[sentence].statement + "." for sentence in kept] == kept
    assert all(realized[sentence].statement + "." == sentence[0].lower() + sentence[1:] for sentence in lowered)


def test_an_atom_never_brings_its_own_either_or():
    sentence = "She closed the ledger and blew out the lamp."
    assert "either" in negate(sentence).negation
    assert Realizer().realize([sentence])[sentence].method == "wrap"


def test_workers_and_repeats_change_nothing():
    sentences = [f"{case['sentence']}{' ' * copy}" for copy in range(4) for case in CASES] * 2
    assert negate(sentences, workers=2) == negate(sentences, workers=1)


def test_a_very_long_text_is_skipped_unparsed():
    assert negate("a dog and " * 100_000).reason == "too long"


VOCABULARY = sorted({word for case in CASES for word in case["sentence"].split()} | set(",()\"-.'{}"))


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(VOCABULARY), max_size=7).map(" ".join) | st.text(), min_size=40, max_size=40))
def test_any_text_gives_a_negation_that_differs_or_a_reason(texts):
    for result in negate(texts):
        assert result.reason != UNFORESEEN
        assert result.reason if result.method == "skip" else result.negation != result.statement


def test_a_fenced_negation_ends_before_the_next_clause():
    [example] = generate(["Anyone can enter the harbour."], "~p |- ~p | ~p")
    assert example.premise == "It is not the case that (anyone can enter the harbour)."
    assert "(anyone can enter the harbour), or " in example.hypothesis
