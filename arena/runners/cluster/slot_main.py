"""A slot's process. It checks that it would play the coordinator's game, and then becomes a local worker."""

import logging
import pickle
import sys

from arena.errors import ArenaError, MachineError
from arena.games.registry import game_version, load_game
from arena.runners.channel import Channel
from arena.runners.release import RELEASE, other_release
from arena.runners.worker import work


def main(release: str, parent: int, loud: Channel, quiet: Channel) -> None:
    try:
        if release != RELEASE:
            raise MachineError(other_release(RELEASE, release))
        context, version = pickle.load(sys.stdin.buffer)
        _check_game(context.game_spec, version)
    except MachineError as error:
        loud.send(error)
    else:
        logging.getLogger("arena").setLevel(logging.INFO)
        work(context, parent, loud, quiet)


def _check_game(spec: str, version: str) -> None:
    """The coordinator has loaded this game, so a failure here is this machine's and not a bug of the game's."""
    try:
        found = game_version(load_game(spec))
    except ArenaError as error:
        raise MachineError(f"it cannot load the game: {error}") from None
    if found != version:
        raise MachineError(f"it has another version of the game {spec}: {found}, where this run has {version}.")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), Channel(int(sys.argv[3])), Channel(int(sys.argv[4])))
