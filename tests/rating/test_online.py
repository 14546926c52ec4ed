import pytest
import trueskill

from arena.rating import online
from tests.rating.results import board, game, standings


def test_online_ratings_are_the_packages_round_by_round():
    results = [game("ab", round=1), game("cab", (1, 1, 3), round=2), game("bc", round=3)]
    a, b = trueskill.rate_1vs1(trueskill.Rating(), trueskill.Rating())
    (c,), (a,), (b,) = trueskill.rate([(trueskill.Rating(),), (a,), (b,)], (1, 1, 3))
    b, c = trueskill.rate_1vs1(b, c)
    rated = standings(reversed(results), "online")
    for bot, expected in zip("abc", (a, b, c), strict=True):
        assert (rated[bot].mu, rated[bot].sigma) == pytest.approx((expected.mu, expected.sigma), abs=1e-6)


def test_online_standings_go_by_mu_less_three_sigma():
    rated = board([game("ab", (1, 1))] * 20 + [game("cd")], "online")
    assert rated.order == "mu - 3 sigma"
    assert max(rated.standings, key=lambda each: each.mu).bot == "c"
    assert [each.bot for each in rated.standings][2:] == ["c", "d"]


def test_a_round_is_shuffled_so_that_no_bot_has_its_wins_last():
    rated = standings([game("ab"), game("ba")] * 200, "online")
    assert rated["a"].mu == pytest.approx(rated["b"].mu, abs=1.5)


@pytest.mark.parametrize("ranks", [[2, 1], [1, 1]])
def test_an_upset_that_the_package_cannot_work_out_still_counts(ranks):
    model = trueskill.TrueSkill()
    strong, weak = model.create_rating(400, 1), model.create_rating(0, 1)
    with pytest.raises(FloatingPointError):
        model.rate([(strong,), (weak,)], ranks)
    fallen, risen = online.rate_game(model, [strong, weak], ranks)
    assert 390 < fallen.mu < 400
    assert 0 < risen.mu < 10
