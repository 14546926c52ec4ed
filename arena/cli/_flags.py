"""What the commands that play single games share: GAME, BOT words, their flags, and bots that are ready to sit down."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arena.config.model import Config
from arena.config.naming import find_bot
from arena.config.quantities import parse_duration, parse_seed
from arena.config.single_game import check_seats, default_config
from arena.entries.entry import CannotPlay, Entry
from arena.errors import SettingError
from arena.games import Game, Options
from arena.games.registry import registered_name
from arena.games.settings import parse_option
from arena.text import printable, quoted
from arena.tournament.seeds import Seeds, draw_seed

if TYPE_CHECKING:
    from arena.entries.snapshot import Snapshot
    from arena.hosting.guards import Guards
    from arena.hosting.host import Host
    from arena.referee.player import Player


def read_flag(parse: Callable[[str], Any]) -> Callable[[click.Context, click.Parameter, str | None], Any]:
    """A click callback that reads a flag's value as the tournament file would."""

    def callback(context: click.Context, flag: click.Parameter, text: str | None) -> Any:
        try:
            return None if text is None else parse(text)
        except ValueError as error:
            raise SettingError(f"{flag.opts[0]} {error}") from None

    return callback


option_flag = click.option(
    "--option", "options", multiple=True, metavar="KEY=VALUE", help="Set one of the game's options. May be repeated."
)
seed_flag = click.option(
    "--seed", metavar="N", callback=read_flag(parse_seed), help="Fix every draw. By default one is drawn and printed."
)
move_time_flag = click.option(
    "--move-time", metavar="T", callback=read_flag(parse_duration), help="Time for one move, such as 100ms or 2s."
)


def warn(message: str) -> None:
    click.echo(f"Warning: {printable(message, lines=True)}", err=True)


def table_config(
    game: str, options: Sequence[str] = (), *, move_time: float | None = None, players: int | None = None
) -> Config:
    """The settings for GAME, a game's name or a tournament file, with the flags laid over them."""
    if _is_tournament_file(game):
        from arena.config.load import load_config

        config = load_config(Path(game), need_bots=False)
    else:
        config = default_config(game)
    if players is not None:
        check_seats(config.game, players)
    config = replace(
        config,
        settings=apply_options(config.game, config.settings, options),
        limits=replace(config.limits, move=move_time or config.limits.move),
        seats=players or config.seats,
    )
    try:
        config.game.check(config.settings, config.seats)
    except ValueError as error:
        raise SettingError(str(error)) from None
    return config


def apply_options(game: Game, settings: Options, options: Sequence[str]) -> Options:
    """`settings`, changed by each `--option`. The last one for a key stands."""
    changed = dict(settings)
    for option in options:
        key, equals, typed = option.partition("=")
        if not equals:
            raise SettingError(f"--option must be KEY=VALUE, not {quoted(option)}. `arena rules GAME` lists them")
        try:
            name, setting = parse_option(game, key.strip(), typed.strip())
        except ValueError as error:
            raise SettingError(str(error)) from None
        changed[name] = setting
    return changed


def table_entries(config: Config, words: Sequence[str]) -> list[Entry]:
    """An entry for each BOT. Bots of one name take their folders' names if those differ, or else a number."""
    found = [find_bot(word, Path.cwd(), config.game) for word in words]
    entries: dict[str, Entry] = {}
    for name, path in found:
        namesakes = {other for same, other in found if same == name}
        if 1 < len(namesakes) == len({other.parent.name for other in namesakes}):
            name = f"{printable(path.parent.name)}/{name}"
        names = (name, *(f"{name}-{number}" for number in range(2, len(words) + 2)))
        free = next(candidate for candidate in names if candidate not in entries)
        entries[free] = Entry(free, path)
    return list(entries.values())


def table_seed(seed: int | None) -> int:
    """`seed`, or a new one, which is printed so that the game can be played again."""
    if seed is None:
        seed = draw_seed()
        click.echo(f"Drawn: --seed {seed}", err=True)
    return seed


def table_guards(config: Config) -> "Guards":
    """The guards that this machine offers, after a warning of any that it lacks."""
    from arena.hosting.guards import find_guards

    guards = find_guards(config.sandbox)
    if guards.warning:
        warn(guards.warning)
    return guards


@dataclass(frozen=True)
class Table:
    """Bots that have been built and have said `ready` once, by name."""

    host: "Host"
    snapshots: dict[str, "Snapshot"]

    def player(self, name: str, trace: Callable[[str, str], None] | None = None) -> "Player":
        """A player for one game."""
        return self.host.player(self.snapshots[name], name=name, trace=trace)


@contextmanager
def open_table(config: Config, entries: Sequence[Entry]) -> Iterator[Table]:
    """Admit `entries`. One that cannot play is a wrong setting."""
    from arena.entries.snapshot import take_snapshot
    from arena.hosting.host import Host
    from arena.hosting.workspace import Workspace

    guards = table_guards(config)
    greeting = Seeds(0, config.game, config.settings).greeting(config.seats, config.limits)
    with Workspace() as workspace, Host(workspace.root, config.limits, guards) as host:
        snapshots: dict[str, Snapshot] = {}
        for entry in entries:
            try:
                snapshot = take_snapshot(entry, workspace.root)
                if snapshot not in snapshots.values():
                    host.admit(snapshot, greeting)
            except CannotPlay as failure:
                raise SettingError(f"{entry.name} cannot play: it {failure}") from None
            snapshots[entry.name] = snapshot
        yield Table(host, snapshots)


def _is_tournament_file(word: str) -> bool:
    suffix = os.path.splitext(word)[1].lower()
    if suffix in (".yaml", ".yml"):
        return True
    return suffix != ".py" and os.path.isfile(word) and not registered_name(word)
