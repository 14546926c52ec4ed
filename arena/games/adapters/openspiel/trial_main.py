"""The process in which `trial.py` plays the opening of a random game."""

import json
import resource
import sys
from contextlib import suppress

from arena.errors import GameError
from arena.games.adapters.openspiel.game import load_openspiel
from arena.games.adapters.openspiel.trial import CPU_SECONDS
from arena.games.chance import Chance
from arena.games.interface import random_move
from arena.games.options import Options

_LIMITS = {resource.RLIMIT_CPU: CPU_SECONDS, resource.RLIMIT_DATA: 2 * 2**30, resource.RLIMIT_CORE: 0}
_STEPS = 300


def _play(title: str, options: Options, seats: int) -> None:
    chance = Chance(0)
    state = load_openspiel(title).start(options, seats, chance)
    for _ in range(_STEPS):
        for seat in range(seats):
            state.view(seat)
        if not state.to_move():
            return
        state.apply({seat: random_move(state, seat, chance) for seat in state.to_move()})


def _main() -> None:
    for limit, most in _LIMITS.items():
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
