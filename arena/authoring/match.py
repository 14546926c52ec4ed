"""Plays one game outside a tournament, between bots and perhaps people."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from arena.config.model import Config
from arena.entries.entry import Entry
from arena.referee.match import Watcher, play
from arena.referee.player import Player
from arena.referee.record import Record, Setup
from arena.runners.observer import RunObserver
from arena.runners.run import open_run


def play_match(
    config: Config,
    setup: Setup,
    seated: Sequence[Entry | Player],
    observer: RunObserver,
    watch: Watcher | None = None,
    trace: Callable[[int, str, str], None] | None = None,
) -> Record:
    """Play `setup` in this process. `trace` is given each line to or from a bot, after its seat and direction.

    A bot that cannot play is a SettingError.
    """
    entries = {one.name: one for one in seated if isinstance(one, Entry)}
    # People need no sandbox, and no warning that there is none.
    with open_run(config, observer) if entries else open_run(replace(config, sandbox="off")) as run:
        run.add(entries)
        run.admit()
        run.check_all_can_play()
        run.tell_main_files()
        players = [
            run.player(one.name, trace=trace and partial(trace, seat)) if isinstance(one, Entry) else one
            for seat, one in enumerate(seated)
        ]
        return play(config.game, setup, players, config.limits, watch)
