"""The settings of a command whose GAME is a game or a tournament file, with its flags laid over them."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from arena.config.bot_words import find_entry
from arena.config.model import Config
from arena.config.single_game import default_config, seats_problem
from arena.entries.entry import Entry
from arena.errors import SettingError
from arena.games import Game, Options
from arena.games.options import Typed
from arena.games.registry import registered_name
from arena.games.settings import parse_option
from arena.text import printable, quoted


def config_for(game: str) -> Config:
    """The settings of a tournament file, or a game's defaults. Those are checked only by `override`."""
    if not _is_tournament_file(game):
        return default_config(game)
    # Most commands name a game, and need not wait for the YAML reader to be imported.
    from arena.config.load import load_config

    return load_config(Path(game), need_bots=False)


def override(
    config: Config,
    options: Sequence[str | tuple[str, Typed]] = (),
    *,
    move_time: float | None = None,
    time: str | None = None,
    seats: int | None = None,
) -> Config:
    """`config` with the flags' values, once the game has accepted them together."""
    if seats is not None and (problem := seats_problem(config.game, seats)):
        raise SettingError(problem)
    if config.game.runs_bots and (move_time or time):
        raise SettingError(f"{'--time' if time else '--move-time'} has no effect: the referee keeps its own clock")
    config = replace(
        config,
        settings=_apply_options(config.game, config.settings, options),
        limits=config.limits.changed((key, value) for key, value in (("move", move_time), ("time", time)) if value),
        seats=seats or config.seats,
    )
    try:
        config.game.check(config.settings, config.seats)
    except ValueError as error:
        raise SettingError(str(error)) from None
    return config


def entries_for(
    config: Config, bots: Sequence[str | Entry], warn: Callable[[str], None] = lambda _: None
) -> list[Entry]:
    """An entry for each BOT. Bots of one name take their folders' names if those differ, or else a number.

    `warn` is also given the warnings of the game and its file.
    """
    for warning in config.file_warnings:
        warn(warning)
    found = [bot if isinstance(bot, Entry) else find_entry(config, bot, warn) for bot in bots]
    entries: dict[str, Entry] = {}
    for entry in found:
        name, same_name = entry.name, {other.path for other in found if other.name == entry.name}
        if entry.path and 1 < len(same_name) == len({other.parent.name for other in same_name if other}):
            name = f"{printable(entry.path.parent.name)}/{name}"
        names = (name, *(f"{name}-{number}" for number in range(2, len(bots) + 2)))
        free = next(candidate for candidate in names if candidate not in entries)
        entries[free] = replace(entry, name=free)
    return list(entries.values())


def _apply_options(game: Game, settings: Options, options: Sequence[str | tuple[str, Typed]]) -> Options:
    """`settings`, changed by each `--option`. The last one for a key stands."""
    changed = dict(settings)
    for option in options:
        key, typed = _split_option(option) if isinstance(option, str) else option
        try:
            name, setting = parse_option(game, key, typed)
        except ValueError as error:
            raise SettingError(str(error)) from None
        changed[name] = setting
    return changed


def _split_option(option: str) -> tuple[str, str]:
    key, equals, typed = option.partition("=")
    if not equals:
        raise SettingError(f"--option must be NAME=VALUE, not {quoted(option)}. `arena rules GAME` lists them")
    return key.strip(), typed.strip()


def _is_tournament_file(word: str) -> bool:
    suffix = os.path.splitext(word)[1].lower()
    if suffix in (".yaml", ".yml"):
        return True
    return suffix != ".py" and os.path.isfile(word) and not registered_name(word)
