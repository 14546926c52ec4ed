"""Plays a championship's tournaments in order, and gives its results."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from arena.api.calls import machine_errors, reserving
from arena.api.display import Page
from arena.api.progress import RunProgress
from arena.api.rows import Row
from arena.api.stored import StoredResults
from arena.config.championship import Championship
from arena.config.model import Config
from arena.errors import SettingError
from arena.games.embedding import is_embedded
from arena.reports.championship import (
    ChampionshipReport,
    championship_document,
    championship_rows,
    championship_sections,
    read_championship,
    render_championship,
)
from arena.reports.championship_files import write_championship
from arena.reports.report import Report
from arena.store.create import REPORTS, move_aside
from arena.store.lock import lock_folder
from arena.text import did_you_mean, quoted
from arena.tournament.championship import ChampionshipIndex

Play = Callable[[Config, bool, Callable[[], None]], Report]
"""Plays one tournament, afresh or not, and calls back once its store is open."""


def play_championship(
    championship: Championship,
    configs: Sequence[Config],
    fresh: bool,
    deadline: float,
    play: Play,
    progress: RunProgress,
) -> tuple[StoredResults, bool]:
    """Play each tournament until the deadline, writing the reports after each. Also return whether all are done."""
    folder, rated = championship.output, dict[Path, Report]()
    with reserving(folder), lock_folder(folder, f"arena tournament {championship.path}"):
        everything = frozenset(config.output for config in configs)
        index = ChampionshipIndex(championship, everything) if fresh else ChampionshipIndex.of(championship)
        started = False

        def begun() -> None:
            # Nothing is noted until the first tournament has a store, so that a refused run changes nothing.
            nonlocal index, started
            if fresh and not started:
                move_aside(folder, [*REPORTS, *(page.name for page in folder.glob("[0-9]*-*.html"))])
            index, started = replace(index, outdated=index.outdated - {config.output}), True
            index.write()

        for number, config in enumerate(configs, 1):
            progress.note(f"Tournament {number} of {len(configs)}: {config.path.name}")
            rated[config.output] = play(config, config.output in index.outdated, begun)
            report = read_championship(index, rated)
            write_championship(folder, report)
            if not rated[config.output].complete or time.monotonic() > deadline:
                break
    results = ChampionshipResults(index, progress.warnings, None if is_embedded() else report)
    return results, report.complete and len(rated) == len(configs)


class ChampionshipResults(StoredResults):
    """A championship's results. Its `standings` are the combined ones, and its games name their `tournament`."""

    def __init__(
        self, index: ChampionshipIndex, warnings: Sequence[str] = (), rated: ChampionshipReport | None = None
    ) -> None:
        super().__init__(index.championship.output, warnings)
        self._championship = index.championship
        self._rated = rated

    @property
    def complete(self) -> bool:
        return self._combined().complete

    @property
    def tournaments(self) -> dict[str, StoredResults]:
        """The results of each tournament that has begun, by its name."""
        return {one.member.name: StoredResults(one.member.output) for one in self._combined().columns if one.report}

    def standings(self, *, rank_by: str | None = None) -> Iterator[Row]:
        if rank_by is not None:
            raise SettingError("--rank-by is for one tournament: a championship goes by the ranks in each of its own")
        return championship_rows(self._combined())

    def games(self, *, bot: str | None = None, lost: bool = False, forfeits: bool = False) -> Iterator[Row]:
        return self._chained(bot, lambda results: results.games(bot=bot, lost=lost, forfeits=forfeits))

    def moves(self, *, bot: str | None = None, lost: bool = False, forfeits: bool = False) -> Iterator[Row]:
        return self._chained(bot, lambda results: results.moves(bot=bot, lost=lost, forfeits=forfeits))

    def to_json(self) -> dict[str, Any]:
        return championship_document(self._combined())

    def __str__(self) -> str:
        return render_championship(self._combined(), "table")

    def _page(self) -> Page:
        return Page(championship_sections(self._combined()))

    def _combined(self) -> ChampionshipReport:
        with machine_errors():
            return self._rated or read_championship(ChampionshipIndex.of(self._championship))

    def _chained(self, bot: str | None, rows: Callable[[StoredResults], Iterator[Row]]) -> Iterator[Row]:
        report = self._combined()
        if bot is not None and bot not in (known := [one.bot for one in report.standings]):
            name = str(bot)
            raise SettingError(f"there is no bot {quoted(name)} in {quoted(report.name)}{did_you_mean(name, known)}")
        parts = {
            column.member.name: rows(StoredResults(column.member.output))
            for column in report.columns
            if any(bot in (None, one.bot) for one in column.standings)
        }
        return ({"tournament": name} | row for name, part in parts.items() for row in part)
