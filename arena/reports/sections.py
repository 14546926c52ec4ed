"""The leaderboard as sections of tables and sentences, which a terminal and Markdown both show."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from string import ascii_uppercase
from textwrap import indent
from typing import NamedTuple

from arena.rating.standing import Leaderboard, Standing
from arena.reports.figures import figure_digits, show_chance, show_fixed, show_margin, show_share
from arena.reports.report import Report
from arena.reports.table import markdown_table, markdown_text, terminal_table
from arena.text import counted, printable, shorten

# These keep the head-to-head table within 80 columns.
_MAX_IN_HEAD_TO_HEAD = 10
_MAX_WITH_RECORDS = 5
INTERVALS: dict[str | None, tuple[str, str]] = {"mu": ("low", "high"), "score": ("score_low", "score_high")}
"""The ends of the 95% interval of each figure that has one."""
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
    yield from referee_sections(report, [standing.bot for standing in board.standings])
    if report.excluded:
        yield Section("Excluded", sentences=[f"{exclusion.bot}: {exclusion.reason}" for exclusion in report.excluded])
    if sentences := report.findings + report.advice + report.notes:
        yield Section("Findings", sentences=sentences)


def referee_sections(report: Report, bots: Sequence[str]) -> Iterator[Section]:
    """The void games of `bots`, and the means of their `player_data`."""
    if not (figures := report.referee):
        return
    if rows := [[bot, f"{games:,}"] for bot, games in figures.void.items() if bot in bots]:
        yield Section("Void games", Table(["bot", "void"], rows, "lr"), ["`arena games --forfeits` lists them."])
    if names := figures.columns:
        means = [(bot, figures.means.get(bot, {})) for bot in bots]
        rows = [[bot, *(f"{own[name]:z.6g}" if name in own else "-" for name in names)] for bot, own in means]
        table = Table(["bot", *(shorten(name, 24) for name in names)], rows, "l" + "r" * len(names))
        yield Section("The referee's player_data (mean of a game)", table)


def headline(report: Report) -> str:
    board = report.leaderboard
    facts = [report.game, report.metadata.format if report.metadata else None, counted(len(board.standings), "bot")]
    facts += counted(board.games, "game"), "" if report.complete else report.status
    return f"{report.name}: {', '.join(filter(None, facts))}"


def legend(report: Report) -> list[str]:
    board = report.leaderboard
    interval = '"+/-" gives the 95% interval' if board.figure in INTERVALS else '"ranks" is the rank\'s 95% interval'
    return [report.order, f'{interval}, "> next" the chance of being better than the next.', *report.marks]


def standings_table(board: Leaderboard, standings: Sequence[Standing]) -> Table:
    columns: dict[str, Callable[[Standing], str]] = {
        "#": lambda row: f"{row.rank}{'?' * row.provisional}",
        "bot": lambda row: row.bot,
        **_ranking_columns(board),
        **({"Elo": lambda row: show_fixed(row.elo, 0)} if board.anchor else {}),
        "> next": lambda row: show_chance(row.better_than_next),
        "games": lambda row: f"{row.games:,}",
        "won": lambda row: f"{row.wins:,}",
        "drawn": lambda row: f"{row.draws:,}",
        "lost": lambda row: f"{row.losses:,}",
        "forfeits": lambda row: f"{row.forfeits:,}",
        "margin": lambda row: show_margin(row.margin),
    }
    rows = [[cell(standing) for cell in columns.values()] for standing in standings]
    return Table(list(columns), rows, "rl".ljust(len(columns), "r"))


def _ranking_columns(board: Leaderboard) -> dict[str, Callable[[Standing], str]]:
    """The figure that the ranking goes by, and its interval or else that of the rank."""
    columns: dict[str, Callable[[Standing], str]] = {}
    figure, digits = board.figure or "", figure_digits(board)

    def show(value: float | None) -> str:
        return show_fixed(value, digits)

    if figure:
        columns["rating" if figure == "mu" else figure] = lambda row: show(getattr(row, figure))
    if figure in INTERVALS:
        ends = attrgetter(*INTERVALS[figure])
        columns["+/-"] = lambda row: show(None if None in ends(row) else (ends(row)[1] - ends(row)[0]) / 2)
    else:
        columns["ranks"] = lambda row: "-".join(map(str, sorted({row.rank_low, row.rank_high})))
    if figure == "mu" and board.method == "online":
        columns["mu - 3 sigma"] = lambda row: show(row.mu - 3 * row.sigma)
    return columns


def counting_note(board: Leaderboard) -> list[str]:
    """How the results between two bots are counted, where that differs from the standings."""
    return ["Here a bot beats each bot that it finishes above, even if a third one won."] * (len(board.by_seat) > 2)


def _short_names(bots: Sequence[str], most: int) -> list[str]:
    """Names of at most `most` characters. A long one loses the words that it shares with another at its start."""

    def short(bot: str) -> str:
        others = [other for other in bots if other != bot]
        ends = (end for end in range(len(bot), 0, -1) if any(other.startswith(bot[:end]) for other in others))
        shared = bot[: next(ends, 0)]
        if len(bot) <= most or len(shared) < most - 6:
            return shorten(bot, most)
        word = re.search(r"[^\W_]{0,4}$", shared)
        return shorten("..." + bot[min(word.start() if word else 0, len(bot) - most + 3) :], most)

    return list(map(short, bots))


def _head_to_head(board: Leaderboard) -> Section:
    bots = [standing.bot for standing in board.standings[:_MAX_IN_HEAD_TO_HEAD]]
    few = len(bots) <= _MAX_WITH_RECORDS

    def cell(bot: str, opponent: str) -> str:
        score = board.head_to_head[bot].get(opponent)
        if score is None:
            return "."
        return "-".join(map(str, score)) if few else show_share(score)

    cells = [[cell(bot, opponent) for opponent in bots] for bot in bots]
    names = _short_names(bots, 17)
    if few:
        rows = [[name, *row] for name, row in zip(names, cells, strict=True)]
        table = Table(["", *_short_names(bots, 12)], rows, "l" + "r" * len(bots))
        return Section("Head to head (each row's wins-draws-losses)", table, counting_note(board))
    letters = ascii_uppercase[: len(bots)]
    rows = [[letter, name, *row] for letter, name, row in zip(letters, names, cells, strict=True)]
    table = Table(["", "", *letters], rows, "ll" + "r" * len(bots))
    among = f" among the first {len(bots)}" if len(board.standings) > len(bots) else ""
    return Section(f"Head to head{among} (each row's share of the points)", table, counting_note(board))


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
