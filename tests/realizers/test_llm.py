import json
import time

import pytest

from logicforms import LlmRealizer, generate, negate

RIDES = "A man rides a horse."


def realizer(endpoint, answer, **options):
    endpoint.respond = answer if callable(answer) else lambda prompt: answer
    return LlmRealizer("openai:mock", base_url=endpoint.url, **options)


@pytest.mark.parametrize(
    ("sentence", "reply", "negation"),
    [
        (RIDES, "Statement: A man rides a horse.\nNegation: No man rides a horse.", "No man rides a horse."),
        (RIDES, "**Negation:** No man rides a horse.", "No man rides a horse."),
        ("A man is riding a horse.", "There is no man riding a horse.", "There is no man riding a horse."),
        ("Every plum is ripe.", "Some plums are not ripe.", "Some plums are not ripe."),
        ("The gate isn't open.", "The gate is open.", "The gate is open."),
        ("Both girls are wet.", "Not both girls are wet.", "Not both girls are wet."),
    ],
)
def test_a_right_answer_is_used(mock_endpoint, sentence, reply, negation):
    result = negate(sentence, llm=realizer(mock_endpoint, reply))
    assert (result.negation, result.method) == (negation, "llm")


@pytest.mark.parametrize(
    ("sentence", "reply", "cause"),
    [
        (RIDES, "A man does not ride a horse.", "only a contrary"),
        ("Every plum is ripe.", "No plum is ripe.", "only a contrary"),
        ("Several women are weaving.", "Several women are not weaving.", "only a contrary"),
        ("Teenagers love spicy food.", "No teenagers love spicy food.", "only a contrary"),
        (RIDES, "No man rides a camel.", "content words changed"),
        (RIDES, "It is not the case that a man walks.", "content words changed"),
        (RIDES, "Some man rides a horse.", "polarity unchanged"),
        (RIDES, "Does no man ride a horse?", "not one finite sentence"),
        (RIDES, "Sure!\nHere is what I think.", "unreadable reply"),
    ],
)
def test_a_wrong_answer_is_wrapped_and_counted(mock_endpoint, sentence, reply, cause):
    llm = realizer(mock_endpoint, reply)
    result = negate(sentence, llm=llm)
    assert (result.method, result.negation.lower()) == ("wrap", f"it is not the case that {sentence.lower()}")
    assert llm.counts == {cause: 1}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda server: server.error(500), "failed reply"),
        (lambda server: server.error(429), "failed reply"),
        (lambda server: time.sleep(0.5) or "No man rides a horse.", "failed reply"),
        (lambda server: server.completion(None, "length"), "truncated reply"),
        (lambda server: server.completion(None, refusal="No."), "refused reply"),
    ],
)
def test_a_failed_request_is_wrapped_and_counted(mock_endpoint, answer, cause):
    def respond(prompt):
        return answer(mock_endpoint) if "horse" in prompt else "No dog barks."

    llm = realizer(mock_endpoint, respond, retries=1, timeout=0.2, concurrency=1)
    assert [each.method for each in negate(["A dog barks.", RIDES], llm=llm)] == ["llm", "wrap"]
    assert llm.counts == {"accepted": 1, cause: 1}


def test_hard_only_asks_about_what_the_rules_wrap_and_never_about_questions(mock_endpoint):
    llm = realizer(mock_endpoint, "It is not true that several geese honk.", hard_only=True)
    results = negate([RIDES, "Several geese honk.", "Who honks?"], llm=llm)
    assert [each.method for each in results] == ["direct", "llm", "skip"]
    assert mock_endpoint.prompts == [json.dumps("Several geese honk.")]


def test_a_model_can_mend_what_the_rules_skip(mock_endpoint):
    llm = realizer(mock_endpoint, "Statement: The woman is walking.\nNegation: The woman is not walking.")
    assert negate("The woman are walking.").method == "skip"
    assert negate("The woman are walking.", llm=llm).negation == "The woman is not walking."


def test_answers_are_cached_and_reach_the_corpus(mock_endpoint):
    for _ in range(2):
        corpus = generate([RIDES], "~~p |- p", llm=realizer(mock_endpoint, "No man rides a horse."))
        assert [example.atoms[0].method for example in corpus] == ["llm"]
    assert len(mock_endpoint.requests) == 1
    assert corpus.manifest()["llm"]["answers"] == {"accepted": 1}


@pytest.mark.slow
def test_a_small_real_model_never_gets_a_wrong_negation_through(real_endpoint):
    llm = LlmRealizer(real_endpoint.model, base_url=real_endpoint.url, concurrency=1)
    right = {
        "The ferry left at dawn.": {"The ferry did not leave at dawn.", "The ferry didn't leave at dawn."},
        "A baker is kneading dough.": {"No baker is kneading dough."},
        "Every drawer has a label.": {"Not every drawer has a label."},
    }
    for result in negate(right, llm=llm):
        assert result.negation in right[result.sentence] or result.negation.startswith("It is not the case that")
    assert llm.counts.total() == 3
    assert "failed reply" not in llm.counts
