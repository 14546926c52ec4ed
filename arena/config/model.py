"""A tournament's settings, checked and with every default filled in."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple, Self, TypeAlias

from arena.config.kit_settings import KitSettings
from arena.config.roster_source import RosterSource
from arena.entries.entry import Entry, Qualifier
from arena.entries.languages import LANGUAGES, Languages
from arena.formats import DEFAULT_FORMAT
from arena.games import Game, Options
from arena.hosting.cores import usable_cores
from arena.rating.rankings import DEFAULT_RANKING
from arena.referee.limits import Limits
from arena.text import did_you_mean, quoted

Sandbox: TypeAlias = Literal["auto", "required", "off"]
Rating: TypeAlias = Literal["batch", "online"]

DEFAULT_ROUNDS = 10


class Source(NamedTuple):
    """An earlier tournament whose `top` bots enter, or all of them. `label` is its path from the file that names it."""

    config: "Config"
    top: int | None
    label: str


@dataclass(frozen=True, kw_only=True)
class Config:
    """A tournament's settings. Paths are absolute.

    `path` is the tournament file. For a game that is named on the command line, no such file exists.
    """

    path: Path
    name: str
    game: Game
    game_spec: str
    """What `load_game` needs to find the same game from any folder. A referee program has none."""
    settings: Options
    seats: int
    output: Path
    entries: tuple[Entry, ...] = ()
    sources: tuple[Source, ...] = ()
    qualifiers: tuple[Qualifier, ...] = ()
    """The bots of `sources`, the best first. `with_qualifiers` fills this in, and adds their entries."""
    format: str = DEFAULT_FORMAT
    challengers: tuple[str, ...] = ()
    games: int | None = None
    top: int | None = None
    rounds: int = DEFAULT_ROUNDS
    seed: int | None = None
    workers: int | None = None
    limits: Limits = field(default_factory=Limits)
    sandbox: Sandbox = "auto"
    reuse: bool = False
    """The `reuse` of bots that the file does not list. Each entry has its own."""
    declines_reuse: bool = False
    """Whether the file says `reuse: false`, which holds even for bots whose protocol keeps processes."""
    protocol: str = ""
    """The `protocol` of bots that have none of their own, if the file names one."""
    rating: Rating = "batch"
    rank_by: str = DEFAULT_RANKING
    anchor: dict[str, float] = field(default_factory=dict)
    """At most one bot, with its Elo."""
    disqualified: tuple[str, ...] = ()
    languages: Languages = field(default_factory=lambda: LANGUAGES)
    roster: RosterSource | None = None
    closes: datetime | None = None
    kit: KitSettings = field(default_factory=KitSettings)
    file_warnings: tuple[str, ...] = ()
    bot_errors: str = ""
    """What is wrong under `bots`, for a command that can do without them."""

    @property
    def cores_per_game(self) -> int:
        """The most cores that any bot may use. The bots of one game take turns on them."""
        return max([self.limits.cores, *(self.limits.changed(entry.grants.limits).cores for entry in self.entries)])

    @property
    def worker_count(self) -> int:
        """`workers`, or for `auto` as many games as this machine has the cores for."""
        at_once = self.seats if self.game.runs_bots else 1
        return self.workers or max(1, usable_cores() // (self.cores_per_game * at_once))

    def with_workers(self, flag: int | None) -> Self:
        """These settings under `--workers`, which is 0 for `auto` and None if it is not given."""
        return self if flag is None else replace(self, workers=flag or None)

    @property
    def warnings(self) -> tuple[str, ...]:
        """The warnings for the organiser. Names are checked against `entries`, so add a league's bots first."""
        names = {entry.name for entry in self.entries}
        unknown_names = [
            f"{self.path.name}: {key} names {quoted(name)}, but no bot has that name{did_you_mean(name, names)}"
            for key, listed in (
                ("challengers", self.challengers),
                ("disqualified", self.disqualified),
                ("anchor", self.anchor),
            )
            for name in [name for name in listed if name not in names][:20]
        ]
        return (*self.file_warnings, *unknown_names)


def earlier_stages(sources: Iterable[Source]) -> list[Config]:
    """Each tournament that `sources` lead to, however far back, once."""
    waiting, stages = list(sources), dict[Path, Config]()
    for source in waiting:  # The list grows as it is read.
        if source.config.path not in stages:
            stages[source.config.path] = source.config
            waiting += source.config.sources
    return list(stages.values())
