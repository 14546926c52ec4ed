"""The estimate of a run's time."""

from arena.reports.progress import TimeEstimate, status_line
from arena.tournament.pace import Pace
from arena.tournament.plan import Plan


def sentences(estimate, *paces):
    return [sentence for pace in paces for sentence in estimate.news(pace)]


def test_the_time_of_a_slow_draw_is_counted_for_each_wave_and_not_for_each_game():
    """A Swiss of 2,000 bots and 5 rounds, with 6 s a draw and 1,000 games a second, takes 40 s."""
    plan = Plan(None, "", total=10_000, stored=0, workers=2, draws=5)
    early, later = Pace(6.002, 2, [6]), Pace(15, 3000, [6, 6])
    assert sentences(TimeEstimate(plan), early, later) == ["Estimated time: about 40 s."]
    assert status_line(plan, early) == "2 of 10,000 games"
    assert status_line(plan, later).endswith(" 25 s left")


def test_an_estimate_that_proves_far_off_is_corrected():
    estimate = TimeEstimate(Plan(None, "", total=1000, stored=0, workers=1))
    said = sentences(estimate, Pace(5, 0), Pace(10, 100), Pace(11, 300), Pace(20, 220))
    assert [sentence for sentence in said if "Estimated" in sentence] == [
        "Estimated time: at least 83 min.",
        "Estimated time: about 100 s.",
    ]


def test_a_run_that_will_be_stopped_says_so_and_gets_no_advice():
    plan, pace = Plan(None, "", total=36_000, stored=0, workers=1), Pace(10, 10)
    assert sentences(TimeEstimate(plan, 60), pace) == ["Estimated time: about 10 h, but --for will stop it sooner."]
    assert status_line(plan, pace, 50).endswith(" 50 s left")
