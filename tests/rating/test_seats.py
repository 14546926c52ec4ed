import random

import pytest

from arena.rating.batch import fit_skills
from arena.rating.skills import BETA
from arena.rating.tally import Tally
from benchmarks.ratings import Scenario, mean_trial
from tests.rating.results import board, game, round_robin


def home_and_away(games_at_home=900):
    """`away` is 2 points stronger, and the first seat is worth 4."""
    rng = random.Random(1)
    for number in range(1000):
        seating, gap = (("home", "away"), 4 - 2) if number < games_at_home else (("away", "home"), 4 + 2)
        yield game(seating, (1, 2) if rng.gauss(gap, BETA * 2**0.5) > 0 else (2, 1))


@pytest.mark.parametrize("rank_by", ["rating", "head-to-head"])
def test_the_stronger_bot_is_first_though_it_mostly_had_the_worse_seat(rank_by):
    rated = board(home_and_away(), rank_by=rank_by)
    assert rated.findings[0].startswith("away is clearly first")
    first_seat, last_seat = rated.seat_advantages
    assert first_seat.low < 4 < first_seat.high
    assert last_seat.advantage == 0


def test_points_from_uneven_seats_settle_nothing():
    findings = board(home_and_away(), rank_by="points").findings
    assert findings[0] == "home leads on points, but away beats it head to head once the seats are evened."
    assert findings[1].startswith("away beats every other bot head to head once the seats are evened")
    assert any("did not take every seat equally often" in finding for finding in findings)


def test_a_leader_that_never_changed_seats_is_not_clearly_first():
    assert "it always had seat 0" in board(home_and_away(1000)).findings[0]


@pytest.mark.parametrize("rank_by", ["rating", "points", "head-to-head"])
def test_a_few_swapped_games_do_not_rule_out_the_seat(rank_by):
    at_home = [game("ha")] * 632 + [game("ha", (2, 1))] * 358
    unsure = board(at_home + [game("ah"), game("ah", (2, 1))] * 5, rank_by=rank_by)
    assert "but it had seat 0 in 990 of its 1,000 games" in unsure.findings[0]
    sure = board(at_home + [game("ah")] * 72 + [game("ah", (2, 1))] * 128, rank_by=rank_by)
    assert sure.findings[0].startswith("h is clearly first")


def test_with_no_sign_of_an_advantage_the_seats_change_no_rating():
    results = list(round_robin({"a": 28, "b": 25, "c": 20}, 30))
    rated = board(results)
    assert rated.seat_advantages == ()
    assert [each.mu for each in rated.standings] == fit_skills(Tally(results)).mean.round(6).tolist()


def test_formats_and_online_ratings_get_no_term_for_the_seat():
    seated = list(home_and_away())
    unseated = [result._replace(seated=False) for result in seated]
    assert fit_skills(Tally(seated)).mean.tolist() == fit_skills(Tally(unseated)).mean.tolist()
    assert board(seated, "online").standings == board(unseated, "online").standings


@pytest.mark.parametrize("seats", [2, 4])
def test_intervals_hold_with_a_strong_first_seat(seats):
    mean = mean_trial(Scenario("", rounds=40, bots=8, first_seat=0.9, seats=seats), fields=8)
    assert mean.coverage > 0.85
    assert mean.rank_coverage > 0.9
    assert not mean.misfit_named
