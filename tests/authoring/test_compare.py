import random
from dataclasses import replace

import pytest

from arena.authoring.comparison import Comparison, StoppingRule
from arena.games.registry import load_game
from arena.games.settings import default_settings
from arena.rating.sprt import Hypotheses
from arena.referee.record import Move, Record, SeatResult
from arena.runners.job import FinishedJob
from arena.store.codec import pack
from arena.store.metadata import BotVersion
from arena.tournament.seeds import Seeds


class ShufflingRunner:
    """Finishes jobs in a shuffled order. Each bot scores by its own seed, and `new` a little more."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.jobs = []

    def play(self, jobs):
        self.jobs = list(jobs)
        for job in self.chance.sample(self.jobs, len(self.jobs)):
            setup = job.setup
            scores = [seed % 10 + 2 * (bot == "new") for bot, seed in zip(setup.bots, setup.seeds, strict=True)]
            seats = tuple(
                SeatResult(bot, 0, score, 1 + sum(other > score for other in scores), None, "")
                for bot, score in zip(setup.bots, scores, strict=True)
            )
            record = Record(setup.id, setup.round, setup.options, setup.deal, seats, (Move(0, setup.id, 1),))
            yield [FinishedJob(job, pack(record))]


def result_of(runner, seats, reuse=False, hypotheses=Hypotheses(0, 50)):  # noqa: B008
    game = load_game("twoormore")
    comparison = Comparison(
        BotVersion("new", "1", reuse), BotVersion("old", "2", reuse), seats, StoppingRule(hypotheses, 600)
    )
    for finished in runner.play(comparison.jobs(Seeds(1, game, default_settings(game)))):
        comparison.add(finished)
    return comparison.result(1)


def compared(runner, seats, reuse=False):
    result = result_of(runner, seats, reuse)
    return result.verdict, result.games, result.outcomes["new"], result.pairs


@pytest.mark.parametrize("seats", [2, 3])
def test_the_order_in_which_games_finish_changes_nothing(seats):
    outcome = compared(ShufflingRunner(1), seats)
    assert outcome == compared(ShufflingRunner(2), seats)
    assert outcome[0] == "stronger"
    assert outcome[1] < 600


def test_a_test_of_no_harm_claims_no_lead_and_admits_a_loss():
    result = result_of(ShufflingRunner(1), 2, hypotheses=Hypotheses(-50, 0))
    assert result.reason.startswith("new is not 50 Elo behind old. With --elo0 below 0, stronger does not mean ahead")
    assert replace(result, verdict="not-stronger").reason == "new is behind old by more than 0 Elo."


def test_a_pair_shares_its_deal_and_swaps_every_seat():
    runner = ShufflingRunner(0)
    compared(runner, 3)
    first, second, third = (job.setup for job in runner.jobs[:3])
    assert (first.bots, second.bots) == (("new", "old", "new"), ("old", "new", "old"))
    assert (first.round, second.round, third.round) == (1, 1, 2)
    assert first.deal == second.deal != third.deal


def test_with_reuse_each_seating_gets_a_deal_of_its_own():
    runner = ShufflingRunner(0)
    compared(runner, 2, reuse=True)
    assert len({job.setup.deal for job in runner.jobs}) == len(runner.jobs)
    assert {job.reuse for job in runner.jobs} == {(True, True)}
