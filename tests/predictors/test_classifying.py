import json

import numpy
import pytest

from logicforms import Pair
from logicforms.errors import InputError
from logicforms.predictors.choosing import make_predictor
from logicforms.predictors.predictor import agrees

PAIR = Pair("1", "A dog runs.", "An animal moves.", "entailment")


@pytest.mark.parametrize(
    ("gold", "answer", "right"),
    [
        ("not_entailment", "contradiction", True),
        ("not_entailment", "neutral", True),
        ("not_entailment", "entailment", False),
        ("not_entailment", None, False),
        ("contradiction", "not_entailment", True),
        ("entailment", "not_entailment", False),
        ("neutral", "contradiction", False),
    ],
)
def test_two_way_and_three_way_labels_mix(gold, answer, right):
    assert agrees(gold, answer) is right


@pytest.fixture
def with_outputs(tmp_path):
    def make(names, **options):
        config = {"architectures": ["BertForSequenceClassification"]}
        (tmp_path / "config.json").write_text(json.dumps(config | {"id2label": dict(reversed([*enumerate(names)]))}))
        return make_predictor(tmp_path, **options)

    return make


def test_outputs_are_matched_by_whole_name(with_outputs):
    assert with_outputs(["CONTRADICTION", "NEUTRAL", "ENTAILMENT"]).labels == ("contradiction", "neutral", "entailment")
    assert with_outputs(["not_entailment", "entailment"]).labels == ("not_entailment", "entailment")
    assert with_outputs(["LABEL_0", "LABEL_1"], labels="non-entailment, E").labels == ("not_entailment", "entailment")


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["LABEL_0", "LABEL_1", "LABEL_2"], None),
        ([], None),
        (["NEGATIVE", "POSITIVE"], None),
        (["LABEL_0", "LABEL_1", "LABEL_2"], "entailment,neutral"),
        (["LABEL_0", "LABEL_1"], "entailment,entailment"),
        (["LABEL_0", "LABEL_1"], "neutral,contradiction"),
    ],
)
def test_outputs_without_a_meaning_are_refused(with_outputs, names, labels):
    with pytest.raises(InputError, match="--labels"):
        with_outputs(names, labels=labels)


@pytest.mark.parametrize(
    ("returned", "answer"),
    [
        ("ENTAILMENT", "entailment"),
        ("not entailment", "not_entailment"),
        (False, "not_entailment"),
        (numpy.True_, "entailment"),
        (0, "contradiction"),
        (numpy.int64(1), "neutral"),
        (numpy.array([0.1, 0.2, 0.7]), "entailment"),
        ({"neutral": 0.6, "entailment": 0.4}, "neutral"),
        ({"label": "LABEL_1", "score": 0.9}, "neutral"),
        ([float("nan"), 0, 1], None),
        ("who knows", None),
        (None, None),
    ],
)
def test_what_a_function_may_return(returned, answer):
    for function in (lambda premise, hypothesis: returned, lambda pairs: [returned for _ in pairs]):
        [prediction] = make_predictor(function, labels="contradiction,neutral,entailment").predict([PAIR])
        assert prediction.answer == answer


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (lambda premise, hypothesis: 0, {}, "--labels"),
        (lambda premise, hypothesis: 0.5, {}, "expected a label"),
        (lambda prompt: "neutral", {}, "prompted=True"),
        (lambda premise, hypothesis: "neutral", {"shots": 3}, "--shots does not apply"),
    ],
)
def test_a_function_that_cannot_be_understood_is_refused(function, options, message):
    with pytest.raises(InputError, match=message):
        make_predictor(function, **options).predict([PAIR])
