"""How many games `format: adaptive` needs to rank as well as a round-robin: `python -m benchmarks.adaptive`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import random
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat

import click
import numpy as np

from arena.formats import FORMATS
from arena.formats.interface import Field, Groups
from arena.games.registry import load_game
from arena.rating.batch import fit_skills
from arena.rating.result import Result
from arena.rating.skills import BETA, MU, SIGMA
from arena.rating.tally import Tally
from arena.tournament.schedule import seatings
from arena.tournament.seeds import Seeds

BOTS = 32
SHARES = (0.4, 0.5, 0.6)
TARGET = 0.6
SPREADS = {"TrueSkill's own prior, N(25, 8.3²)": SIGMA, "a close field, N(25, 3²)": 3.0}


class Simulation:
    """Plays a format's games by the TrueSkill model, and is its History."""

    def __init__(self, skills: Mapping[str, float], seed: int) -> None:
        self.waves: list[Groups] = []
        self.results: list[Result] = []
        self._skills = skills
        self._random = random.Random(seed)
        self._seeds = Seeds(seed, load_game("remainder"), {})
        self._seen = 0

    def field(self, seats: int = 2, rounds: int = 1, **settings) -> Field:
        return Field(tuple(sorted(self._skills)), seats, rounds, self._seeds.chance, **settings)

    def play(self, format: str, field: Field) -> list[Result]:
        for wave in FORMATS[format].waves(field, self):
            for pairing in wave:
                self.results += [self._game(pairing.round, tuple(bots)) for bots in seatings(field, pairing)]
        return self.results

    def add(self, groups: Groups) -> None:
        self.waves.append(groups)

    def new_results(self) -> Iterable[Result]:
        seen, self._seen = self._seen, len(self.results)
        return self.results[seen:]

    def _game(self, round: int, bots: tuple[str, ...]) -> Result:
        performances = [self._random.gauss(self._skills[bot], BETA) for bot in bots]
        return Result("", round, bots, tuple(1 + sum(other > own for other in performances) for own in performances))


def trial(seed: int, spread: float, rounds: int) -> list[float]:
    """The pairs of one field put in the wrong order: by a round-robin, and by adaptive with each share of its games."""
    truth = np.random.default_rng(seed).normal(MU, spread, BOTS)
    skills = {f"bot-{number:02}": skill for number, skill in enumerate(truth)}

    def wrong_pairs(format: str, **settings: int) -> float:
        simulation = Simulation(skills, seed)
        mean = fit_skills(Tally(simulation.play(format, simulation.field(**settings)))).mean
        return float((np.subtract.outer(mean, mean) * np.subtract.outer(truth, truth) < 0).sum() / 2)

    games = BOTS * (BOTS - 1) * rounds
    adaptive = [wrong_pairs("adaptive", budget=int(share * games)) for share in SHARES]
    return [wrong_pairs("round-robin", rounds=rounds), *adaptive]


def verdicts(wrong: np.ndarray) -> Iterator[str]:
    yield f"  round-robin               {wrong[:, 0].mean():5.2f}"
    for column, share in enumerate(SHARES, 1):
        gap = wrong[:, column] - wrong[:, 0]
        error = 1.96 * gap.std(ddof=1) / np.sqrt(len(gap))
        target = f"  target: no worse than the round-robin ({'met' if gap.mean() <= 0 else 'MISSED'})"
        line = f"  adaptive, {share:.0%} of the games {wrong[:, column].mean():5.2f}  ({gap.mean():+.2f} ± {error:.2f})"
        yield line + (target if share == TARGET else "")


@click.command()
@click.option("--fields", default=60, show_default=True, help="Simulated fields for each spread of skills.")
@click.option("--rounds", default=5, show_default=True, help="Of the round-robin.")
def main(fields: int, rounds: int) -> None:
    """Rank simulated fields of 32 bots by a round-robin, and by adaptive with a share of its games."""
    pairs, games = BOTS * (BOTS - 1) // 2, BOTS * (BOTS - 1) * rounds
    click.echo(f"Pairs in the wrong order, of {pairs}: mean of {fields} fields. The round-robin has {games:,} games.")
    with ProcessPoolExecutor() as pool:
        for title, spread in SPREADS.items():
            wrong = np.array(list(pool.map(trial, range(fields), repeat(spread), repeat(rounds))))
            click.echo("\n".join([f"Skills from {title}", *verdicts(wrong)]))


if __name__ == "__main__":
    main()
