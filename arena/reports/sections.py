"""The leaderboard as sections of tables and sentences, which a terminal and Markdown both show."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from textwrap import indent
from typing import NamedTuple

from arena.rating.standing import Leaderboard, Standing, WinDrawLoss
from arena.reports.report import Report
from arena.reports.table import markdown_table, markdown_text, terminal_table
from arena.text import counted, printable, shorten

# These keep the head-to-head table within 80 columns.
_MAX_IN_HEAD_TO_HEAD = 10
_MAX_WITH_RECORDS = 5
# What would make a heading, a list or a quotation of a sentence that begins with a bot's name.
_BLOCK_MARK = re.compile(r"^(\d*)([#+=>-]|(?<=\d)[.)](?= ))")


class Table(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str


@dataclass(frozen=True, slots=True)
class Section:
    """One part of a text report, shown in this order. A `quote` is the lines that a bot or a compiler wrote."""

    title: str = ""
    table: Table | None = None
    sentences: Sequence[str] = ()
    quote: str = ""


def leaderboard_sections(report: Report) -> Iterator[Section]:
    """The whole leaderboard. The findings come last, where a terminal still shows them after 200 standings."""
    board = report.leaderboard
    yield Section(headline(report), standings_table(board, board.standings), legend(report))
    if board.games:
        yield _head_to_head(board)
    if board.forfeits:
        yield _forfeits(board)
    if report.excluded:
        yield Section("Excluded", sentences=[f"{exclusion.bot}: {exclusion.reason}" for exclusion in report.excluded])
    if sentences := report.findings + report.notes:
        yield Section("Findings", sentences=sentences)


def headline(report: Report) -> str:
    board = report.leaderboard
    facts = [report.game, report.metadata.format if report.metadata else None, counted(len(board.standings), "bot")]
    facts += counted(board.games, "game"), "" if report.complete else report.status
    return f"{report.name}: {', '.join(filter(None, facts))}"


def legend(report: Report) -> list[str]:
    return [report.order, '"+/-" gives the 95% interval, "> next" the chance of being better than the next.']


def standings_table(board: Leaderboard, standings: Sequence[Standing]) -> Table:
    online = board.method == "online"
    headers = ["#", "bot", "rating", "+/-", *["mu - 3 sigma"] * online]
    headers += "> next", "games", "won", "drawn", "lost", "forfeits", "margin"
    rows = [
        [
            str(standing.rank),
            standing.bot,
            f"{standing.mu:.1f}",
            f"{(standing.high - standing.low) / 2:.1f}",
            *[f"{standing.mu - 3 * standing.sigma:.1f}"] * online,
            _chance(standing.better_than_next),
            *(f"{n:,}" for n in (standing.games, standing.wins, standing.draws, standing.losses, standing.forfeits)),
            "-" if standing.margin is None else f"{standing.margin:+z.1f}",
        ]
        for standing in standings
    ]
    return Table(headers, rows, "rl".ljust(len(headers), "r"))


def show_share(score: WinDrawLoss) -> str:
    return "-" if score.share is None else f"{score.share:.0%}"


def _chance(chance: float | None) -> str:
    if chance is None:
        return "-"
    return ">99%" if chance > 0.99 else f"{chance:.0%}"


def _head_to_head(board: Leaderboard) -> Section:
    bots = [standing.bot for standing in board.standings[:_MAX_IN_HEAD_TO_HEAD]]
    few = len(bots) <= _MAX_WITH_RECORDS

    def cell(bot: str, opponent: str) -> str:
        score = board.head_to_head[bot].get(opponent)
        if score is None:
            return "."
        return "-".join(map(str, score)) if few else show_share(score)

    cells = [[cell(bot, opponent) for opponent in bots] for bot in bots]
    if few:
        rows = [[shorten(bot, 17), *row] for bot, row in zip(bots, cells, strict=True)]
        table = Table(["", *(shorten(bot, 12) for bot in bots)], rows, "l" + "r" * len(bots))
        return Section("Head to head (each row's wins-draws-losses)", table)
    letters = ascii_uppercase[: len(bots)]
    rows = [[letter, shorten(bot, 17), *row] for letter, bot, row in zip(letters, bots, cells, strict=True)]
    table = Table(["", "", *letters], rows, "ll" + "r" * len(bots))
    among = f" among the first {len(bots)}" if len(board.standings) > len(bots) else ""
    return Section(f"Head to head{among} (each row's share of the points)", table)


def _forfeits(board: Leaderboard) -> Section:
    worst_first = sorted(board.standings, key=lambda standing: -standing.forfeits)
    rows = [
        [standing.bot, *(f"{standing.forfeit_reasons.get(reason, 0):,}" for reason in board.forfeits)]
        for standing in worst_first
        if standing.forfeits
    ]
    return Section("Forfeits by reason", Table(["bot", *board.forfeits], rows, "l" + "r" * len(board.forfeits)))


def render_sections(sections: Iterable[Section], format: str) -> str:
    """`sections` as `markdown`, or for a terminal."""
    if format == "markdown":
        blocks = (block for at, section in enumerate(sections) for block in _markdown(section, "##" if at else "#"))
    else:
        blocks = ("\n".join(_terminal(section)) for section in sections)
    return "\n\n".join(blocks) + "\n"


def _terminal(section: Section) -> Iterator[str]:
    if section.title:
        yield printable(section.title)
    if section.table:
        yield "\n" + terminal_table(*section.table) + ("\n" if section.sentences else "")
    yield from map(printable, section.sentences)
    if section.quote:
        yield _indented(section.quote)


def _markdown(section: Section, heading: str) -> Iterator[str]:
    if section.title:
        yield f"{heading} {markdown_text(section.title)}"
    if section.table:
        yield markdown_table(*section.table)
    for sentence in section.sentences:
        yield _BLOCK_MARK.sub(r"\1\\\2", markdown_text(sentence.strip()))
    if section.quote:
        yield _indented(section.quote)


def _indented(text: str) -> str:
    """A quote. In Markdown it is a block of code, which nothing inside it can end."""
    return indent(printable(text, lines=True).strip("\n"), "    ")
