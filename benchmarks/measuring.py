"""Times the real command on a tournament of random bots, and prints a figure beside its target."""

import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

BOT = Path(__file__).with_name("speed_bot.py")
WORKERS = 2
OPEN_FILES = 256
# An installed Arena has its bytecode, so a clone must be let to write its own.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def write_file(path: Path, bots: int, rounds: int, reuse: bool = False, bot: Path = BOT) -> Path:
    entries = [{"name": f"bot-{number:03}", "path": str(bot), "args": [number]} for number in range(bots)]
    keys = {"game": "remainder", "bots": entries, "rounds": rounds, "reuse": reuse, "seed": 1, "output": path.stem}
    path.write_text(json.dumps(keys))
    return path


def arena(*words: object) -> Cost:
    """Run the real command with few open files allowed. The memory is the peak of its largest process."""
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "arena", *map(str, words)],
        stdout=subprocess.DEVNULL,
        env=ENVIRONMENT,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES)),
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"arena {words[0]} failed")
    return Cost(time.perf_counter() - began, usage.ru_maxrss / 1024)


def show(what: str, figure: str, target: str = "", met: bool = True) -> None:
    click.echo(f"{what:<58}{figure:>12}" + (f"   target {target}{'' if met else ': MISSED'}" if target else ""))


def show_ratio(what: str, laps: list[tuple[float, float]], least: float) -> None:
    ratios = [ours / theirs for ours, theirs in laps]
    ours, theirs = (median(rates) for rates in zip(*laps, strict=True))
    show(
        f"{what}: {ours:,.0f} against {theirs:,.0f} games/s",
        f"{median(ratios):.2f} x",
        f"{least:.2g}",
        median(ratios) >= least,
    )
    show("  each lap", " ".join(f"{ratio:.2f}" for ratio in ratios))
