"""Tries an OpenSpiel game in a process of its own, since bad parameters can make its C++ abort or eat all memory."""

import json
import resource
import signal
import subprocess
import sys
from contextlib import suppress

from arena.errors import GameError
from arena.games.chance import Chance
from arena.games.options import Options
from arena.games.registry import load_game
from arena.text import printable, shorten

_CPU_SECONDS = 30
_MEMORY = 2 * 2**30
_STEPS = 300


def try_apart(name: str, options: Options, seats: int) -> str | None:
    """What goes wrong in the opening of a random game, if anything."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=json.dumps([name, dict(options), seats]),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode == -signal.SIGXCPU:
        return f"it takes over {_CPU_SECONDS} s to begin a game"
    if done.returncode < 0:
        return f"it crashes ({signal.strsignal(-done.returncode)})"
    return printable(shorten(" ".join((done.stdout or done.stderr).split()), 300)) if done.returncode else None


def _play(name: str, options: Options, seats: int) -> None:
    chance = Chance(0)
    state = load_game(name).start(options, seats, chance)
    for _ in range(_STEPS):
        for seat in range(seats):
            state.view(seat)
        if not state.to_move():
            return
        state.apply({seat: chance.choice(state.legal(seat)) for seat in state.to_move()})


def _main() -> None:
    for limit, most in (
        (resource.RLIMIT_CPU, _CPU_SECONDS),
        (resource.RLIMIT_DATA, _MEMORY),
        (resource.RLIMIT_CORE, 0),
    ):
        # A limit that is lower already stays.
        with suppress(ValueError, OSError):
            resource.setrlimit(limit, (most, resource.getrlimit(limit)[1]))
    try:
        _play(*json.load(sys.stdin))
    except GameError as error:
        cause = error.__context__
        print("it runs out of memory" if isinstance(cause, MemoryError) else cause or str(error).splitlines()[-1])
        sys.exit(1)


if __name__ == "__main__":
    _main()
