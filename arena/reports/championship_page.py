"""Makes a championship's page, which has no script."""

from pathlib import Path

from arena.reports.championship import LEGEND, ChampionshipReport, rank_range
from arena.reports.page import plain_page

_STYLES = ("base", "components", "standings", "championship")


def championship_page(folder: Path, report: ChampionshipReport) -> str:
    """The text of `index.html` in `folder`. It links to the copies of the tournaments' pages that are there."""
    pages = [column.page for column in report.columns if column.report and (folder / column.page).is_file()]
    return plain_page("championship.html", _STYLES, report=report, pages=pages, legend=LEGEND, rank_range=rank_range)
