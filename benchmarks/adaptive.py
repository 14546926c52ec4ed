"""How many games `format: adaptive` needs to do as well as a round-robin: `python -m benchmarks.adaptive`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click
import numpy as np

from arena.formats import FORMATS
from arena.formats.interface import Field, Groups
from arena.games.registry import load_game
from arena.rating.batch import fit_skills
from arena.rating.leaderboard import rate
from arena.rating.result import Result
from arena.rating.skills import BETA, MU, SIGMA
from arena.rating.tally import Tally
from arena.tournament.schedule import seatings
from arena.tournament.seeds import Seeds

BOTS = 32
SHARES = (0.4, 0.5, 0.6)
TARGET = 0.6
SPREADS = {"TrueSkill's own prior, N(25, 8.3²)": SIGMA, "a close field, N(25, 3²)": 3.0}

TOP_BOTS, TOP, TOP_SPREAD, TOP_ROUNDS = 64, 3, 3.0, 5
TOP_TARGET = 0.15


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


def order_trial(seed: int, spread: float, rounds: int) -> list[float]:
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


def order_verdicts(wrong: np.ndarray) -> Iterator[str]:
    yield f"  round-robin               {wrong[:, 0].mean():5.2f}"
    for column, share in enumerate(SHARES, 1):
        gap = wrong[:, column] - wrong[:, 0]
        error = 1.96 * gap.std(ddof=1) / np.sqrt(len(gap))
        target = f"  target: no worse than the round-robin ({'met' if gap.mean() <= 0 else 'MISSED'})"
        line = f"  adaptive, {share:.0%} of the games {wrong[:, column].mean():5.2f}  ({gap.mean():+.2f} ± {error:.2f})"
        yield line + (target if share == TARGET else "")


def top_trial(seed: int, share: float) -> list[list[float]]:
    """For a round-robin, and for adaptive without and with `top`, the figures of one field that `top` prints."""
    truth = np.random.default_rng(seed).normal(MU, TOP_SPREAD, TOP_BOTS)
    skills = {f"bot-{number:02}": skill for number, skill in enumerate(truth)}
    best = sorted(skills, key=skills.__getitem__, reverse=True)

    def figures(format: str, **settings: int) -> list[float]:
        simulation = Simulation(skills, seed)
        standings = rate(Tally(simulation.play(format, simulation.field(**settings)))).standings
        holds = {row.bot: row.rank_low <= best.index(row.bot) + 1 <= row.rank_high for row in standings}
        found = [row.bot for row in standings[:TOP]]
        shares = [np.mean([holds[bot] for bot in bots]) for bots in (best, found, best[:TOP])]
        return [found[0] == best[0], found == best[:TOP], *shares]

    budget = int(share * TOP_BOTS * (TOP_BOTS - 1) * TOP_ROUNDS)
    adaptive = [figures("adaptive", budget=budget, top=top) for top in (0, TOP)]
    return [figures("round-robin", rounds=TOP_ROUNDS), *adaptive]


def for_each_field(trial: Callable[[int], list], fields: int, processes: int | None) -> np.ndarray:
    with ProcessPoolExecutor(processes) as pool:
        return np.array(list(pool.map(trial, range(fields))), dtype=float)


processes_flag = click.option("--processes", type=int, help="By default, one a core.")


@click.group(invoke_without_command=True)
@click.pass_context
def main(context: click.Context) -> None:
    """Compare adaptive with a round-robin on simulated fields. With no command, run both."""
    if context.invoked_subcommand is None:
        context.invoke(order)
        context.invoke(top)


@main.command()
@click.option("--fields", default=60, show_default=True, help="Simulated fields for each spread of skills.")
@click.option("--rounds", default=5, show_default=True, help="Of the round-robin.")
@processes_flag
def order(fields: int, rounds: int, processes: int | None) -> None:
    """Rank fields of 32 bots by a round-robin, and by adaptive with a share of its games."""
    pairs, games = BOTS * (BOTS - 1) // 2, BOTS * (BOTS - 1) * rounds
    click.echo(f"Pairs in the wrong order, of {pairs}: mean of {fields} fields. The round-robin has {games:,} games.")
    for title, spread in SPREADS.items():
        wrong = for_each_field(partial(order_trial, spread=spread, rounds=rounds), fields, processes)
        click.echo("\n".join([f"Skills from {title}", *order_verdicts(wrong)]))


@main.command()
@click.option("--fields", default=200, show_default=True, help="Simulated fields.")
@click.option("--share", default=TOP_TARGET, show_default=True, help="Of the round-robin's games.")
@processes_flag
def top(fields: int, share: float, processes: int | None) -> None:
    """Find the best of 64 bots by a round-robin, and by adaptive with a share of its games."""
    figures = for_each_field(partial(top_trial, share=share), fields, processes)
    click.echo(f"{fields} fields of {TOP_BOTS} bots from N(25, {TOP_SPREAD:g}²).{'':17}95% intervals of rank that hold")
    click.echo(f"{'':28}{'winner':>10}{'podium':>10}{'all bots':>14}{'found top 3':>14}{'true top 3':>14}")
    titles = f"round-robin, {TOP_ROUNDS} rounds", f"adaptive, {share:.0%}", f"adaptive, {share:.0%}, top: {TOP}"
    for title, (winner, podium, *holding) in zip(titles, figures.mean(axis=0), strict=True):
        click.echo(f"  {title:26}{winner:10.1%}{podium:10.1%}" + "".join(f"{held:14.1%}" for held in holding))
    gap = figures[:, -1, 0] - figures[:, 0, 0]
    error, verdict = 1.96 * gap.std(ddof=1) / np.sqrt(fields), "met" if gap.mean() >= 0 else "MISSED"
    click.echo(f"With top, the winner is found {100 * gap.mean():+.1f} ± {100 * error:.1f} points more often.")
    if share == TOP_TARGET:
        click.echo(f"  target: as often as by the round-robin ({verdict})")


if __name__ == "__main__":
    main()
