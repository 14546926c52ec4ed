"""Writes a championship's leaderboards and its page, with a copy of each tournament's page for it to link to."""

from pathlib import Path

from arena.reports.championship import ChampionshipReport, render_championship
from arena.reports.championship_page import championship_page
from arena.reports.files import LEADERBOARDS, write_atomically


def write_championship(folder: Path, report: ChampionshipReport) -> None:
    """The folder then holds all that its page needs, wherever the tournaments' own folders are."""
    for column in report.columns:
        if column.report and (page := column.member.output / "index.html").is_file():
            write_atomically(folder / column.page, page.read_text(encoding="utf-8"))
    for name, format in LEADERBOARDS.items():
        write_atomically(folder / name, render_championship(report, format))
    write_atomically(folder / "index.html", championship_page(folder, report))
