"""Games a second for the whole `arena tournament` command, against two baselines: `python -m benchmarks.speed`.

Each figure is the median of several laps, and every lap runs Arena and its baseline one after the other, so that
a machine whose speed drifts moves both.
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import click

from arena.config.single_game import default_config
from arena.entries.entry import Entry
from arena.hosting.cores import pin_to_cores
from arena.hosting.guards import find_guards
from arena.referee.match import play
from arena.runners.run import open_run
from arena.tournament.seeds import Seeds
from benchmarks.baselines import floor_rate, naive_rate
from benchmarks.measuring import BOT, ENVIRONMENT, WORKERS, arena, show, show_ratio, write_file


def arena_rate(games: int, workers: int, reuse: bool) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = write_file(Path(folder, "speed.yaml"), 2, games // 2, reuse)
        return games / arena("tournament", path, "--quiet", "--workers", workers).seconds


def whole_command(games: int, laps: int) -> None:
    new, kept, alone = [], [], []
    for _ in range(laps):
        naive, both = naive_rate(games // 20, WORKERS), arena_rate(games, WORKERS, reuse=False)
        new.append((both, naive))
        alone.append((both, arena_rate(games, 1, reuse=False)))
        kept.append((arena_rate(4 * games, WORKERS, reuse=True), floor_rate(4 * games, WORKERS)))
    show_ratio("New processes, to naive", new, 5)
    show_ratio("Kept processes, to the floor", kept, 1 / 3)
    show_ratio("Two workers, to one", alone, 1.8)


def cost_of_a_move(laps: int) -> None:
    """The referee's own CPU time, rules and pipes included, with kept processes."""
    costs = {name: [] for name in ("remainder", "modulo", "twoormore")}
    for name in [*costs] * laps:
        config = replace(default_config(name), sandbox="required")
        game, limits, seeds = config.game, config.limits, Seeds(1, config.game, config.settings)
        with open_run(config) as run:
            run.add({seat: Entry(seat, BOT) for seat in "ab"})
            run.admit()
            began, moves = time.process_time(), 0
            while moves < 10_000:
                players = [run.player(seat, reuse=True) for seat in "ab"]
                moves += len(play(game, seeds.single("ab", round=moves + 1), players, limits).moves)
            costs[name].append((time.process_time() - began) / moves)
    for name, cost in costs.items():
        ratio = median(cost) / median(costs["remainder"])
        show(
            f"A move of {name}: {median(cost) * 1e6:.0f} µs, to one of remainder",
            f"{ratio:.2f} x",
            "at most 2",
            ratio <= 2,
        )


def help_time() -> None:
    commands = ([Path(sys.executable).with_name("arena"), "--help"], [sys.executable, "-c", "import click"])
    times = ([], [])
    for _ in range(30):
        for command, seconds in zip(commands, times, strict=True):
            began = time.perf_counter()
            subprocess.run(command, stdout=subprocess.DEVNULL, env=ENVIRONMENT, check=True)
            seconds.append(time.perf_counter() - began)
    ours, theirs = map(median, times)
    show(
        f"arena --help: {ours * 1000:.0f} ms, to importing click",
        f"{ours / theirs:.2f} x",
        "at most 1.5",
        ours <= 1.5 * theirs,
    )


@click.command()
@click.option("--games", default=8000, show_default=True, help="With new processes; four times as many with kept ones.")
@click.option("--laps", default=3, show_default=True)
def main(games: int, laps: int) -> None:
    """Measure Arena with every guard on, on two cores."""
    find_guards("required")
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:WORKERS])
    help_time()
    whole_command(games, laps)
    pin_to_cores()
    cost_of_a_move(laps)


if __name__ == "__main__":
    main()
