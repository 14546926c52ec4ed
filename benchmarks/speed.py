"""Games a second for the whole `arena tournament` command, against two baselines: `python -m benchmarks.speed`.

Each figure is the median of several laps, and every lap runs Arena and its baseline one after the other, so that
a machine whose speed drifts moves both. `--only c --quick` measures one row in a few seconds.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

from arena.config.single_game import default_config
from arena.entries.entry import Entry
from arena.entries.languages import STARTERS
from arena.entries.tools import find_tool
from arena.hosting.cores import pin_to_cores
from arena.hosting.guards import find_guards
from arena.referee.match import play
from arena.runners.run import open_run
from arena.tournament.seeds import Seeds
from benchmarks.baselines import floor_rate, naive_rate
from benchmarks.measuring import BOT, ENVIRONMENT, WORKERS, arena, show, show_ratio, write_file


class Row(NamedTuple):
    """A language's bot, the games of one lap in Arena and in the naive harness, and the least ratio."""

    name: str
    bot: Path
    tool: str
    games: int
    naive_games: int
    least: float


ROWS = {
    "python": Row("Python", BOT, sys.executable, 8000, 400, 5.5),
    "c": Row("C", STARTERS / "starter.c", "gcc", 12_000, 6000, 0.5),
    "java": Row("Java", BOT.with_name("SpeedBot.java"), "javac", 600, 200, 1.2),
    "javascript": Row("JavaScript", STARTERS / "starter.js", "node", 600, 200, 0.95),
}
KEPT_GAMES = 32_000
QUICK = 5
"""What a quick lap divides the games by."""


def arena_rate(games: int, workers: int, reuse: bool = False, bot: Path = BOT) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = write_file(Path(folder, "speed.yaml"), 2, games // 2, reuse, bot)
        seconds = arena("tournament", path, "--quiet", "--workers", workers).seconds
        with closing(sqlite3.connect(Path(folder, "speed", "results.db"))) as store:
            if store.execute("SELECT count(*), count(forfeits) FROM games").fetchone() != (games, 0):
                sys.exit(f"{bot.name} did not play every game to its end")
        return games / seconds


def bare_command(row: Row, folder: str) -> Sequence[object]:
    """The bot as its author would build and start it, with no flag for the runtime."""
    tool = find_tool(row.tool)
    if row.bot.suffix == ".c":
        subprocess.run([tool, "-O2", row.bot, "-o", f"{folder}/bot"], check=True)
        return [f"{folder}/bot"]
    if row.bot.suffix == ".java":
        subprocess.run([tool, "-d", folder, row.bot], check=True)
        return [find_tool("java"), "-cp", folder, row.bot.stem]
    return [tool, row.bot]


def new_processes(row: Row, share: int, laps: int) -> None:
    if not shutil.which(row.tool):
        return show(f"{row.name}, new processes", f"no {row.tool}")
    rates = []
    with tempfile.TemporaryDirectory() as folder:
        command = bare_command(row, folder)
        arena_rate(2, WORKERS, bot=row.bot)  # This fills the cache, as the baseline's build is not timed either.
        for _ in range(laps):
            naive = naive_rate(row.naive_games // share, WORKERS, command)
            rates.append((arena_rate(row.games // share, WORKERS, bot=row.bot), naive))
    return show_ratio(f"{row.name}, new, to naive", rates, row.least)


def kept_processes(share: int, laps: int) -> None:
    games = KEPT_GAMES // share
    rates = [(arena_rate(games, WORKERS, reuse=True), floor_rate(games, WORKERS)) for _ in range(laps)]
    show_ratio("Python, kept, to the floor", rates, 0.5)


def two_workers(share: int, laps: int) -> None:
    games = ROWS["python"].games // share
    show_ratio("Two workers, to one", [(arena_rate(games, WORKERS), arena_rate(games, 1)) for _ in range(laps)], 1.8)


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
@click.option("--only", type=click.Choice([*ROWS, "reuse"]), help="Measure just this row.")
@click.option("--quick", is_flag=True, help="One lap of a fifth of the games, where Arena's start weighs more.")
@click.option("--laps", default=3, show_default=True)
def main(only: str | None, quick: bool, laps: int) -> None:
    """Measure Arena with every guard on, on two cores."""
    find_guards("required")
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:WORKERS])
    share, laps = (QUICK, 1) if quick else (1, laps)
    for key, row in ROWS.items():
        if only in (None, key):
            new_processes(row, share, laps)
    if only in (None, "reuse"):
        kept_processes(share, laps)
    if only is None:
        two_workers(share, laps)
        help_time()
        pin_to_cores()
        cost_of_a_move(laps)


if __name__ == "__main__":
    main()
