"""Patterns, verbalizers, variations and schemes, without a model."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest

from logicforms.errors import InputError
from logicforms.models.backend import Reply
from logicforms.predictors.patterns.pattern import parse_line
from logicforms.predictors.patterns.reading import ReplyReader
from logicforms.predictors.patterns.schemes import answer_scores, fit_logits, normalised
from logicforms.predictors.patterns.sources import read_patterns
from logicforms.predictors.patterns.variations import variations
from logicforms.predictors.patterns.verbalizer import LABEL_NAMES, parse_verbalizer, parse_verbalizers
from logicforms.predictors.predictor import agrees
from logicforms.records import LABELS, Pair

TRAINED = "mnli hypothesis: {hypothesis} premise: {premise}"
LINES = r"Read both.\nPremise: {premise}\nHypothesis: {hypothesis}\nAnswer:"


@pytest.mark.parametrize(
    ("pattern", "prompt"),
    [
        ("{premise} | {hypothesis}", r"Set {hypothesis} \1 {0} {{x}}. | A }{ b."),
        (r"{ Hypothesis }\nAnswer: ", "A }{ b.\nAnswer:"),
        ('{hypothesis} Reply {"label": "…"} or {{label}}', 'A }{ b. Reply {"label": "…"} or {label}'),
        (r"{{{hypothesis}}} \\neg \alpha", r"{A }{ b.} \neg \alpha"),
    ],
)
def test_braces_in_sentences_stay_text(pattern, prompt):
    pair = Pair("", r"Set {hypothesis} \1 {0} {{x}}.", " A }{\n b. ", None)
    parsed = parse_line(pattern)
    assert parsed.fill(pair) == parse_line(parsed.text).fill(pair) == prompt


@pytest.mark.parametrize(
    "pattern", ["{premis} {hypothesis}", "{} {}", "{premise.__class__}", "{premise!r}", "{{premise}}", "no field", ""]
)
def test_a_pattern_without_the_right_fields_is_refused(pattern):
    with pytest.raises(InputError, match=r"neither \{premise\} nor \{hypothesis\}"):
        read_patterns(pattern)


def test_every_kind_of_file_gives_the_same_patterns(tmp_path):
    texts = ["### {premise}\n{hypothesis}", TRAINED]
    files = {
        "a.txt": f"\ufeff# the {{premise}} first\r\n### {{premise}}\\n{{hypothesis}}\r\n\r\n{TRAINED}\r\n{TRAINED}",
        "a.json": json.dumps(texts),
        "b.JSON": json.dumps({"patterns": [{"pattern": text} for text in texts]}),
        "a.jsonl": "\n".join(json.dumps({"text": text}) for text in texts),
        "a.toml": "".join(f"[[pattern]]\ntext = {json.dumps(text)}\n" for text in texts),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content.encode())
        assert read_patterns(tmp_path / name) == read_patterns([r"### {premise}\n{hypothesis}", TRAINED])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "{premise}\n\nnothing", "a.txt, line 3: the pattern 'nothing'"),
        ("a.txt", "# nothing\n", "holds no patterns"),
        ("a.toml", "[[pattern]\n", "a.toml: .*line 1"),
        ("a.toml", '[[pattern]]\ntext = "{premise}"\nverbaliser = 1', "pattern 1: the key 'verbaliser'"),
        ("a.json", '[{"text": 3}]', "text must be text"),
        ("a.json", '[{"text": "{premise}", "verbalizer": 3}]', "the verbalizer 3"),
        ("a.json", '[{"text": "{premise}", "scheme": "best"}]', "not 'best'"),
        ("a.json", '[{"name": "a", "text": "{premise}"}, {"name": "a", "text": "{hypothesis}"}]', "two different"),
        ("a.jsonl", '"{premise}"\n{', "a.jsonl, line 2"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_patterns(str(tmp_path / name))


def test_bundled_patterns_go_by_name():
    names = ["mnli", "cb", "cola", "rte", "mrpc", "qnli", "qqp", "sst2", "stsb", "squad", "squad-sentences"]
    assert [pattern.name for pattern in read_patterns("cross-task")] == names
    assert [pattern.name for pattern in read_patterns(["STS-B", "CoLA"])] == ["stsb", "cola"]
    assert read_patterns("mnli-variations")[0].text == read_patterns("mnli")[0].text == TRAINED


@pytest.mark.parametrize(
    "source",
    [
        "entailment=yes|true,neutral=no,contradiction=no",
        "E = yes, true; not_entailment = no",
        "yes|true,no,no",
        "yes|true, no",
        ["yes|true", "no"],
        {"entailment": ["yes", "true"], "Not Entailment": "no"},
    ],
)
def test_the_ways_to_write_a_verbalizer(source):
    [verbalizer] = parse_verbalizers(source)
    assert verbalizer.words == {"yes": "entailment", "true": "entailment", "no": "not_entailment"}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("yes", "write entailment="),
        ("yes,Yes.,YES", "every label"),
        ("entailment=yes|true", "two labels"),
        ("good=yes,neutral=no", "'good' is none of"),
        ("entailment=,neutral=no", "needs a word"),
        ("3..,..4", "overlap"),
        ("3..,no", "mixes"),
    ],
)
def test_a_bad_verbalizer_is_refused(source, message):
    with pytest.raises(InputError, match=message):
        parse_verbalizer(source)


@pytest.mark.parametrize("words", [("a", "a", "b"), ("a", "b", "a"), ("b", "a", "a")])
def test_a_shared_word_is_right_for_just_its_labels(words):
    answers = parse_verbalizer(",".join(words)).words
    for word, answer in answers.items():
        assert [agrees(gold, answer) for gold in LABELS] == [own == word for own in words]


@pytest.mark.parametrize(
    ("verbalizer", "kind", "reply", "expected"),
    [
        ("yes,maybe,no", "seq2seq", Reply("Yes."), "entailment"),
        ("yes,maybe,no", "seq2seq", Reply("No, I will not"), "unparsed"),
        ("yes,maybe,no", "seq2seq", Reply("No dog runs in the", "truncated"), "unparsed"),
        ("yes,no idea,no", "seq2seq", Reply("no", "truncated"), "truncated"),
        ("yes,no idea,no", "endpoint", Reply("No idea, sorry."), "neutral"),
        ("yes,maybe,no", "endpoint", Reply("There is no way to say"), "unparsed"),
        ("yes,maybe,no", "endpoint", Reply("Let me see.\nAnswer: **no**"), "contradiction"),
        ("yes,maybe,no", "endpoint", Reply("I cannot help with that."), "refused"),
        ("yes,maybe,no", "causal", Reply("No\n\nA cat naps. Answer: yes", "truncated"), "contradiction"),
        ("entailment,not_entailment", "endpoint", Reply("It is not entailment."), "not_entailment"),
        ("entailment,neutral,contradiction", "endpoint", Reply("It contradicts the premise."), "contradiction"),
        ("+,?,-", "endpoint", Reply("?"), "neutral"),
        ("3.6..,..1.6,1.6..3.6", "seq2seq", Reply("3.6"), "entailment"),
        ("3.6..,..1.6,1.6..3.6", "seq2seq", Reply("3.4"), "contradiction"),
        ("3.6..,..1.6,1.6..3.6", "seq2seq", Reply("nan"), "unparsed"),
        ("3.6..,..1.6,1.6..3.6", "endpoint", Reply("Score: 1.2/5"), "neutral"),
        ("3.6..,..1.6,1.6..3.6", "endpoint", Reply("2 dogs are mentioned"), "unparsed"),
    ],
)
def test_string_comparison(verbalizer, kind, reply, expected):
    prediction = ReplyReader(parse_verbalizer(verbalizer), kind).prediction(reply)
    assert (prediction.answer or prediction.status) == expected


def varied(pattern, kind):
    return [each.name for each in variations(replace(parse_line(pattern), verbalizers=(LABEL_NAMES,)), kind)]


def test_variations_of_the_trained_pattern_include_those_of_the_thesis():
    thesis = [pattern.name for pattern in read_patterns("mnli-variations")]
    assert sorted(varied(TRAINED, "omit")) == sorted(thesis[1:8])
    assert set(varied(TRAINED, "edit")) >= {*thesis[8:12], "mnli hypo: {hypothesis} prem: {premise}"}
    assert set(varied(TRAINED, "add")) >= {thesis[15], *thesis[17:19]}
    assert thesis[19] not in varied(TRAINED, "add"), "that sentence would extend the hypothesis"
    assert varied(TRAINED, "swap") == thesis[-1:]


def test_variations_keep_the_layout():
    assert varied('Does "{premise}" imply "{hypothesis}"?', "omit")[-1] == '"{premise}" "{hypothesis}"?'
    assert r"{premise}\nSay:\n- no\nAnswer:" in varied(r"{premise}\nSay:\n- yes\n- no\nAnswer:", "omit")
    assert varied(LINES, "omit") == [
        r"Premise: {premise}\nHypothesis: {hypothesis}\nAnswer:",
        r"Read both.\n{premise}\nHypothesis: {hypothesis}\nAnswer:",
        r"Read both.\nPremise: {premise}\n{hypothesis}\nAnswer:",
        r"Read both.\nPremise: {premise}\nHypothesis: {hypothesis}",
        r"{premise}\n{hypothesis}",
    ]
    assert varied(LINES, "add")[-1].endswith(
        r"{hypothesis}\nWhich fits: entailment, neutral or contradiction?\nAnswer:"
    )


@pytest.mark.parametrize(
    ("pattern", "swapped"),
    [
        (LINES, [r"Read both.\nHypothesis: {hypothesis}\nPremise: {premise}\nAnswer:"]),
        ('nli Text A: "{premise}" Text B: "{hypothesis}"', ['nli Text B: "{hypothesis}" Text A: "{premise}"']),
        ("前提：{premise} 假设：{hypothesis}", ["假设：{hypothesis} 前提：{premise}"]),
        ('Does "{premise}" imply "{hypothesis}"?', []),
        ("Text: {premise} Text: {hypothesis}", []),
        ("A: {premise} B: {hypothesis} Does the first imply the second?", []),
        ("Given: {premise} It follows that: {hypothesis}", []),
        ("hypothesis: {hypothesis}", []),
    ],
)
def test_a_swap_never_asks_the_converse(pattern, swapped):
    assert varied(pattern, "swap") == swapped


def test_words_that_begin_alike_share_their_likelihood_fairly():
    chances = {(1,): 0.6, (1, 2): 0.4, (1, 2, 3): 0.1, (4,): 0.15, (5, 6): 0.1}
    answers = {(1,): "no", (1, 2): "no idea", (1, 2, 3): "no idea at all", (4,): "yes", (5, 6): "yes"}
    scores = answer_scores({word: np.log([chance]) for word, chance in chances.items()}, answers)
    expected = {"no": 0.2, "no idea": 0.3, "no idea at all": 0.1, "yes": 0.25}
    assert {answer: math.exp(score[0]) for answer, score in scores.items()} == pytest.approx(expected)


def test_normalising_divides_by_the_mean_even_of_tiny_probabilities():
    scores = np.log([[0.9, 0.1], [0.7, 0.3]]) - [0, 2000]
    np.testing.assert_allclose(np.exp(normalised(scores)), [[0.9 / 0.8, 0.5], [0.7 / 0.8, 1.5]])


def test_a_token_is_predictable_where_its_logit_rises():
    """The first token has the means of the thesis's example: 8, 2 and 1."""
    golds = ["entailment", "neutral", "contradiction", "contradiction"]
    logits = np.array([[8.0, 0, 0, 9], [2, 4, 0, 9], [1, 0, 2, 9], [1, 0, 4, 9]])
    fit = fit_logits([logits[:3], logits[3:]], golds)
    assert dict(zip(fit.labels, fit.predictability[:, 0], strict=True)) == dict(zip(LABELS, (5, -1, -2), strict=True))
    assert dict(zip(fit.labels, fit.best_tokens(4), strict=True)) == dict(zip(LABELS, (0, 1, 2), strict=True))
    assert [fit.labels[best] for best in fit.baseline_scores([logits]).argmax(1)] == golds


def test_two_labels_never_get_one_token():
    fit = fit_logits([np.array([[9.0, 0, 0], [8, 1, 0], [-9, 0, 1]])], LABELS)
    assert sorted(fit.best_tokens(3)) == [0, 1, 2]
