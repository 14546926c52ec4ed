"""The result of `arena compare` as text, and the reports of its output folder."""

import textwrap
from collections.abc import Iterator
from pathlib import Path

from arena.authoring.comparison import ComparisonResult
from arena.reports.sections import Section, Table
from arena.reports.table import terminal_table
from arena.store.lock import lock_folder
from arena.text import counted, printable, shorten

_DETAIL_LINES = 8


def render_comparison(result: ComparisonResult) -> str:
    """A finished comparison, for a terminal."""
    section = comparison_section(result)
    assert section.table
    return "\n".join([terminal_table(*section.table), "", *map(printable, section.sentences), *forfeit_lines(result)])


def comparison_section(result: ComparisonResult) -> Section:
    """The bots' results and the verdict, with the forfeits as the quote."""
    rows = []
    for bot in (result.new.name, result.old.name):
        counts = sum(result.outcomes[bot]), *result.outcomes[bot], result.forfeits(bot).total()
        rows.append([bot, *(f"{count:,}" for count in counts)])
    table = Table(["bot", "games", "won", "drawn", "lost", "forfeits"], rows, "lrrrrr")
    sentences = [f"Verdict: {result.verdict}. {result.elo_text}.", *result.reasons]
    return Section(table=table, sentences=sentences, quote="\n".join(forfeit_lines(result)))


def write_comparison_reports(folder: Path) -> None:
    """Write the leaderboards and `index.html` of the comparison in `folder`."""
    from arena.reports.files import write_reports

    with lock_folder(folder, "arena compare"):
        write_reports(folder)


def forfeit_lines(result: ComparisonResult) -> Iterator[str]:
    """Each bot's forfeits with their causes, the new bot's first, and then any void game, for a terminal."""
    for bot in (result.new.name, result.old.name):
        if reasons := result.forfeits(bot):
            kinds = ", ".join(f"{count:,} {reason}" for reason, count in sorted(reasons.items()))
            yield printable(f"{bot} forfeited {counted(reasons.total(), 'time')} ({kinds}).")
        for cause in [cause for cause in result.forfeit_causes if cause.bot == bot]:
            yield printable(f"  The first {cause.reason}, in game {cause.game}: {cause.hint}")
            if evidence := cause.detail.removeprefix(cause.hint).strip():
                lines = [printable(shorten(line, 200)) for line in evidence.splitlines()[-_DETAIL_LINES:]]
                yield textwrap.indent("\n".join(lines), "    ")
    if result.void:
        yield printable(f"The first void game: {shorten(result.first_void, 2000)}", lines=True)
    if result.too_many_forfeits:
        yield printable(result.forfeit_failure)
