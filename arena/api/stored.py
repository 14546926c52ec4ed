"""The standings, games and moves in an output folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from arena.api.arguments import read
from arena.api.calls import machine_errors
from arena.api.display import Displayable, Page
from arena.api.rows import Row, game_row, move_rows
from arena.config.python_values import as_text
from arena.config.values import choice
from arena.errors import SettingError
from arena.rating.rankings import RANKINGS
from arena.referee.record import Record
from arena.reports.exports import leaderboard_document, referee_figures, standing_figures
from arena.reports.game_list import lost_by
from arena.reports.render import render
from arena.reports.report import Report, read_report
from arena.reports.sections import leaderboard_sections
from arena.store.reader import open_results


class StoredResults(Displayable):
    """The results in the output folder `path`. Each method reads them as they are then, and leaves no file open."""

    def __init__(self, path: Path, warnings: Sequence[str] = ()) -> None:
        self.path = path.absolute()
        self.warnings = tuple(warnings)

    @property
    def complete(self) -> bool:
        """Whether no game is left to play."""
        with machine_errors(), open_results(self.path) as stored:
            return stored.metadata.complete

    def standings(self, *, rank_by: str | None = None) -> Iterator[Row]:
        """A row for each bot, the best first."""
        if rank_by is not None:
            rank_by = read("--rank-by", choice({name: name for name in RANKINGS}, tuple(RANKINGS)), rank_by)
        report = self._report(rank_by)
        return (standing_figures(one) | _referee_columns(report, one.bot) for one in report.leaderboard.standings)

    def games(self, *, bot: str | None = None, lost: bool = False, forfeits: bool = False) -> Iterator[Row]:
        """A row for each game that counts, in the order that they finished. The keywords pick as in `arena games`."""
        return map(game_row, self._records(bot, lost, forfeits))

    def moves(self, *, bot: str | None = None, lost: bool = False, forfeits: bool = False) -> Iterator[Row]:
        """A row for each move, by any seat, of the games that `games` gives."""
        return (row for record in self._records(bot, lost, forfeits) for row in move_rows(record))

    def to_json(self) -> dict[str, Any]:
        """The contents of `leaderboard.json`."""
        return leaderboard_document(self._report())

    def __str__(self) -> str:
        return render(self._report(), "table")

    def _page(self) -> Page:
        return Page(leaderboard_sections(self._report()))

    def _report(self, rank_by: str | None = None) -> Report:
        with machine_errors(), open_results(self.path) as stored:
            return read_report(stored, rank_by=rank_by)

    def _records(self, bot: str | None, lost: bool, forfeits: bool) -> Iterator[Record]:
        """Check the filters now, and open the store when the first game is asked for."""
        if bot is not None:
            with machine_errors(), open_results(self.path) as stored:
                stored.check_name(as_text("--bot", bot))
        elif lost:
            raise SettingError("--lost needs --bot NAME, the bot whose losses to list")

        def stream() -> Iterator[Record]:
            with machine_errors(), open_results(self.path) as stored:
                records = stored.records(bot, forfeits)
                yield from lost_by(bot, records) if lost and bot is not None else records

        return stream()


def _referee_columns(report: Report, bot: str) -> Row:
    figures = referee_figures(report, bot)
    data = figures.pop("player_data", {})
    return figures | {f"data_{name}": mean for name, mean in data.items()}


class RatedResults(StoredResults):
    """Results that a command has just rated, and need not rate again to print."""

    def __init__(self, path: Path, warnings: Sequence[str], report: Report) -> None:
        super().__init__(path, warnings)
        self._rated = report

    def _report(self, rank_by: str | None = None) -> Report:
        return super()._report(rank_by) if rank_by else self._rated
