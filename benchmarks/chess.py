"""Plies a second of `arena tournament` against fastchess: `python -m benchmarks.chess PATH_OF_FASTCHESS`.

Stockfish plays itself at a fixed number of nodes, so both play the same games, and that is checked. The times are
those of the whole commands, which run one after the other in every lap.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import chess
import chess.pgn
import click

from arena.hosting.guards import find_guards
from benchmarks.measuring import ENVIRONMENT, WORKERS, show

TARGET = 0.85
_PROGRAM = click.Path(exists=True, dir_okay=False, resolve_path=True)


class Lap(NamedTuple):
    seconds: float
    cpu_seconds: float
    games: list[tuple[str, ...]]
    """Each game's start and moves, sorted."""

    @property
    def plies(self) -> int:
        return sum(len(game) - 1 for game in self.games)


def write_book(path: Path, openings: int) -> None:
    random, lines = Random(1), dict[str, None]()
    while len(lines) < openings:
        board = chess.Board()
        for _ in range(4):
            board.push(random.choice(list(board.legal_moves)))
        if not board.is_game_over():
            lines[board.epd()] = None
    path.write_text("".join(f"{line}\n" for line in lines))


def timed(words: list[str], folder: Path) -> tuple[float, float]:
    """The seconds that a command takes, and the CPU time of all its processes."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(words, cwd=folder, env=ENVIRONMENT, check=True, capture_output=True)
    seconds, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    return seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def read_games(path: Path) -> list[tuple[str, ...]]:
    with path.open() as file:
        games = iter(lambda: chess.pgn.read_game(file), None)
        return sorted((game.board().epd(), *map(str, game.mainline_moves())) for game in games if game)


def arena_lap(folder: Path, engine: str, rounds: int, nodes: int) -> Lap:
    bots = [{"name": name, "path": engine} for name in "ab"]
    keys = {"game": "chess", "bots": bots, "rounds": rounds, "workers": WORKERS, "sandbox": "required"}
    keys |= {"options": {"openings": "book.epd"}, "limits": {"nodes": nodes}}
    (folder / "cup.yaml").write_text(json.dumps(keys))
    arena = [sys.executable, "-m", "arena"]
    times = timed([*arena, "tournament", "cup.yaml"], folder)
    with (folder / "arena.pgn").open("w") as file:
        subprocess.run([*arena, "games", "cup.yaml", "--format", "pgn"], cwd=folder, stdout=file, check=True)
    return Lap(*times, read_games(folder / "arena.pgn"))


def fastchess_lap(folder: Path, fastchess: str, engine: str, rounds: int, nodes: int) -> Lap:
    words = [fastchess, *(word for name in "ab" for word in ("-engine", f"cmd={engine}", f"name={name}"))]
    words += f"-each nodes={nodes} -rounds {rounds} -repeat -concurrency {WORKERS}".split()
    words += ["-openings", "file=book.epd", "format=epd", "-pgnout", "file=fastchess.pgn"]
    return Lap(*timed(words, folder), read_games(folder / "fastchess.pgn"))


@click.command()
@click.argument("fastchess", type=_PROGRAM)
@click.option("--engine", type=_PROGRAM, default="/usr/games/stockfish", show_default=True)
@click.option("--rounds", default=200, show_default=True, help="Openings, each played from both sides.")
@click.option("--nodes", default=1000, show_default=True)
@click.option("--laps", default=3, show_default=True)
def main(fastchess: str, engine: str, rounds: int, nodes: int, laps: int) -> None:
    click.echo(f"Guards: {', '.join(find_guards('required').in_force)}")
    ratios, cpu_ratios = [], []
    for _ in range(laps):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write_book(folder / "book.epd", rounds)
            ours = arena_lap(folder, engine, rounds, nodes)
            theirs = fastchess_lap(folder, fastchess, engine, rounds, nodes)
        for who, lap in (("Arena", ours), ("fastchess", theirs)):
            cpu = f"{1000 * lap.cpu_seconds / lap.plies:.2f} ms of CPU each"
            show(f"{who}: {lap.plies:,} plies, {cpu}", f"{lap.plies / lap.seconds:,.0f} a second")
        show("the same games, move for move", "yes" if ours.games == theirs.games else "NO")
        ratios.append(ours.plies / ours.seconds / (theirs.plies / theirs.seconds))
        cpu_ratios.append(ours.plies / ours.cpu_seconds / (theirs.plies / theirs.cpu_seconds))
    show("plies a second, against fastchess", f"{median(ratios):.2f} x", str(TARGET), median(ratios) >= TARGET)
    show("plies a second of CPU time, against fastchess", f"{median(cpu_ratios):.2f} x")


if __name__ == "__main__":
    main()
