"""Two harnesses for Remainder with no guard, no clock and no store, to measure Arena against.

The naive one is a process pool that starts both bots for every game. The floor keeps them, on one core with the
referee. Both are timed from inside, so they pay nothing for their own start-up.
"""

import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from functools import partial

from benchmarks.measuring import BOT

# The environment that Arena gives its bots: PYTHONUNBUFFERED, say, would slow the baselines.
ENVIRONMENT = {"LANG": "C.UTF-8"}
PYTHON = (sys.executable, BOT)


def naive_rate(games: int, workers: int, command: Sequence[object] = PYTHON) -> float:
    start = time.perf_counter()
    with multiprocessing.get_context("fork").Pool(workers) as pool:
        pool.map(partial(_naive_game, command), range(games), chunksize=1)
    return games / (time.perf_counter() - start)


def floor_rate(games: int, workers: int) -> float:
    cores = sorted(os.sched_getaffinity(0))[:workers]
    start = time.perf_counter()
    with multiprocessing.get_context("fork").Pool(workers) as pool:
        pool.starmap(_floor_games, [(core, games // workers) for core in cores], chunksize=1)
    return games / (time.perf_counter() - start)


def _naive_game(command: Sequence[object], seed: int) -> None:
    with _start(command) as first, _start(command) as second:
        _play((first, second), seed)


def _floor_games(core: int, games: int) -> None:
    os.sched_setaffinity(0, {core})
    with _start(PYTHON) as first, _start(PYTHON) as second:
        for seed in range(games):
            _play((first, second), seed)


def _start(command: Sequence[object]):
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, env=ENVIRONMENT)


def _read_line(pipe: int) -> bytes:
    line = os.read(pipe, 4096)
    while line[-1] != ord("\n"):
        line += os.read(pipe, 4096)
    return line


def _play(bots, seed: int) -> None:
    pipes = [(bot.stdin.fileno(), bot.stdout.fileno()) for bot in bots]
    target, legal, scores = 100, [str(divisor) for divisor in range(1, 21)], [0, 0]
    for seat, (to_bot, from_bot) in enumerate(pipes):
        terms = f"seed {2 * seed + seat}\noption target {target}\noption divisors {' '.join(legal)}\nlimit move 1000"
        os.write(to_bot, f"arena 1\ngame remainder\nseat {seat}\nplayers 2\n{terms}\nstart\n".encode())
        _read_line(from_bot)
    events, seat = ["", ""], 0
    while target and legal:
        to_bot, from_bot = pipes[seat]
        state = f"target {target}\nscores {scores[0]} {scores[1]}\nlegal {' '.join(legal)}\n"
        os.write(to_bot, f"{events[seat]}{state}go 1000\n".encode())
        move = _read_line(from_bot).split()[1].decode()
        legal.remove(move)
        points = target % int(move)
        scores[seat] += points
        target -= points
        events[seat] = played = f"played {seat} {move}\n"
        seat = 1 - seat
        events[seat] += played
    ranks = f"{1 + (scores[0] < scores[1])} {1 + (scores[1] < scores[0])}"
    for (to_bot, _), unsent in zip(pipes, events, strict=True):
        os.write(to_bot, f"{unsent}end {ranks}\n".encode())
