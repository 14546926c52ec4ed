import math
import random
from statistics import NormalDist

import numpy as np
import pytest
import trueskill
from scipy.stats import truncnorm

from arena.rating.arrays import copy_to_arrays
from arena.rating.batch import fit_batch, fit_skills
from arena.rating.normal import truncate_normal
from arena.rating.skills import BETA
from arena.rating.tally import Tally
from tests.rating.results import board, game, round_robin, standings


@pytest.mark.parametrize("draw_probability", [0.02, 0.1, 0.5])
@pytest.mark.parametrize(
    "ranks",
    [(1, 2), (2, 1), (1, 1), (3, 1, 2), (1, 2, 3, 4), (6, 5, 4, 3, 2, 1), (1, 1, 3), (1, 2, 2, 2, 5, 5), (1,) * 6],
)
def test_a_single_game_agrees_with_the_trueskill_package(ranks, draw_probability):
    model = trueskill.TrueSkill(draw_probability=draw_probability)
    expected = [rating for (rating,) in model.rate([(model.create_rating(),) for _ in ranks], ranks)]
    skills = fit_batch(copy_to_arrays(Tally([game("abcdef"[: len(ranks)], ranks)])), draw_probability)
    sigmas = np.sqrt(skills.covariance.diagonal())
    # The package tells tied bots apart by the order they are listed in, so compare each with the mean of its tie.
    slack = 0.001 if len(set(ranks)) == len(ranks) else 0.003 + draw_probability**2 / 2
    for seat, rank in enumerate(ranks):
        tie = [rating for rating, other in zip(expected, ranks, strict=True) if other == rank]
        assert skills.mean[seat] == pytest.approx(np.mean([rating.mu for rating in tie]), abs=slack)
        assert sigmas[seat] == pytest.approx(np.mean([rating.sigma for rating in tie]), abs=slack)


def test_many_games_agree_with_the_posterior_worked_out_on_a_grid():
    results = [game("ab")] * 14 + [game("ba")] * 6 + [game("ab", (1, 1))] * 3
    skills = fit_batch(copy_to_arrays(Tally(results)), 0.1)
    noise = NormalDist(sigma=BETA * 2**0.5)
    margin = noise.inv_cdf(0.55)
    gaps = np.linspace(-20, 20, 2001)
    win, loss = (np.array([noise.cdf(side * gap - margin) for gap in gaps]) for side in (1, -1))
    density = np.exp(-(gaps**2) / (4 * (25 / 3) ** 2)) * win**14 * loss**6 * (1 - win - loss) ** 3
    mean = np.average(gaps, weights=density)
    across = np.array([1, -1])
    assert across @ skills.mean == pytest.approx(mean, abs=0.01)
    assert across @ skills.covariance @ across == pytest.approx(
        np.average((gaps - mean) ** 2, weights=density), rel=0.01
    )


@pytest.mark.parametrize(
    ("low", "high"), [(-1, 2), (0.5, 1e6), (-45, 1e6), (45, 1e6), (-36, -35.5), (3, 3.01), (-1, 1)]
)
def test_a_truncated_normal_has_the_moments_that_scipy_gives(low, high):
    truncated = truncate_normal(np.array([low], float), np.array([high], float))
    assert truncated.mean[0] == pytest.approx(truncnorm.mean(low, high), abs=1e-8)
    assert truncated.variance[0] == pytest.approx(truncnorm.var(low, high), rel=1e-3)


@pytest.mark.parametrize("drawn", [0.02, 0.6])
def test_the_draw_probability_is_fitted_to_the_results(drawn):
    margin = NormalDist(sigma=BETA * 2**0.5).inv_cdf((1 + drawn) / 2)
    results = round_robin({"a": 29, "b": 25, "c": 21}, 1000, margin=margin)
    rated = board(results)
    assert rated.draw_probability == pytest.approx(drawn, rel=0.2, abs=0)
    assert [each.mu for each in rated.standings] == pytest.approx([29, 25, 21], abs=0.3)


def test_intervals_hold_the_truth_about_95_times_in_100():
    held = []
    for seed in range(40):
        rng = random.Random(-seed)
        skills = {str(bot): rng.gauss(25, 3) for bot in range(10)}
        level = sum(skills.values()) / 10 - 25
        rated = standings(round_robin(skills, 8, seed=seed))
        held += [rated[bot].low <= skill - level <= rated[bot].high for bot, skill in skills.items()]
    assert 0.91 <= np.mean(held) <= 0.98


def test_an_unbeaten_bot_gets_a_finite_rating_that_grows_with_its_wins():
    few, many = (standings([game("ab")] * wins)["a"] for wins in (10, 20_000))
    assert 25 < few.mu < many.mu < 45
    assert many.better_than_next > 0.999


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_bots_that_only_ever_draw_share_first_place(seats):
    rated = board([game("abcdef"[:seats], (1,) * seats)] * 2000)
    assert [(each.rank, each.mu, each.draws) for each in rated.standings] == [(1, 25, 2000)] * seats
    assert rated.draw_probability > 0.99


@pytest.mark.parametrize("ranks", [(1, 2), (1, 1)])
def test_an_upset_across_a_huge_gap_counts_a_little(ranks):
    names = [f"{step:02}" for step in range(40)]
    ladder = [game(names[step : step + 2], seated=False) for step in range(39)] * 300
    before, after = standings(ladder), standings([*ladder, game(("39", "00"), ranks, seated=False)])
    assert list(after) == names
    assert 200 < after["00"].mu - after["39"].mu < before["00"].mu - before["39"].mu
    assert all(math.isfinite(each.low) for each in after.values())


def test_bots_with_the_same_results_share_a_rank_in_games_of_many_seats_too():
    results = [game("wabc", (1, 2, 2, 2)), game("abcz", (1, 1, 1, 4)), game("wz")] * 3
    assert [(each.rank, each.bot) for each in board(results).standings] == [
        (1, "w"),
        (2, "a"),
        (2, "b"),
        (2, "c"),
        (5, "z"),
    ]


def test_names_do_not_decide_among_more_ties_than_can_be_tried_in_every_order():
    rng = random.Random(0)
    losers = [f"{number:02}" for number in range(20)]
    results = [game(["winner", *rng.sample(losers, 5)], (1, 2, 2, 2, 2, 2)) for _ in range(1000)]
    results += [game([rng.choice(losers), "winner"]) for _ in range(200)]
    rated = standings(results)
    early, late = (np.mean([rated[bot].mu for bot in half]) for half in (losers[:10], losers[10:]))
    assert early == pytest.approx(late, abs=0.5)


def test_the_skills_include_bots_that_have_not_played():
    skills = fit_skills(Tally([game("ca")]), ["b"])
    assert skills.bots == ("a", "b", "c")
    assert skills.mean[2] > skills.mean[1] > skills.mean[0]
    assert skills.covariance[1, 1] == pytest.approx((25 / 3) ** 2, rel=0.001)
