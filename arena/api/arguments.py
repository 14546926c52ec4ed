"""Reads the API's arguments by the rules of the flags that they are named after."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from arena.config.model import Config
from arena.config.overrides import config_for, entries_for, override
from arena.config.python_values import as_text, wrong_kind
from arena.config.quantities import parse_duration, parse_seed, parse_time_control, parse_whole
from arena.entries.entry import Entry
from arena.errors import SettingError
from arena.games.options import Typed
from arena.runners.cluster.address import SchedulerAddress, parse_address
from arena.runners.observer import RunObserver
from arena.text import quoted

T = TypeVar("T")

PathArgument: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = PathArgument | Mapping[str, Any]
"""A game or a bot: a word or a path as on the command line, or a mapping with the keys that a file would have."""
Settings: TypeAlias = Mapping[str, Any] | Iterable[str]
"""The values of a flag that may be repeated: by name, or as `NAME=VALUE` words."""
Duration: TypeAlias = float | str


def read(flag: str, parse: Callable[[str], T], value: object) -> T:
    try:
        return parse(as_text(flag, value))
    except ValueError as error:
        raise SettingError(f"{flag} {error}") from None


def read_optional(flag: str, parse: Callable[[str], T], value: object) -> T | None:
    return None if value is None else read(flag, parse, value)


def whole(least: int, most: int) -> Callable[[str], int]:
    return partial(parse_whole, least=least, most=most)


def parse_number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ValueError(f"must be a number, not {quoted(text)}") from None


def read_seed(seed: int | None) -> int | None:
    return read_optional("--seed", parse_seed, seed)


def read_cluster(cluster: object) -> SchedulerAddress | None:
    return read_optional("--cluster", parse_address, cluster)


def read_word(what: str, value: object) -> str:
    word = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(word, str) or "\0" in word:
        raise wrong_kind(what, "must be a name or a path", value)
    return as_text(what, word)


def read_output(output: PathArgument | None) -> Path | None:
    return None if output is None else Path(read_word("--output", output))


def several(flag: str, values: Any) -> list[Any]:
    """The values of a flag that may be repeated, of which one may stand alone."""
    if isinstance(values, str | os.PathLike | Mapping):
        return [values]
    if not (values is None or isinstance(values, Iterable)):
        raise wrong_kind(flag, "must be a list", values)
    return [] if values is None else list(values)


def several_words(flag: str, values: Any) -> list[str]:
    return [as_text(flag, value) for value in several(flag, values)]


def read_game(game: Source) -> Config:
    if not isinstance(game, Mapping):
        return with_sources(config_for(read_word("the game", game)))
    # The YAML reader is slow to import, and most commands need none.
    from arena.config.mapping import load_mapping

    return with_sources(load_mapping(game, need_bots=False))


def with_sources(config: Config) -> Config:
    """`config` with the bots that its `from` items enter, so that a command can name them."""
    if not config.sources:
        return config
    from arena.tournament.qualifiers import with_known_qualifiers

    return with_known_qualifiers(config)


def with_flags(
    config: Config, option: Settings, move_time: Duration | None, time: str | None, seats: int | None = None
) -> Config:
    return override(
        config,
        _options(option),
        move_time=read_optional("--move-time", parse_duration, move_time),
        time=read_optional("--time", parse_time_control, time),
        seats=seats,
    )


def with_workers(config: Config, workers: int | str | None) -> Config:
    if workers is None:
        return config
    from arena.config.values import parse_workers

    return config.with_workers(read("--workers", parse_workers, workers) or 0)


def read_bots(config: Config, bots: Iterable[Source], observer: RunObserver) -> list[Entry]:
    return entries_for(config, [_bot(config, bot, observer) for bot in bots], observer.warn)


def _bot(config: Config, bot: Source, observer: RunObserver) -> str | Entry:
    if not isinstance(bot, Mapping):
        return read_word("a bot", bot)
    from arena.config.mapping import read_bot

    return read_bot(bot, config, observer.warn)


def _options(option: Settings) -> list[str | tuple[str, Typed]]:
    if not isinstance(option, Mapping):
        return list(several_words("--option", option))
    from arena.config.mapping import as_typed

    named = {as_text("--option", key): value for key, value in option.items()}
    return [(name, as_typed(f"option {name}", value)) for name, value in named.items()]
