"""How often `arena compare` errs, on simulated pairs of games: `python -m benchmarks.sprt`."""

import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from statistics import median
from typing import NamedTuple

import click

from arena.rating.sprt import Hypotheses, Verdict, elo_interval, score_of

HYPOTHESES = Hypotheses(elo0=0, elo1=10)
MAX_GAMES = 20_000


class Scene(NamedTuple):
    """`draws` is the share of drawn games, and `first_seat` what the first seat adds to a mean score."""

    elo: float
    draws: float
    first_seat: float = 0.0


SCENES = (
    Scene(0, draws=0.1),
    Scene(10, draws=0.1),
    Scene(0, draws=0.5, first_seat=0.2),
    Scene(10, draws=0.5, first_seat=0.2),
    Scene(50, draws=0.1),
    Scene(400, draws=0.1),
)


def run(scene: Scene, seed: int) -> tuple[Verdict, int, bool]:
    """One comparison: its verdict, its games, and whether its interval holds the truth."""
    chance = random.Random(f"{scene} {seed}")
    wins = [score_of(scene.elo) + side * scene.first_seat - scene.draws / 2 for side in (1, -1)]
    pairs = [0] * 5
    verdict: Verdict = "undecided"
    while verdict == "undecided" and 2 * sum(pairs) < MAX_GAMES:
        half_points = 0
        for win in wins:
            lot = chance.random()
            half_points += (lot < win) + (lot < win + scene.draws)
        pairs[half_points] += 1
        verdict = HYPOTHESES.verdict(pairs)
    low, high = elo_interval(pairs)
    return verdict, 2 * sum(pairs), low <= scene.elo <= high


@click.command()
@click.option("--runs", default=1000, show_default=True, help="Comparisons for each line.")
def main(runs: int) -> None:
    print(f"{runs:,} comparisons a line, with elo0 0 and elo1 10. Target: wrong about 5% of the time at each.\n")
    print("true Elo  draws  first seat   wrong  undecided  median games  interval holds")
    with ProcessPoolExecutor() as pool:
        for scene in SCENES:
            verdicts, games, holds = zip(*pool.map(run, repeat(scene), range(runs), chunksize=20), strict=True)
            counts = Counter(verdicts)
            wrong = counts["stronger" if scene.elo <= HYPOTHESES.elo0 else "not-stronger"]
            print(
                f"{scene.elo:8}{scene.draws:7.0%}{0.5 + scene.first_seat:12.0%}{wrong / runs:8.1%}"
                f"{counts['undecided'] / runs:11.1%}{median(games):14,.0f}{sum(holds) / runs:16.1%}",
                flush=True,
            )


if __name__ == "__main__":
    main()
