"""How good the ratings are on simulated fields, batch beside online: `python -m benchmarks.ratings`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, permutations, repeat
from typing import NamedTuple

import click
import numpy as np
from scipy.stats import spearmanr

from arena.rating.leaderboard import rate
from arena.rating.result import Result
from arena.rating.skills import BETA, MU
from arena.rating.tally import Tally

DRAW_MARGIN = 0.74
"""Equal bots draw one game in ten."""


class Scenario(NamedTuple):
    """A kind of simulated round-robin. `starts` makes the bots deterministic, with that many starts taken in turn."""

    title: str
    rounds: int
    bots: int = 16
    spread: float = 3.0
    starts: int | None = None
    first_seat: float = 0.0
    moves_known: bool = True


class Trial(NamedTuple):
    correlation: float
    coverage: float
    order_changed: bool


SCENARIOS = (
    Scenario("random bots, 200 games a pair", rounds=100),
    Scenario("random bots, 20 games a pair", rounds=10),
    Scenario("deterministic bots, one start", rounds=10, starts=1),
    Scenario("deterministic bots, five starts", rounds=20, starts=5),
    Scenario("one start, moves withheld", rounds=10, starts=1, moves_known=False),
    Scenario("first seat takes 75%, 20 games a pair", rounds=10, first_seat=4.0),
    Scenario("first seat takes 75%, 200 games a pair", rounds=100, first_seat=4.0),
)


def simulate(scenario: Scenario, seed: int) -> tuple[dict[str, float], Iterator[Result]]:
    """The true skills, and games drawn from the TrueSkill model."""
    rng = np.random.default_rng(seed)
    skills = rng.normal(MU, scenario.spread, scenario.bots)
    names = [f"bot{number}" for number in range(scenario.bots)]
    first, second = np.array(list(permutations(range(scenario.bots), 2))).T
    seatings = list(permutations(names, 2))

    def results() -> Iterator[Result]:
        for round_ in range(scenario.rounds):
            start = round_ % scenario.starts if scenario.starts else 0
            play = start if scenario.starts else round_
            luck = np.random.default_rng([seed, play + 1]).normal(0, 2**0.5 * BETA, len(seatings))
            leads = skills[first] - skills[second] + scenario.first_seat + luck
            line = play + 1 if scenario.moves_known else None
            for seating, lead in zip(seatings, leads.tolist(), strict=True):
                ranks = (1, 2) if lead > DRAW_MARGIN else (2, 1) if lead < -DRAW_MARGIN else (1, 1)
                yield Result("", round_ + 1, seating, ranks, None, None, start, line)

    return dict(zip(names, skills.tolist(), strict=True)), results()


def trial(scenario: Scenario, seed: int, method: str, shuffle: bool) -> Trial:
    truth, games = simulate(scenario, seed)
    results = list(games)
    board = rate(Tally(results), method)
    true = np.array([truth[standing.bot] for standing in board.standings])
    mu, low, high = np.array([(each.mu, each.low, each.high) for each in board.standings]).T
    centred = true - true.mean() + mu.mean()
    changed = False
    if shuffle:
        # New round numbers too, since online ratings go by them and not by the order of arrival.
        order = np.random.default_rng(seed).permutation(len(results)).tolist()
        other = rate(Tally(results[old]._replace(round=new) for new, old in enumerate(order)), method)
        same_order = [each.bot for each in other.standings] == [each.bot for each in board.standings]
        changed = other != board if method == "batch" else not same_order
    correlation = spearmanr(true, -np.arange(len(true))).statistic
    return Trial(correlation, np.mean((low <= centred) & (centred <= high)), changed)


def names_a_cycle(seed: int) -> bool:
    _, results = simulate(Scenario("equal bots", rounds=16, bots=200, spread=0), seed)
    return any("cycle" in finding for finding in rate(Tally(results)).findings)


def show_accuracy(pool: ProcessPoolExecutor, fields: int, online_fields: int) -> None:
    print(f"{fields} fields of 16 bots for batch, {online_fields} for online")
    print("Targets for batch: correlation 0.97 or more at 200 games a pair; intervals hold 93 to 97% for random and")
    print("deterministic bots; no leaderboard changed by a shuffle.\n")
    print(f"{'':40}{'correlation':^16}{'interval holds':^16}")
    print(f"{'':40}{'batch':>7}{'online':>8}{'batch':>8}{'online':>8}")
    for scenario in SCENARIOS:
        shuffle = scenario is SCENARIOS[1]
        batch, online = (
            np.mean(list(pool.map(trial, repeat(scenario), range(count), repeat(method), repeat(shuffle))), axis=0)
            for method, count in (("batch", fields), ("online", online_fields))
        )
        print(f"{scenario.title:40}{batch[0]:7.3f}{online[0]:8.3f}{batch[1]:8.1%}{online[1]:8.1%}", flush=True)
        if shuffle:
            print(
                f"  a shuffle changed {batch[2]:.0%} of batch leaderboards, and the order of {online[2]:.0%} of online"
            )


def show_speed(online_games: int) -> None:
    _, games = simulate(Scenario("a large field", rounds=26, bots=200), 0)
    results = list(islice(games, 1_000_000))
    began = time.process_time()
    tally = Tally(results)
    tallied = time.process_time()
    rate(tally)
    fitted = time.process_time()
    rate(Tally(results[:: len(results) // online_games]), "online")
    online = (time.process_time() - fitted) * len(results) / online_games
    print(f"\nA million results among 200 bots, in CPU time: tallied in {tallied - began:.2f} s and rated in")
    print(f"{fitted - tallied:.2f} s. Online, scaled up from {online_games:,} games: {online:.0f} s.")
    print(f"Batch takes 1/{online / (fitted - began):.0f} of the time, tallying included (target: under 1/20).")


@click.command()
@click.option("--fields", default=200, show_default=True)
@click.option("--online-fields", default=8, show_default=True)
@click.option("--online-games", default=50_000, show_default=True, help="How many of the million to rate online.")
@click.option("--equal-fields", default=20, show_default=True, help="Fields of 200 equal bots to search for cycles.")
def main(fields: int, online_fields: int, online_games: int, equal_fields: int) -> None:
    with ProcessPoolExecutor() as pool:
        show_accuracy(pool, fields, online_fields)
        cycles = sum(pool.map(names_a_cycle, range(equal_fields)))
    print(f"\n200 equal bots, 32 games a pair: a cycle named in {cycles} of {equal_fields} runs (target: 5% at most).")
    show_speed(online_games)


if __name__ == "__main__":
    main()
