"""Tries an OpenSpiel game in a process of its own, since bad parameters can make its C++ abort or eat all memory."""

import json
import math
import signal
import subprocess
import sys

from arena.games.adapters.openspiel.parameters import MAX_VARIANTS
from arena.games.options import Options, in_turn
from arena.text import printable, quoted, shorten

CPU_SECONDS = 30


def try_in_subprocess(title: str, settings: Options, seats: int) -> str | None:
    """What goes wrong in the opening of a random game, with the values of any round, if anything."""
    lists = {name: setting for name, setting in settings.items() if isinstance(setting, list)}
    rounds = math.lcm(*map(len, lists.values()))
    if rounds > MAX_VARIANTS:
        return f"the lists repeat only after {rounds:,} rounds, and the most is {MAX_VARIANTS}. Give them one length"
    for round in range(1, rounds + 1):
        values = {name: in_turn(setting, round) for name, setting in lists.items()}
        if problem := _try_round(title, {**settings, **values}, seats):
            which = ", ".join(f"{name} {quoted(str(value))}" for name, value in values.items())
            return f"with {which}, {problem}" if which else problem
    return None


def _try_round(title: str, options: Options, seats: int) -> str | None:
    done = subprocess.run(
        [sys.executable, "-P", "-m", f"{__name__}_main"],
        input=json.dumps([title, dict(options), seats]),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode == -signal.SIGXCPU:
        return f"it takes over {CPU_SECONDS} s to begin a game"
    if done.returncode < 0:
        return f"it crashes ({signal.strsignal(-done.returncode)})"
    return printable(shorten(" ".join((done.stdout or done.stderr).split()), 300)) if done.returncode else None
