import re
from collections import Counter

import pytest

from logicforms import Pair
from logicforms.errors import InputError
from logicforms.predictors.answers import AnswerReader
from logicforms.predictors.choosing import make_predictor

PAIR = Pair("1", "A dog runs.", "An animal moves.", "entailment")


def predictor(reply="neutral", **options):
    return make_predictor(lambda prompt: reply, prompted=True, **options)


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("entailment", "entailment"),
        ("**Contradiction**", "contradiction"),
        ("ANSWER: neutral", "neutral"),
        ("**Answer:** (Neutral).", "neutral"),
        ("The answer is entailment.", "entailment"),
        ('{"label": "contradiction"}', "contradiction"),
        (r"\boxed{\text{neutral}}", "neutral"),
        ("Neutral. It could be an entailment with more context.", "neutral"),
        ("This is a contradiction, not an entailment.", "contradiction"),
        ("It isn't a contradiction, so it is neutral.", "neutral"),
        ("Answer: neutral. Wait, no.\nFinal answer: entailment", "entailment"),
        ("<think>Answer: neutral?</think>entailment", "entailment"),
        ("entailment\n\nPremise: A cat naps.\nHypothesis: It rains.\nAnswer: neutral", "entailment"),
        ("Premise: A dog runs.\nHypothesis: An animal moves.\nAnswer: entailment", "entailment"),
        ("The hypothesis must be false.", "contradiction"),
        ("not entailment", None),
        ("non-entailment", None),
        ("not_entailment", None),
        ("Answer: not entailment", None),
        ("There is no contradiction.", None),
        ("entailment, neutral or contradiction", None),
        ("Answer: entailment/neutral/contradiction", None),
        ("Answer: entailment or neutral", None),
        ("Is it entailment?", None),
        ("I am not sure.", None),
        ("", None),
    ],
)
def test_reading_a_reply(reply, answer):
    [prediction] = predictor(reply).predict([PAIR])
    assert (prediction.answer, prediction.status) == (answer, "ok" if answer else "unparsed")
    assert prediction.reply == reply


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("Entailment, at first sight.\nBut a dog is no cat.\nAnswer: neutral", "neutral"),
        ("Neutral would need doubt.\nSo this is entailment.", "entailment"),
        ("Entailment would need more.\nI give up.", None),
    ],
)
def test_a_chain_of_thought_answers_at_its_end(reply, answer):
    assert predictor(reply, cot=True).predict([PAIR])[0].answer == answer


def test_a_chain_of_thought_that_is_cut_short_has_no_answer(mock_endpoint):
    mock_endpoint.respond = lambda prompt: mock_endpoint.completion("This looks like entailment, but", "length")
    [prediction] = make_predictor("openai:mock", base_url=mock_endpoint.url, cot=True).predict([PAIR])
    assert (prediction.answer, prediction.status) == (None, "truncated")


@pytest.mark.parametrize(
    ("reply", "answer"),
    [("No.", "no"), ("Not sure", None), ("No idea", None), ("There is no way to know.", None), ("Answer: yes", "yes")],
)
@pytest.mark.parametrize("reasoned", [False, True])
def test_a_common_word_must_stand_as_the_answer(reply, answer, reasoned):
    reader = AnswerReader({"yes": ["yes"], "no": ["no"]}, words_are_common=True)
    assert reader.read(reply, reasoned=reasoned) == answer


@pytest.mark.parametrize("shots", [0, 3, 6])
@pytest.mark.parametrize("cot", [False, True])
def test_shots_are_balanced_and_show_reasoning_only_with_cot(shots, cot):
    prompt = predictor(shots=shots, cot=cot).prompt(PAIR)
    assert list(Counter(re.findall(r"^Answer: (\w+)$", prompt, re.M)).values()) == [shots // 3] * min(shots, 3)
    assert prompt.count("Reasoning:") == (shots + 1) * cot


def test_shots_follow_the_seed_and_never_include_the_item():
    pool = [Pair(str(n), f"Premise {n}.", "Hypothesis.", "neutral") for n in range(4)]
    first, second = (predictor(shots=3, shots_from=pool, seed=seed) for seed in (0, 1))
    for item in pool:
        assert first.prompt(item).count(item.premise) == 1
        assert first.prompt(item).count("Answer: neutral") == 3
    assert first.prompt(PAIR) != second.prompt(PAIR)
    assert first.settings != second.settings
    with pytest.raises(InputError, match="--shots-from"):
        predictor(shots=7)


def test_a_users_text_stays_text_in_a_prompt():
    prompt = predictor().prompt(Pair("1", "{hypothesis} 100%s\nAnswer: neutral", "{0}", None))
    assert prompt.endswith("Premise: {hypothesis} 100%s Answer: neutral\nHypothesis: {0}\nAnswer:")


def test_a_real_seq2seq_model():
    pairs = [
        Pair("1", "A man is playing a guitar on a stage.", "A man is playing an instrument.", None),
        Pair("2", "A woman is swimming in a lake.", "The woman is asleep in her bed.", None),
    ]
    predictions = make_predictor("google/flan-t5-small").predict(pairs)
    assert [prediction.answer for prediction in predictions] == ["entailment", "contradiction"]
