import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logicforms.evaluation.scores import Score, share


def test_independent_trials_get_wilsons_interval():
    score = share((str(number), number < 8) for number in range(10))
    assert (score.n, score.score) == (10, 0.8)
    assert (score.low, score.high) == pytest.approx((0.4902, 0.9433), abs=1e-4)


@pytest.mark.parametrize("hits", [0, 8, 10])
def test_copies_of_a_source_do_not_narrow_the_interval(hits):
    trials = [(str(number), number < hits) for number in range(10)]
    once, many = share(trials), share(trials * 9)
    assert (many.n, many.low, many.high) == pytest.approx((90, once.low, once.high))


def test_the_interval_covers_the_truth_where_sources_differ():
    generator = random.Random(0)

    def covers():
        rates = [generator.betavariate(0.7, 0.3) for _ in range(40)]
        score = share((str(source), generator.random() < rate) for source, rate in enumerate(rates) for _ in range(9))
        return score.low <= 0.7 <= score.high

    assert 0.92 < sum(covers() for _ in range(600)) / 600 < 0.98


@settings(derandomize=True)
@given(st.lists(st.tuples(st.sampled_from("abcde"), st.booleans()), min_size=1))
def test_the_score_lies_in_its_interval(trials):
    score = share(trials)
    assert 0 <= score.low <= score.score <= score.high <= 1
    assert score.low < score.high


def test_no_trials_are_no_score():
    assert share([]) == Score(0, 0, 0, 1)
    assert str(share([])) == "-"
