"""Plays one game outside a tournament, between bots and perhaps people."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any

from arena.config.model import Config
from arena.entries.entry import Entry
from arena.errors import GameError, SettingError
from arena.games.registry import game_version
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
    if config.game.runs_bots and trace:
        raise SettingError("--trace has nothing to show: the referee program talks to the bots itself")
    # People need no sandbox, and no warning that there is none.
    config, told = (config, observer) if entries else (replace(config, sandbox="off"), None)
    # The file's other bots have no say in the cores that this game needs.
    with open_run(replace(config, entries=tuple(entries.values())), told, options=setup.options) as run:
        run.add(entries)
        run.admit()
        run.check_all_can_play()
        run.tell_main_files()
        if config.game.runs_bots:
            if (record := run.play(setup)).void:
                raise GameError(f"the game is void: {record.void}")
            return record
        players = [
            run.player(one.name, trace=trace and partial(trace, seat)) if isinstance(one, Entry) else one
            for seat, one in enumerate(seated)
        ]
        record = play(config.game, setup, players, config.limits, watch)
        versions = [run.snapshots[one.name].version for one in seated if isinstance(one, Entry)]
        return replace(record, versions=tuple(versions)) if len(versions) == len(seated) else record


def stored_start(results: Path, id: str) -> tuple[Config, Setup]:
    """A stored game's setup, and settings with the rules and limits that it was played under.

    `results` is an output folder or a tournament file. A file also gives its languages, its sandbox and its bots.
    The game's `settings` are as they were stored, so no options can be drawn from them.
    """
    # The YAML reader and the store are slow to import, and most matches need neither.
    from arena.config.load import load_config, output_folder
    from arena.store.database import FILE
    from arena.store.reader import open_results

    folder = output_folder(results)
    with open_results(folder) as stored:
        setup, game, metadata = stored.record(id).setup, stored.game, stored.metadata
    played: dict[str, Any] = {
        "game": game,
        "game_spec": metadata.game_spec,
        "settings": metadata.settings,
        "seats": metadata.seats,
        "limits": metadata.limits,
    }
    if results.is_file() and results.name != FILE:
        config = load_config(results, need_bots=False)
        # Results never hold a referee's command, so only the file can play it.
        if metadata.referee_program:
            if game_version(config.game) != metadata.game_version:
                raise SettingError(f"the referee of {results} has changed since game {setup.id} was played")
            played |= {"game": config.game, "game_spec": config.game_spec}
        return replace(config, **played), setup
    if metadata.referee_program:
        raise SettingError("results do not hold their referee program. Give --like the tournament file")
    return Config(path=folder / f"{game.name}.yaml", name=metadata.name, output=folder, **played), setup


def with_bots(setup: Setup, names: Sequence[str]) -> Setup:
    """A game with the start, deal and seeds of `setup`, between these bots."""
    if len(names) != len(setup.bots):
        raise SettingError(f"game {setup.id} has {len(setup.bots)} seats, so give as many bots, not {len(names)}")
    id = blake2b("\0".join([setup.id, *names]).encode(errors="surrogatepass"), digest_size=8).hexdigest()
    return replace(setup, id=id, bots=tuple(names))
