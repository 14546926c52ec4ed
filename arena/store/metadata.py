"""What the store knows of a tournament besides its games. It never holds the seed."""

import json
from dataclasses import asdict, dataclass, field, fields
from typing import Any, NamedTuple, Self

from arena.entries.entry import Qualifier
from arena.entries.identical import IdenticalBots
from arena.games import Options
from arena.rating.rankings import DEFAULT_RANKING
from arena.referee.limits import Limits
from arena.text import shorten


class BotVersion(NamedTuple):
    """One version of a bot, as it takes part."""

    name: str
    version: str
    reuse: bool = False


class BotInfo(NamedTuple):
    """A bot whose games count. `reuse` is whether this version has ever played with its process kept."""

    name: str
    version: str
    language: str
    reuse: bool = False


class Exclusion(NamedTuple):
    """A bot that never got to `ready`. `reason` may be published; `detail` may quote its source."""

    bot: str
    reason: str
    detail: str = ""


class Redo(NamedTuple):
    """Games set aside to be played again: one bot's, or with no `bot` the forfeited ones. `when` is ISO 8601."""

    when: str
    bot: str | None
    games: int


class RaisedLimit(NamedTuple):
    """A field of Limits that was raised after play began, when `games` were stored."""

    when: str
    limit: str
    before: float
    after: float
    games: int


class Arrival(NamedTuple):
    """A version that entered the field when `wave` waves were drawn. A `newcomer` adds an allowance to the budget."""

    bot: str
    version: str
    wave: int
    newcomer: bool = False


class ComparisonInfo(NamedTuple):
    """What makes a store that of a comparison, and of no tournament."""

    terms: dict[str, str]
    """By name, each setting that a run must share to continue it."""
    findings: list[str]
    """Its verdict so far, in sentences that may be published."""


@dataclass(frozen=True, slots=True)
class TournamentMetadata:
    """A tournament as its latest run left it."""

    name: str
    game: str
    game_spec: str
    """What `load_game` needs. It may be a path on the organiser's machine, so never publish it."""
    settings: Options
    limits: Limits
    seats: int
    format: str
    rating: str
    rounds: int
    arena_version: str
    budget: int | None = None
    """The `games` of an adaptive tournament."""
    challengers: tuple[str, ...] = ()
    sampled: bool = False
    """Whether a round is a balanced sample of the groups."""
    bots: tuple[BotInfo, ...] = ()
    """The field, by name: neither the excluded nor the disqualified."""
    excluded: tuple[Exclusion, ...] = ()
    disqualified: tuple[str, ...] = ()
    guards: tuple[str, ...] = ()
    """The guards that were in force in every run that played."""
    missing_guards: tuple[str, ...] = ()
    redos: tuple[Redo, ...] = ()
    raised_limits: tuple[RaisedLimit, ...] = ()
    planned: int = 0
    """How many games will count at the end."""
    complete: bool = False
    game_version: str = ""
    """Tells one state of a plug-in's rules from another."""
    rank_by: str = DEFAULT_RANKING
    anchor: dict[str, float] = field(default_factory=dict)
    grants: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By version, the public part of the grants of every bot that has been in the field with any."""
    bot_settings: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By version, the `params` and the `protocol` of every bot that has been in the field with either."""
    top: int | None = None
    """How many of the first places an adaptive tournament plays for."""
    arrivals: tuple[Arrival, ...] = ()
    """In a format that takes newcomers, each entry of a version into the field, oldest first."""
    sandbox: str = ""
    """The setting of the latest run that played. It is empty where that is unknown."""
    comparison: ComparisonInfo | None = None
    """With this, `format` is not one of FORMATS, and `rounds` is how many pairs of games count."""
    referee_program: bool = False
    """Whether a referee program plays the games."""
    qualifiers: tuple[Qualifier, ...] = ()
    """The bots that were taken from earlier tournaments, the best first."""
    identical: tuple[IdenticalBots, ...] = ()
    """The bots whose files are identical. Only the organiser may see it."""

    @property
    def granted(self) -> dict[str, dict[str, Any]]:
        """The grants of the field, by name."""
        return {bot.name: self.grants[bot.version] for bot in self.bots if bot.version in self.grants}

    @property
    def qualifier_notes(self) -> list[str]:
        """A sentence for each earlier tournament, with the bots that it sent and their ranks there."""
        sent: dict[tuple[str, str], list[str]] = {}
        for one in self.qualifiers:
            sent.setdefault((one.source, one.tournament), []).append(f"{one.bot} ({one.rank})")
        return [f"From {name}, with their ranks: {shorten(', '.join(bots), 600)}." for (_, name), bots in sent.items()]

    def move_limit(self, bot: str) -> float:
        """The seconds that a bot of the field has for a move."""
        return self.limits.changed(self.granted.get(bot, {}).get("limits", {}).items()).first_move

    @property
    def reuse(self) -> bool:
        return any(bot.reuse for bot in self.bots)

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Read what `to_json` wrote. Keys and limits that a later release added are skipped."""
        values = _known(cls, json.loads(text))
        values["limits"] = Limits(**_known(Limits, values["limits"]))
        for key in ("challengers", "disqualified", "guards", "missing_guards"):
            values[key] = tuple(values[key])
        for key, kind in (("bots", BotInfo), ("excluded", Exclusion), ("redos", Redo), ("raised_limits", RaisedLimit)):
            values[key] = tuple(kind(*item[: len(kind._fields)]) for item in values[key])
        for key, added in (("arrivals", Arrival), ("qualifiers", Qualifier)):
            values[key] = tuple(added(*item[: len(added._fields)]) for item in values.get(key, ()))
        values["raised_limits"] = tuple(one for one in values["raised_limits"] if hasattr(values["limits"], one.limit))
        values["identical"] = tuple(IdenticalBots(tuple(one[0]), one[1]) for one in values.get("identical", ()))
        if values.get("comparison"):
            values["comparison"] = ComparisonInfo(*values["comparison"][: len(ComparisonInfo._fields)])
        return cls(**values)


def _known(kind: type[Any], stored: dict[str, Any]) -> dict[str, Any]:
    return {one.name: stored[one.name] for one in fields(kind) if one.name in stored}
