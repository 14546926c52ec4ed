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
from arena.games.registry import game_version
from arena.referee.limits import Limits
from arena.text import duration, quoted, shorten, size
from arena.tournament.formats import FORMATS
from arena.tournament.formats.round_robin import MOST_IN_FULL, MOST_WHEN_GROWN, too_large
from arena.tournament.info import Info, RaisedLimit
from arena.tournament.results import Results
from arena.tournament.rules_copy import kept_copy
from arena.tournament.seeds import Entrant
from arena.tournament.store.database import FILE, open_to_read, plain_failures, read_fact

_MAY_RISE = ("startup", "memory", "output", "processes")
_FRESH = "start again with --fresh, which moves the old results aside and deletes nothing"


@dataclass(frozen=True, slots=True)
class Stored:
    """What earlier runs left. `bots` has every name and version that has been in the field."""

    info: Info
    seed: int
    seed_drawn: bool
    games: int
    bots: frozenset[tuple[str, str]]
    has_waves: bool


def read_stored(folder: Path) -> Stored | None:
    path = folder / FILE
    if not path.exists():
        return None
    with plain_failures(path), closing(open_to_read(path)) as database:
        results = Results(path, database)
        return Stored(
            results.info,
            int(read_fact(database, "seed") or ""),
            read_fact(database, "seed drawn") == "1",
            results.last,
            frozenset(database.execute("SELECT name, version FROM bots")),
            bool(database.execute("SELECT 1 FROM waves").fetchone()),
        )


def check_settings(config: Config, stored: Stored) -> None:
    """Refuse settings under which the stored games and new ones could not be compared."""
    if differences := list(_differences(config, stored)):
        listed = "".join(f"\n  {difference}" for difference in differences)
        raise SettingError(
            f"{config.path.name} differs from the results in {config.output}:{listed}\nPut that back, or {_FRESH}."
        )


def check_field(config: Config, stored: Stored, entrants: Collection[Entrant]) -> None:
    """Refuse bots for which the stored tournament has no room."""
    if stored.has_waves:
        known = {name for name, _ in stored.bots}
        late = [
            f"{quoted(bot.name)} {'has changed' if bot.name in known else 'is new to the field'}"
            for bot in entrants
            if (bot.name, bot.version) not in stored.bots
        ]
        if late:
            kind = f"sampled {config.format}" if stored.info.sampled else f"{config.format} tournament"
            raise SettingError(
                f"{shorten(', '.join(late), 400)}, but the pairings of this {kind} are drawn already. "
                f"Put that back, list it under `disqualified`, or {_FRESH}."
            )
    elif not stored.info.sampled and _too_large(config, entrants, MOST_WHEN_GROWN):
        raise SettingError(
            f"{len(entrants)} bots are too many for every group of {config.players} to play, as the stored games "
            f"began to. To play a balanced sample, {_FRESH}."
        )


def next_info(config: Config, stored: Stored | None, entrants: Collection[Entrant], league: bool = False) -> Info:
    """The file's settings with the store's history. Who plays, and how far it has got, are left to fill in."""
    info = Info(
        name=config.name,
        game=config.game.name,
        game_spec=config.game_spec,
        game_version=game_version(config.game),
        settings=dict(config.settings),
        limits=config.limits,
        seats=config.players,
        format=config.format,
        rating=config.rating,
        rounds=config.rounds,
        arena_version=__version__,
        budget=config.games if config.format == "adaptive" else None,
        challengers=_challengers(config),
        sampled=_too_large(config, entrants, MOST_WHEN_GROWN if league else MOST_IN_FULL),
    )
    if stored is None:
        return info
    old = stored.info
    raised = [
        RaisedLimit(now(), limit, getattr(old.limits, limit), getattr(config.limits, limit), stored.games)
        for limit in _MAY_RISE
        if getattr(old.limits, limit) != getattr(config.limits, limit)
    ]
    return replace(
        info,
        sampled=old.sampled,
        guards=old.guards,
        missing_guards=old.missing_guards,
        redos=old.redos,
        raised_limits=(*old.raised_limits, *raised),
    )


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _challengers(config: Config) -> tuple[str, ...]:
    return tuple(sorted(set(config.challengers))) if config.format == "gauntlet" else ()


def _too_large(config: Config, entrants: Collection[Entrant], most: int) -> bool:
    challengers = sum(bot.name in _challengers(config) for bot in entrants)
    return not FORMATS[config.format].follows_results and too_large(len(entrants), challengers, config.players, most)


def _differences(config: Config, stored: Stored) -> Iterator[str]:
    old = stored.info
    terms: list[tuple[str, object, object]] = [
        ("game", old.game, config.game.name),
        ("players", old.seats, config.players),
        ("format", old.format, config.format),
        ("seed", _seed_text(None if stored.seed_drawn else stored.seed), _seed_text(config.seed)),
    ]
    if old.sampled:
        terms.append(("challengers", list(old.challengers), list(_challengers(config))))
    for key, before, after in terms:
        if before != after:
            yield f"{key} was {before}, and is now {after}"
    if old.game == config.game.name and old.game_version != game_version(config.game):
        copy = kept_copy(old.game_spec, old.game_version)
        yield f"the code of the game {old.game} has changed{f' (as it was: {copy})' if copy else ''}"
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
        if before != after and (limit not in _MAY_RISE or after < before):
            rule = " (it may be raised, but not lowered)" if limit in _MAY_RISE else ""
            yield f"limits.{limit} was {_limit_text(limit, before)}, and is now {_limit_text(limit, after)}{rule}"


def _limit_text(limit: str, value: float | None) -> str:
    if value is None:
        return "not set"
    return str(value) if limit == "processes" else size(value) if limit in ("memory", "output") else duration(value)
