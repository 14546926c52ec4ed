"""Tries an OpenSpiel game in a process of its own, since bad parameters can make its C++ abort or eat all memory."""

import json
import signal
import subprocess
import sys

from arena.games.options import Options
from arena.text import printable, shorten

CPU_SECONDS = 30


def try_in_subprocess(title: str, options: Options, seats: int) -> str | None:
    """What goes wrong in the opening of a random game, if anything."""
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
