"""The rows of `grades.csv`: one for everyone, ending in the columns of the roster."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import NamedTuple

from arena.reports.exporting.contest import RANKED, Contest, Stage
from arena.reports.table import Cell, csv_lines

_RECORD = ("games", "wins", "draws", "losses", "forfeits")
_FIGURES = {"rank": "rank", "rank_low": "rank_low", "rank_high": "rank_high"}
_FIGURES |= {"rating": "mu", "rating_low": "low", "rating_high": "high", "score": "score", "points": "points"}
_FIGURES |= {name: name for name in _RECORD}
_UNRANKED = ("disqualified", "excluded", "withdrawn", "checking", "not played", "absent")
"""Of the statuses that a bot has in several tournaments, the first of these stands for all."""
_NOT_QUALIFIED = "not qualified"


class Grade(NamedTuple):
    """One bot's result in the whole contest. `figures` is empty unless it is ranked."""

    bot: str
    status: str
    figures: Mapping[str, Cell]


def read_grades(contest: Contest) -> list[Grade]:
    """The ranked in order, then the others by their ranks in the earlier stages, then by name."""
    bots = {bot for stage in contest.stages for bot in stage.statuses}
    overall = {one.bot: one for one in contest.championship.standings} if contest.championship else {}
    members = {one.member.output for one in contest.championship.columns} if contest.championship else None
    deciding = [stage for stage in contest.stages if stage.folder in members] if members else contest.stages[:1]

    def grade(bot: str) -> Grade:
        standings = [stage.standings[bot] for stage in deciding if bot in stage.standings]
        if standings and bot in overall:
            own = overall[bot]
            figures: dict[str, Cell] = {"rank": own.rank, "rank_low": own.rank_low, "rank_high": own.rank_high}
            figures |= {name: sum(getattr(one, name) for one in standings) for name in _RECORD}
            return Grade(bot, RANKED, figures | {"points": float(own.points)})
        if standings:
            return Grade(bot, RANKED, {column: getattr(standings[0], name) for column, name in _FIGURES.items()})
        known = _statuses(bot, deciding) or _statuses(bot, contest.stages)
        return Grade(bot, _NOT_QUALIFIED if RANKED in known else min(known, key=_UNRANKED.index), {})

    def order(one: Grade) -> tuple[object, ...]:
        ranks = [stage.standings[one.bot].rank if one.bot in stage.standings else len(bots) for stage in contest.stages]
        return not one.figures, one.figures.get("rank", 0), ranks, one.status, one.bot

    return sorted(map(grade, bots), key=order)


def grades_csv(contest: Contest, grades: Iterable[Grade], folders: Mapping[str, str]) -> bytes:
    """UTF-8 with the mark and the line ends that Excel expects."""
    stages = contest.stages if contest.championship else contest.stages[1:]
    headers = ["bot", "status", *_FIGURES, "identical_to", "folder"]
    for stage in stages:
        for column in ("status", "rank", "rating"):
            headers.append(_unused(f"{column}_{stage.name}", headers))
    # A heading that two rosters share is one column. One that a roster repeats is several.
    places: dict[tuple[str, int], int] = {}
    for stage in contest.stages:
        for key in _numbered(stage.roster.file.headings if stage.roster else ()):
            if key not in places:
                places[key] = len(headers)
                is_taken = not key[0].strip() or (not key[1] and _fold(key[0]) in map(_fold, headers))
                headers.append(_unused(f"roster_{key[0] or 'column'}" if is_taken else key[0], headers))
    rows = []
    for bot, status, figures in grades:
        row: list[Cell] = [bot, status, *(_rounded(figures.get(column)) for column in _FIGURES)]
        row += [_identical_to(contest, bot), folders[bot]]
        for stage in stages:
            standing = stage.standings.get(bot)
            row += [stage.statuses.get(bot, "absent")]
            row += [standing.rank, _rounded(standing.mu)] if standing else [None, None]
        row += [None] * (len(headers) - len(row))
        if bot in contest.entrants:
            entrant, roster = contest.entrants[bot]
            for key, cell in zip(_numbered(roster.file.headings), entrant.row.cells, strict=True):
                row[places[key]] = cell
        rows.append(row)
    return "".join(csv_lines(headers, rows)).replace("\n", "\r\n").encode("utf-8-sig")


def _statuses(bot: str, stages: Iterable[Stage]) -> list[str]:
    return [stage.statuses[bot] for stage in stages if bot in stage.statuses]


def _identical_to(contest: Contest, bot: str) -> str:
    groups = [group for stage in contest.stages for group in stage.results.metadata.identical if bot in group.bots]
    others = (
        ["(a starter)"] if group.likeness == "starter" else [other for other in group.bots if other != bot]
        for group in groups
        if group.likeness != "one path"
    )
    return ", ".join(dict.fromkeys(name for names in others for name in names))


def _numbered(headings: Iterable[str]) -> list[tuple[str, int]]:
    """Each heading, with how many like it came before."""
    seen: dict[str, count[int]] = {}
    return [(heading, next(seen.setdefault(heading, count()))) for heading in headings]


def _unused(heading: str, taken: Iterable[str]) -> str:
    folded = set(map(_fold, taken))
    forms = (heading if number == 1 else f"{heading}_{number}" for number in count(1))
    return next(form for form in forms if _fold(form) not in folded)


def _fold(heading: str) -> str:
    return heading.strip().casefold()


def _rounded(cell: Cell) -> Cell:
    return round(cell, 4) if isinstance(cell, float) else cell
