import pytest

import logicforms
from logicforms.predictors.shuffling import reorderings, sentences_of
from logicforms.records import BenchmarkQuestion, Pair

QUESTION = BenchmarkQuestion("q", "Ann sings. Bo hums. Cy naps. Di runs.", "Who naps?", ("Ann", "Bo", "Cy"), "C")


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee paid 3.5 dollars.", 'She said "no."', "Why?"],
        ["J. Smith (see Ng et al. 2006) left the U.S. Army.", "He is 40.", "1. Ann came."],
        ["J sits before K.", "The rest stand."],
        ["他走了。", "她问：“为什么？”", "没有人知道。"],
        ["他有3.5元.", "她没有钱."],
        ["Fact1: the cow is big", "Rule1: big things run"],
    ],
)
def test_sentences(sentences):
    joint = "\n" if "Fact" in sentences[0] else " " if sentences[0].isascii() else ""
    assert sentences_of(joint.join(sentences)) == sentences


def test_orders_differ_keep_every_sentence_and_follow_the_seed():
    orders = reorderings(QUESTION, 10, 0)
    assert orders[0] == QUESTION
    assert len({each.context for each in orders}) == 10
    assert all(sorted(sentences_of(each.context)) == sentences_of(QUESTION.context) for each in orders)
    assert {(each.question, each.options) for each in orders} == {(QUESTION.question, QUESTION.options)}
    assert orders[:4] == reorderings(QUESTION, 4, 0) != reorderings(QUESTION, 4, 1)


def test_an_unfinished_sentence_stays_last_and_a_short_context_has_few_orders():
    orders = reorderings(Pair("p", "It rains. It is cold. From this we see that", "", None), 5, 0)
    assert [each.premise for each in orders[1:]] == ["It is cold. It rains. From this we see that"]


@pytest.mark.parametrize(
    ("replies", "winner", "status"),
    [
        ("A B B", "B", "ok"),
        ("B A C", "B", "ok"),
        ("C A B B A", "A", "ok"),
        ("? ? C", "C", "ok"),
        ("? ?", None, "unparsed"),
    ],
)
def test_the_majority_wins_and_a_tie_goes_to_the_earliest(replies, winner, status):
    script = iter(replies.split())
    [outcome] = logicforms.evaluate(
        [QUESTION], lambda _: next(script), prompted=True, votes=len(replies.split())
    ).outcomes
    assert (outcome.prediction, outcome.answer_status) == (winner, status)
    assert [vote["reply"] for vote in outcome.votes] == replies.split()


def test_on_two_way_data_neutral_and_contradiction_vote_together():
    script = iter(["entailment", "neutral", "contradiction"])
    data = [Pair("p", QUESTION.context, "Ed naps.", "not_entailment")]
    assert logicforms.evaluate(data, lambda premise, hypothesis: next(script), votes=3).overall.score == 1


def test_a_shuffled_item_is_not_shown_itself_as_an_example():
    data = [
        BenchmarkQuestion(str(n), f"Ann has {n}. Bo hums. Cy naps.", f"Is it {n}?", ("x", "y"), "A") for n in range(4)
    ]
    prompts = []
    logicforms.evaluate(data, prompts.append, prompted=True, shots=3, votes=4)
    assert len(prompts) == 16
    assert all(prompt.count(question.question) == 1 for prompt in prompts for question in data)
