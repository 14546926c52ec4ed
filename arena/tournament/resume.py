"""Whether a tournament file may continue the stored results, and what the two then add up to."""

import json
from collections.abc import Collection, Iterator
from contextlib import closing
from dataclasses import dataclass, fields, replace
from datetime import datetime
from pathlib import Path

from arena import __version__
from arena.config.model import Config
from arena.errors import SettingError
from arena.formats import FORMATS
from arena.formats.round_robin import MAX_GROWN_ROUND_GAMES, MAX_ROUND_GAMES, too_large
from arena.games.registry import game_version
from arena.games.stored_rules import cached_game_file, changed_files
from arena.referee.limits import Limits, show_limit
from arena.store.database import FILE, open_to_read, read_value, translate_errors
from arena.store.metadata import BotVersion, RaisedLimit, TournamentMetadata
from arena.store.reader import Results
from arena.text import printable, quoted, shorten
from arena.tournament.arrivals import first_arrivals

_RAISABLE_LIMITS = ("startup", "memory", "output", "processes", "referee")
FRESH_HINT = "start again with --fresh, which moves the old results aside and deletes nothing"


@dataclass(frozen=True, slots=True)
class PreviousRun:
    """What earlier runs left. `bots` has every name and version that has been in the field."""

    metadata: TournamentMetadata
    seed: int
    seed_drawn: bool
    games: int
    bots: frozenset[tuple[str, str]]
    has_waves: bool
    only_void: bool = False
    """Whether its referee program has finished no game."""

    @property
    def field_is_closed(self) -> bool:
        """Whether pairings are drawn that leave no room for a new or changed bot."""
        return self.has_waves and not FORMATS[self.metadata.format].takes_newcomers


def read_previous_run(folder: Path) -> PreviousRun | None:
    path = folder / FILE
    if not path.exists():
        return None
    with translate_errors(path), closing(open_to_read(path)) as database:
        results = Results(path, database)
        bots = frozenset(database.execute("SELECT name, version FROM bots"))
        return PreviousRun(
            _with_defaults(results, bots),
            int(read_value(database, "seed") or ""),
            read_value(database, "seed drawn") == "1",
            results.last,
            bots,
            bool(database.execute("SELECT 1 FROM waves").fetchone()),
            results.only_void(),
        )


def _with_defaults(results: Results, bots: Collection[tuple[str, str]]) -> TournamentMetadata:
    """The stored metadata, with what a store of the first release leaves unsaid."""
    metadata = results.metadata
    if FORMATS[metadata.format].takes_newcomers and not metadata.arrivals:
        metadata = replace(metadata, arrivals=first_arrivals(metadata, results.drawn_waves(), bots))
    if not metadata.sandbox and {"Landlock", "seccomp"}.intersection(metadata.guards):
        metadata = replace(metadata, sandbox="auto")
    return metadata


def check_settings(config: Config, previous: PreviousRun) -> None:
    """Refuse settings under which the stored games and new ones could not be compared."""
    if differences := list(_differences(config, previous)):
        listed = "".join(f"\n  {difference}" for difference in differences)
        raise SettingError(
            f"{config.path.name} differs from the results in {config.output}:{listed}\nPut that back, or {FRESH_HINT}."
        )


def is_false_start(config: Config, previous: PreviousRun) -> bool:
    """Whether a referee has finished no game, and what is stored would only stand in the way of a fixed one."""
    return previous.only_void and bool(previous.games or any(_differences(config, previous)))


def check_field(config: Config, previous: PreviousRun, bots: Collection[BotVersion]) -> None:
    """Refuse bots for which the stored tournament has no room."""
    if previous.field_is_closed:
        known = {name for name, _ in previous.bots}
        late = [
            f"{quoted(bot.name)} {'has changed' if bot.name in known else 'is new to the field'}"
            for bot in bots
            if (bot.name, bot.version) not in previous.bots
        ]
        if late:
            kind = f"sampled {config.format}" if previous.metadata.sampled else f"{config.format} tournament"
            raise SettingError(
                f"{shorten(', '.join(late), 400)}, but the pairings of this {kind} are drawn already. "
                f"Put that back, list it under `disqualified`, or {FRESH_HINT}."
            )
    elif not previous.metadata.sampled and _too_large(config, bots, MAX_GROWN_ROUND_GAMES):
        raise SettingError(
            f"{len(bots)} bots are too many for every group of {config.seats} to play, as the stored games "
            f"began to. To play a balanced sample, {FRESH_HINT}."
        )


def next_metadata(
    config: Config, previous: PreviousRun | None, bots: Collection[BotVersion], league: bool = False
) -> TournamentMetadata:
    """The file's settings with the store's history. Who plays, and how far it has got, are left to fill in."""
    metadata = TournamentMetadata(
        name=config.name,
        game=config.game.name,
        game_spec=config.game_spec,
        game_version=game_version(config.game),
        referee_program=config.game.runs_bots,
        settings=dict(config.settings),
        limits=config.limits,
        seats=config.seats,
        format=config.format,
        rating=config.rating,
        rank_by=config.rank_by,
        anchor=config.anchor,
        rounds=config.rounds,
        arena_version=__version__,
        budget=config.games,
        top=config.top,
        qualifiers=config.qualifiers,
        challengers=_challengers(config),
        sampled=_too_large(config, bots, MAX_GROWN_ROUND_GAMES if league else MAX_ROUND_GAMES),
    )
    if previous is None:
        return metadata
    old = previous.metadata
    raised = [
        RaisedLimit(now(), limit, getattr(old.limits, limit), getattr(config.limits, limit), previous.games)
        for limit in _RAISABLE_LIMITS
        if getattr(old.limits, limit) != getattr(config.limits, limit)
    ]
    return replace(
        metadata,
        sampled=old.sampled,
        guards=old.guards,
        missing_guards=old.missing_guards,
        redos=old.redos,
        arrivals=old.arrivals,
        sandbox=old.sandbox,
        grants=old.grants,
        bot_settings=old.bot_settings,
        raised_limits=(*old.raised_limits, *raised),
    )


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _challengers(config: Config) -> tuple[str, ...]:
    return tuple(sorted(set(config.challengers)))


def _too_large(config: Config, bots: Collection[BotVersion], most: int) -> bool:
    challengers = sum(bot.name in _challengers(config) for bot in bots)
    return not FORMATS[config.format].follows_results and too_large(len(bots), challengers, config.seats, most)


def _differences(config: Config, previous: PreviousRun) -> Iterator[str]:
    old = previous.metadata
    compared: list[tuple[str, object, object]] = [
        ("game", old.game, config.game.name),
        ("players", old.seats, config.seats),
        ("format", old.format, config.format),
        ("seed", _seed_text(None if previous.seed_drawn else previous.seed), _seed_text(config.seed)),
    ]
    if old.sampled:
        compared.append(("challengers", list(old.challengers), list(_challengers(config))))
    for key, before, after in compared:
        if before != after:
            yield f"{key} was {before}, and is now {after}"
    if old.game == config.game.name and old.game_version != game_version(config.game):
        copy = cached_game_file(old.game_spec, old.game_version)
        files = printable(shorten(", ".join(changed_files(config.game, old.game_version)), 200))
        change = f"the code of the game {old.game} has changed{f' in {files}' if files else ''}"
        hint = "If it still plays the stored games the same, --accept-game-change goes on"
        yield f"{change} (as it was: {copy}). {hint}" if copy else change
    elif old.game == config.game.name:
        for name, setting in json.loads(json.dumps(dict(config.settings))).items():
            if name in old.settings and old.settings[name] != setting:
                before, after = (shorten(config.game.options[name].show(s)) for s in (old.settings[name], setting))
                yield f"options.{name} was {before}, and is now {after}"
    yield from _limit_differences(old.limits, config.limits)


def _seed_text(seed: int | None) -> str:
    return "left out" if seed is None else str(seed)


def _limit_differences(old: Limits, new: Limits) -> Iterator[str]:
    for limit in (field.name for field in fields(Limits)):
        before, after = getattr(old, limit), getattr(new, limit)
        if before != after and (limit not in _RAISABLE_LIMITS or after < before):
            rule = " (it may be raised, but not lowered)" if limit in _RAISABLE_LIMITS else ""
            yield f"limits.{limit} was {show_limit(limit, before)}, and is now {show_limit(limit, after)}{rule}"
