"""What `arena tune` gains, and how often it claims a gain that is not there: `python -m benchmarks.tune`.

The first figures come from the real search and the real verdict, given simulated results. The last is a real run.
"""

import json
import random
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean

import click

from arena.authoring.tuning.parameters import Parameter, Values
from arena.authoring.tuning.spsa import Spsa
from arena.authoring.tuning.tune import SearchPlan
from arena.rating.sprt import score_of
from benchmarks.measuring import show

GAMES = 4000
LOSS = 100
DRAWS = 0.1
BOT = Path(__file__).with_name("tune_bot.py")
PARAMETERS = (
    Parameter("depth", 5, 1, 20),
    Parameter("margin", 700, 0, 1000),
    Parameter("risk", 0.2, 0.0, 1.0),
    Parameter("bias", 3.0, -5.0, 5.0),
)
NEAR = (11, 400, 0.5, 0.0)
"""Best values at about 0.3 of each range from the start."""
FAR = (16, 100, 0.9, -3.0)


def strength(best: Values, weights: Sequence[float], values: Values) -> float:
    """Elo against the best values. It falls with the square of the distance, to -LOSS at the start."""

    def distance(point: Sequence[float]) -> float:
        parts = zip(PARAMETERS, weights, point, best, strict=True)
        return sum(weight * ((value - aim) / one.width) ** 2 for one, weight, value, aim in parts)

    return -LOSS * distance(values) / distance([one.start for one in PARAMETERS])


def no_strength(values: Values) -> float:
    return 0.0


def simulate(parameters: Sequence[Parameter], elo: Callable[[Values], float], seed: int) -> tuple[float, bool]:
    """One tuning: the true Elo of its result, and whether it was called a gain."""
    chance, plan = random.Random(seed), SearchPlan.of(GAMES)

    def pair(lead: float) -> int:
        win = score_of(lead) * (1 - DRAWS)
        return sum((lot < win) + (lot < win + DRAWS) for lot in (chance.random(), chance.random()))

    spsa = Spsa(parameters, plan.steps, seed)
    for step in range(plan.steps):
        plus, minus, _ = spsa.planned[step]
        spsa.update(pair(elo(plus) - elo(minus)) / 2 - 1)
    gain, pairs = elo(spsa.best) - elo(tuple(one.start for one in parameters)), [0] * 5
    for _ in range(plan.rule.max_games // 2):
        pairs[pair(gain)] += 1
    return elo(spsa.best), plan.rule.hypotheses.verdict_by_interval(pairs) == "stronger"


@click.command()
@click.option("--runs", default=200, show_default=True, help="Simulated tunings for each line.")
def main(runs: int) -> None:
    print(f"{runs:,} simulated tunings a line, of {GAMES:,} games with {DRAWS:.0%} draws.\n")
    scenes = {
        "four parameters": partial(strength, NEAR, (1, 1, 1, 1)),
        "four, of weights 1 to 27": partial(strength, NEAR, (1, 3, 9, 27)),
        "four, far from the start": partial(strength, FAR, (1, 1, 1, 1)),
    }
    with ProcessPoolExecutor() as pool:
        for name, elo in scenes.items():
            ends, called = zip(*pool.map(partial(simulate, PARAMETERS, elo), range(runs)), strict=True)
            regained = [1 + end / LOSS for end in ends]
            show(f"{name}: mean share of {LOSS} Elo regained", f"{fmean(regained):.1%}", "90%", fmean(regained) >= 0.9)
            show("  runs that regain 90%", f"{fmean(share >= 0.9 for share in regained):.1%}")
            show("  runs that are called a gain", f"{fmean(called):.1%}")
        idle = pool.map(partial(simulate, PARAMETERS[2:3], no_strength), range(5 * runs), chunksize=20)
        wrong = fmean(called for _, called in idle)
        show(f"a parameter that does nothing: gains in {5 * runs:,} runs", f"{wrong:.1%}", "5%", wrong <= 0.05)
    words = ["--param", "caution=0:0..2.0", "--param", "width=2:1..12", "--option", "target=60..400", "--seed", "1"]
    command = [sys.executable, "-m", "arena", "tune", "remainder", str(BOT), *words, "--games", str(GAMES)]
    found = json.loads(subprocess.run([*command, "--format", "json"], capture_output=True, check=True).stdout)
    comparison = found["comparison"]
    show("a real bot of Remainder: Elo against its start", f"{comparison['elo']:+.0f}", "a gain", found["gained"])
    show(f"  95% interval, with {found['params']}", "{:+.0f} to {:+.0f}".format(*comparison["interval"]))


if __name__ == "__main__":
    main()
