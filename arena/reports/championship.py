"""A championship's leaderboard: its standings and findings, as sections, CSV and JSON."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from arena.config.championship import Member
from arena.rating.championship import OverallStanding, Placing, combine
from arena.rating.standing import Standing
from arena.reports.exports import SCHEMA, json_text
from arena.reports.report import Report, read_report
from arena.reports.sections import Section, Table, render_sections
from arena.reports.table import csv_lines
from arena.store.reader import open_results
from arena.text import counted, listed, shorten
from arena.tournament.championship import ChampionshipIndex, check_has_begun

LEGEND = (
    "Each tournament's column has a bot's rank there and its points: of n bots the first gets 100, and each next one "
    "100/n less. Bots that tie share their places' points.",
    "A bot gets 0 where it was absent, excluded or disqualified. The total is the weighted mean of its points, and "
    "equal totals share a rank.",
    "The range is the best and the worst rank that the 95% ranges of the ranks in the tournaments allow.",
)
_MAX_NAMED = 200


class Column(NamedTuple):
    """One tournament of a championship. It has no `report` until it has begun. `page` is the name of its page."""

    member: Member
    page: str
    report: Report | None

    @property
    def standings(self) -> tuple[Standing, ...]:
        return self.report.leaderboard.standings if self.report and self.report.played else ()

    @property
    def status(self) -> str:
        return self.report.status if self.report else "not begun"

    @property
    def weight(self) -> str:
        return f"{float(self.member.weight):g}" if self.member.weight else "0, a qualifier"

    @property
    def left_out(self) -> dict[str, str]:
        """The status of each bot that was entered and has no rank."""
        metadata = self.report.metadata if self.report else None
        excluded = {one.bot: "excluded" for one in metadata.excluded} if metadata else {}
        return excluded | dict.fromkeys(metadata.disqualified if metadata else (), "disqualified")

    def status_of(self, bot: str, placing: Placing | None) -> str:
        return "ranked" if placing else self.left_out.get(bot, "absent") if self.standings else "not begun"

    def cell(self, bot: str, placing: Placing | None) -> str:
        if placing is None:
            return self.status_of(bot, placing) if self.standings else "-"
        return f"{placing.rank} ({float(placing.points):.1f})" if self.member.weight else str(placing.rank)


@dataclass(frozen=True, slots=True)
class ChampionshipReport:
    """A championship as its tournaments stand. The `placings` of each standing are in the order of `columns`."""

    name: str
    columns: tuple[Column, ...]
    standings: tuple[OverallStanding, ...]

    @property
    def complete(self) -> bool:
        return all(column.report and column.report.complete for column in self.columns)

    @property
    def status(self) -> str:
        return "complete" if self.complete else "unfinished"

    @property
    def games(self) -> int:
        return sum(column.report.leaderboard.games for column in self.columns if column.report)

    @property
    def facts(self) -> list[str]:
        counts = {"tournament": len(self.columns), "bot": len(self.standings), "game": self.games}
        return [counted(count, noun) for noun, count in counts.items()]

    @property
    def findings(self) -> list[str]:
        return [*_about_leader(self), *_about_gaps(self)]

    @property
    def table(self) -> Table:
        names = [shorten(column.member.name, 24) for column in self.columns]
        rows = [
            [str(one.rank), one.bot, f"{float(one.points):.1f}", rank_range(one), *self.cells(one)]
            for one in self.standings
        ]
        return Table(["rank", "bot", "total", "range", *names], rows, "rlrr" + "r" * len(names))

    def cells(self, standing: OverallStanding) -> list[str]:
        return [column.cell(standing.bot, own) for column, own in zip(self.columns, standing.placings, strict=True)]


def read_championship(index: ChampionshipIndex, rated: Mapping[Path, Report] | None = None) -> ChampionshipReport:
    """Rate each tournament that has begun, unless `rated` has its report by its output folder, and combine them."""
    check_has_begun(index)
    columns = []
    for number, member in enumerate(index.championship.members, 1):
        report = rated.get(member.output) if rated else None
        if report is None and index.has_begun(member):
            with open_results(member.output) as results:
                report = read_report(results)
        words = re.findall("[a-z0-9]+", member.name.lower()[:60])
        columns.append(Column(member, "-".join([str(number), *(words or ["tournament"])]) + ".html", report))
    left_out = [bot for column in columns for bot in column.left_out]
    standings = combine([(column.member.weight, column.standings) for column in columns], left_out)
    return ChampionshipReport(index.championship.name, tuple(columns), standings)


def rank_range(standing: OverallStanding) -> str:
    low, high = standing.rank_low, standing.rank_high
    return str(low) if low == high else f"{low}-{high}"


def render_championship(report: ChampionshipReport, format: str) -> str:
    """The leaderboard in one of OUTPUT_FORMATS. All of it may be published."""
    if format == "json":
        return json_text(championship_document(report))
    if format == "csv":
        rows = list(championship_rows(report))
        return "".join(csv_lines(list(rows[0]) if rows else ["rank", "bot"], (list(row.values()) for row in rows)))
    return render_sections(championship_sections(report), format)


def championship_sections(report: ChampionshipReport) -> Iterator[Section]:
    facts = [*report.facts, *[report.status] * (not report.complete)]
    yield Section(f"{report.name}: {', '.join(facts)}", report.table, LEGEND)
    rows = [
        [
            one.member.name,
            (one.report and one.report.game) or "-",
            one.weight,
            f"{one.report.leaderboard.games if one.report else 0:,}",
            one.status,
        ]
        for one in report.columns
    ]
    yield Section("Tournaments", Table(["tournament", "game", "weight", "games", "status"], rows, "llrrl"))
    yield Section("Findings", sentences=report.findings)


def championship_rows(report: ChampionshipReport) -> Iterator[dict[str, Any]]:
    """A flat row for each bot, with `rank_NAME`, `points_NAME` and `status_NAME` for each tournament."""
    for standing in report.standings:
        row = _figures(standing)
        for column, placing in zip(report.columns, standing.placings, strict=True):
            name = column.member.name
            # A tournament named "low" must not take the place of `rank_low`.
            name += "_" * (f"rank_{name}" in row)
            row |= {f"{key}_{name}": value for key, value in _placing_figures(column, standing.bot, placing).items()}
        yield row


def championship_document(report: ChampionshipReport) -> dict[str, Any]:
    """The contents of a championship's `leaderboard.json`."""
    tournaments = [
        {
            "name": column.member.name,
            "game": column.report.game if column.report else None,
            "weight": float(column.member.weight),
            "games": column.report.leaderboard.games if column.report else 0,
            "complete": bool(column.report and column.report.complete),
            "page": column.page if column.report else None,
        }
        for column in report.columns
    ]
    standings = [
        _figures(one)
        | {
            "tournaments": {
                column.member.name: _placing_figures(column, one.bot, placing)
                for column, placing in zip(report.columns, one.placings, strict=True)
            }
        }
        for one in report.standings
    ]
    heading = {"schema": SCHEMA, "name": report.name, "complete": report.complete, "games": report.games}
    return heading | {"tournaments": tournaments, "standings": standings, "findings": report.findings}


def _figures(one: OverallStanding) -> dict[str, Any]:
    points = _rounded(one.points)
    return {"rank": one.rank, "bot": one.bot, "points": points, "rank_low": one.rank_low, "rank_high": one.rank_high}


def _placing_figures(column: Column, bot: str, placing: Placing | None) -> dict[str, Any]:
    points = _rounded(placing.points) if placing else 0.0 if column.standings else None
    return {"rank": placing.rank if placing else None, "points": points, "status": column.status_of(bot, placing)}


def _rounded(points: Fraction) -> float:
    return round(float(points), 6)


def _about_leader(report: ChampionshipReport) -> Iterator[str]:
    first = [one for one in report.standings if one.rank == 1 and one.points]
    if not first:
        yield "No tournament that counts has a game yet."
        return
    if len(first) > 1:
        yield f"{_names([one.bot for one in first])} share the first place{'' if report.complete else ' so far'}."
        return
    leader = first[0]
    yield f"{leader.bot} {'won the championship' if report.complete else 'leads so far'}."
    if leader.rank_high > 1:
        yield (
            f"The games do not show that {leader.bot} is the strongest: within the ranges of the ranks, "
            f"it could be as low as rank {leader.rank_high}."
        )


def _about_gaps(report: ChampionshipReport) -> Iterator[str]:
    for place, column in enumerate(report.columns):
        name = column.member.name
        if not (column.report and column.standings):
            yield f"{name} has no game yet, and does not count."
            continue
        if not column.report.complete:
            yield f"{name} is unfinished, and counts as it stands."
        missed = [one.bot for one in report.standings if one.placings[place] is None]
        if missed and column.member.weight:
            yield f"No rank in {name}, and so 0 points there: {_names(missed)}."


def _names(bots: list[str]) -> str:
    return names if len(names := listed(bots)) <= _MAX_NAMED else counted(len(bots), "bot")
