"""How good the ratings and rankings are on simulated fields: `python -m benchmarks.ratings`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import time
from collections.abc import Iterator
from itertools import islice, permutations
from statistics import NormalDist
from typing import NamedTuple

import click
import numpy as np
from scipy.stats import spearmanr

from arena.rating.batch import fit_skills
from arena.rating.leaderboard import rate
from arena.rating.rankings import RANKINGS
from arena.rating.result import Result
from arena.rating.skills import BETA, MU
from arena.rating.tally import Tally

DRAW_MARGIN = 0.74
"""Equal bots draw one game in ten."""
_GAP_DEVIATION = 2**0.5 * BETA


class Scenario(NamedTuple):
    """A kind of simulated tournament, in each round of which every two bots meet about twice.

    `starts` makes the bots deterministic, with that many starts taken in turn. `first_seat` is the share of the points
    that the first seat takes from an equal bot in another.
    """

    title: str
    rounds: int
    bots: int = 16
    spread: float = 3.0
    starts: int | None = None
    first_seat: float = 0.5
    moves_known: bool = True
    seats: int = 2

    @property
    def advantage(self) -> float:
        gaps, normal = np.linspace(0, 20, 201), NormalDist(sigma=_GAP_DEVIATION)
        shares = [(normal.cdf(gap - DRAW_MARGIN) + normal.cdf(gap + DRAW_MARGIN)) / 2 for gap in gaps.tolist()]
        return float(np.interp(self.first_seat, shares, gaps))


class Trial(NamedTuple):
    correlation: float
    coverage: float
    rank_coverage: float
    seat_fitted: bool
    misfit_named: bool


SCENARIOS = (
    Scenario("random bots, 200 games a pair", rounds=100),
    Scenario("random bots, 20 games a pair", rounds=10),
    Scenario("deterministic bots, one start", rounds=10, starts=1),
    Scenario("deterministic bots, five starts", rounds=20, starts=5),
    Scenario("one start, moves withheld", rounds=10, starts=1, moves_known=False),
)
SEAT_SCENARIOS = tuple(
    Scenario(
        f"{seats} seats, first takes {share:.0%}, {2 * rounds} games a pair", rounds, first_seat=share, seats=seats
    )
    for seats in (2, 4)
    for share in (0.5, 0.75, 0.9)
    for rounds in (10, 100)
)


def simulate(scenario: Scenario, seed: int) -> tuple[dict[str, float], Iterator[Result]]:
    """The true skills, and games drawn from the TrueSkill model. A bot's score is its performance."""
    rng = np.random.default_rng(seed)
    skills = rng.normal(MU, scenario.spread, scenario.bots)
    names = np.array([f"bot{number}" for number in range(scenario.bots)], dtype=object)
    pairs = np.array(list(permutations(range(scenario.bots), 2)))
    seats, advantage = scenario.seats, scenario.advantage

    def results() -> Iterator[Result]:
        for round_ in range(scenario.rounds):
            start = round_ % scenario.starts if scenario.starts else 0
            play = start if scenario.starts else round_
            chance = np.random.default_rng([seed, play + 1])
            seatings = pairs if seats == 2 else _groups(scenario, chance)
            performances = skills[seatings] + chance.normal(0, BETA, seatings.shape)
            performances[:, 0] += advantage
            line = play + 1 if scenario.moves_known else None
            columns = names[seatings].tolist(), _ranks(performances).tolist(), performances.tolist()
            for bots, ranks, scores in zip(*columns, strict=True):
                yield Result("", round_ + 1, tuple(bots), tuple(ranks), tuple(scores), None, start, line)

    return dict(zip(names.tolist(), skills.tolist(), strict=True)), results()


def _groups(scenario: Scenario, chance: np.random.Generator) -> np.ndarray:
    """Random groups, each in every rotation of its seats."""
    bots, seats = scenario.bots, scenario.seats
    groups = chance.random((bots * (bots - 1) * 2 // (seats * seats * (seats - 1)), bots)).argsort(axis=1)[:, :seats]
    return np.concatenate([np.roll(groups, turn, axis=1) for turn in range(seats)])


def _ranks(performances: np.ndarray) -> np.ndarray:
    """Each bot ties with the one above it if their performances are within the draw margin."""
    order = (-performances).argsort(axis=1)
    gaps = -np.diff(np.take_along_axis(performances, order, axis=1), axis=1, prepend=np.inf)
    in_order = np.maximum.accumulate(np.where(gaps > DRAW_MARGIN, np.arange(order.shape[1]) + 1, 0), axis=1)
    return np.take_along_axis(in_order, order.argsort(axis=1), axis=1)


def trial(scenario: Scenario, seed: int, method: str = "batch", rank_by: str = "rating") -> Trial:
    truth, games = simulate(scenario, seed)
    board = rate(Tally(games), method, rank_by=rank_by)
    true = np.array([truth[standing.bot] for standing in board.standings])
    true_ranks = (-true).argsort().argsort() + 1
    figures = [(each.mu, each.low, each.high, each.rank_low, each.rank_high) for each in board.standings]
    mu, low, high, rank_low, rank_high = np.array(figures).T
    centred = true - true.mean() + mu.mean()
    if rank_by == "score":
        centred, (low, high) = true, np.array([(each.score_low, each.score_high) for each in board.standings]).T
    return Trial(
        spearmanr(true, -np.arange(len(true))).statistic,
        np.mean((low <= centred) & (centred <= high)),
        np.mean((rank_low <= true_ranks) & (true_ranks <= rank_high)),
        bool(board.seat_advantages),
        any("does not explain" in finding for finding in board.findings),
    )


def mean_trial(scenario: Scenario, fields: int, method: str = "batch", rank_by: str = "rating") -> Trial:
    return Trial(*np.mean([trial(scenario, seed, method, rank_by) for seed in range(fields)], axis=0))


def show_accuracy(fields: int, online_fields: int) -> None:
    print(f"\n{fields} fields of 16 bots for batch, {online_fields} for online")
    print("Targets for batch: correlation 0.97 or more at 200 games a pair; intervals hold 93 to 97% for random and")
    print("deterministic bots.")
    print(f"{'':40}{'correlation':^16}{'interval holds':^16}")
    print(f"{'':40}{'batch':>7}{'online':>8}{'batch':>8}{'online':>8}")
    for scenario in SCENARIOS:
        batch, online = mean_trial(scenario, fields), mean_trial(scenario, online_fields, "online")
        print(f"{scenario.title:40}{batch[0]:7.3f}{online[0]:8.3f}{batch[1]:8.1%}{online[1]:8.1%}", flush=True)


def show_seats(fields: int) -> None:
    print(f"\n{fields} fields of 16 bots. Target: intervals hold 93 to 97%.")
    print(f"{'':44}{'correlation':>12}{'interval':>10}{'of rank':>10}{'seat fitted':>13}{'misfit named':>14}")
    for scenario in SEAT_SCENARIOS:
        mean = mean_trial(scenario, fields)
        print(
            f"{scenario.title:44}{mean[0]:12.3f}{mean[1]:10.1%}{mean[2]:10.1%}{mean[3]:13.1%}{mean[4]:14.1%}",
            flush=True,
        )


def show_rankings(fields: int) -> None:
    print(f"\n{fields} fields of 16 bots, 20 games a pair. The interval is the score's for score, else the rating's.")
    print(f"{'':16}{'correlation':>12}{'interval':>10}{'of rank':>10}")
    for name in RANKINGS:
        mean = mean_trial(SCENARIOS[1], fields, rank_by=name)
        print(f"{name:16}{mean.correlation:12.3f}{mean.coverage:10.1%}{mean.rank_coverage:10.1%}", flush=True)


def show_order(fields: int) -> None:
    changed = {"batch": 0, "online": 0}
    for seed in range(fields):
        results = list(simulate(SEAT_SCENARIOS[2], seed)[1])
        # New round numbers too, since online ratings go by them and not by the order of arrival.
        order = np.random.default_rng(seed).permutation(len(results)).tolist()
        tallies = Tally(results), Tally(results[old]._replace(round=new) for new, old in enumerate(order))
        changed["batch"] += any(rate(tallies[0], rank_by=name) != rate(tallies[1], rank_by=name) for name in RANKINGS)
        one, other = ([each.bot for each in rate(tally, "online").standings] for tally in tallies)
        changed["online"] += one != other
    print(f"\nOf {fields} fields, a shuffle changed a batch leaderboard in {changed['batch']} (target: none),")
    print(f"and the online order in {changed['online']}.")


def show_cycles(fields: int) -> None:
    equal = Scenario("equal bots", rounds=16, bots=200, spread=0)
    named = sum(
        any("cycle" in finding for finding in rate(Tally(simulate(equal, seed)[1])).findings) for seed in range(fields)
    )
    print(f"\n200 equal bots, 32 games a pair: a cycle named in {named} of {fields} runs (target: 5% at most).")


def show_speed(online_games: int) -> None:
    _, games = simulate(Scenario("a large field", rounds=26, bots=200, first_seat=0.75), 0)
    results = list(islice(games, 1_000_000))
    began = time.process_time()
    tally = Tally(results)
    tallying = time.process_time() - began
    fit_skills(tally)
    plain = time.process_time() - began
    print(f"\nA million results among 200 bots, first seat 75%, in CPU time. Tallying takes {tallying:.2f} s.")
    print(f"With a bare fit that has no seats, standings or findings: {plain:.2f} s. With the whole leaderboard by")
    seconds = {}
    for name in RANKINGS:
        began = time.process_time()
        rate(tally, rank_by=name)
        seconds[name] = tallying + time.process_time() - began
        print(f"  {name:14}{seconds[name]:6.2f} s, {seconds[name] / plain:.2f} times that (target: 2 at most)")
    began = time.process_time()
    rate(Tally(results[:: len(results) // online_games]), "online")
    online = (time.process_time() - began) * len(results) / online_games
    print(f"Online, scaled up from {online_games:,} games: {online:.0f} s.")
    print(f"Batch takes 1/{online / seconds['rating']:.0f} of that (target: under 1/20).")


_PARTS = ("accuracy", "seats", "rankings", "order", "cycles", "speed")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS))
@click.option("--fields", default=200, show_default=True)
@click.option("--online-fields", default=8, show_default=True)
@click.option("--online-games", default=50_000, show_default=True, help="How many of the million to rate online.")
@click.option("--equal-fields", default=20, show_default=True, help="Fields of 200 equal bots to search for cycles.")
def main(parts: tuple[str, ...], fields: int, online_fields: int, online_games: int, equal_fields: int) -> None:
    """Run these PARTS, or all of them."""
    shows = {
        "accuracy": lambda: show_accuracy(fields, online_fields),
        "seats": lambda: show_seats(fields),
        "rankings": lambda: show_rankings(fields),
        "order": lambda: show_order(online_fields),
        "cycles": lambda: show_cycles(equal_fields),
        "speed": lambda: show_speed(online_games),
    }
    for part in parts or _PARTS:
        shows[part]()


if __name__ == "__main__":
    main()
