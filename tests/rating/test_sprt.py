import random

import numpy as np
import pytest
from scipy.optimize import minimize

from arena.rating.sprt import MAX_ELO, Hypotheses, elo_interval, estimate_elo, score_of

DEFAULT = Hypotheses(0, 10)


def best_log_likelihood(pairs, mean):
    scores = np.arange(5) / 4
    rules = {"type": "eq", "fun": lambda shares: [shares.sum() - 1, shares @ scores - mean]}
    found = minimize(
        lambda shares: -np.log(shares) @ pairs / sum(pairs),
        np.full(5, 0.2),
        bounds=[(1e-12, 1)] * 5,
        constraints=rules,
        tol=1e-13,
    )
    return -found.fun * sum(pairs)


@pytest.mark.parametrize("pairs", [(30, 200, 500, 240, 35), (5, 0, 11, 0, 9), (0, 0, 40, 0, 0), (0, 0, 3, 8, 1)])
def test_the_ratio_is_that_of_the_likeliest_distributions(pairs):
    expected = best_log_likelihood(pairs, score_of(10)) - best_log_likelihood(pairs, 0.5)
    assert DEFAULT.log_ratio(pairs) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(("elo", "wrong"), [(0, "stronger"), (80, "not-stronger")])
def test_it_errs_about_one_time_in_twenty_at_either_hypothesis(elo, wrong):
    rng, hypotheses, errors = random.Random(elo), Hypotheses(0, 80), 0
    for _ in range(500):
        pairs = [0] * 5
        while (verdict := hypotheses.verdict(pairs)) == "undecided":
            pairs[2 * sum(rng.random() < score_of(elo) for _ in range(2))] += 1
        errors += verdict == wrong
    assert 10 <= errors <= 38


@pytest.mark.parametrize("score", range(5))
def test_ten_pairs_with_no_variance_decide_nothing(score):
    pairs = [10 * (place == score) for place in range(5)]
    low, high = elo_interval(pairs)
    assert DEFAULT.verdict(pairs) == "undecided"
    assert low <= estimate_elo(pairs) <= high
    assert high - low > 100


def test_a_one_sided_match_ends_within_twenty_pairs():
    assert DEFAULT.verdict([0, 0, 0, 0, 20]) == "stronger"
    assert DEFAULT.verdict([20, 0, 0, 0, 0]) == "not-stronger"
    assert elo_interval([0, 0, 0, 0, 20])[1] == MAX_ELO


def test_elo_is_logistic_and_its_interval_is_the_usual_one_for_many_games():
    pairs = [1000, 0, 6000, 0, 9000]
    error = 1.96 * (0.75 * 0.25 / 32_000) ** 0.5
    assert estimate_elo(pairs) == pytest.approx(190.85, abs=0.01)
    assert [score_of(elo) for elo in elo_interval(pairs)] == pytest.approx([0.75 - error, 0.75 + error], abs=1e-4)


def test_each_error_rate_sets_how_much_evidence_its_own_verdict_needs():
    ahead, behind = [20, 0, 100, 0, 55], [55, 0, 100, 0, 30]
    verdicts = [
        [Hypotheses(0, 30, *rates).verdict(pairs) for pairs in (ahead, behind)]
        for rates in ((0.05, 0.05), (1e-4, 0.05), (0.05, 1e-4))
    ]
    assert verdicts == [["stronger", "not-stronger"], ["undecided", "not-stronger"], ["stronger", "undecided"]]
