"""Writes a report as text, in each output format."""

from arena.reports.bot_report import render_bot_report
from arena.reports.by_option import render_by_option
from arena.reports.championship import read_championship, render_championship
from arena.reports.exports import json_text, leaderboard_csv, leaderboard_document
from arena.reports.published import read_published
from arena.reports.report import Report, read_report
from arena.reports.sections import leaderboard_sections, render_sections
from arena.reports.summary import ResultSummary
from arena.reports.weaknesses import records_by_option
from arena.store.reader import Results
from arena.tournament.championship import ChampionshipIndex

OUTPUT_FORMATS = ("table", "markdown", "csv", "json")


def render(report: Report, format: str) -> str:
    """The leaderboard in one of OUTPUT_FORMATS, with a last line end. All of it may be published."""
    if format == "json":
        return json_text(leaderboard_document(report))
    if format == "csv":
        return leaderboard_csv(report)
    return render_sections(leaderboard_sections(report), format)


def render_championship_results(index: ChampionshipIndex, format: str) -> str:
    """What `arena report` prints for a championship, in one of OUTPUT_FORMATS or as `html`."""
    report = read_championship(index)
    if format != "html":
        return render_championship(report, format)
    from arena.reports.championship_page import championship_page

    return championship_page(index.championship.output, report)


def render_results(
    results: Results, bot: str | None, format: str, rank_by: str | None = None, by: str | None = None
) -> str:
    """What `arena report` prints, in one of OUTPUT_FORMATS or as `html`: about every bot, or only about `bot`.

    `rank_by` replaces the tournament's ranking, and `by` names an option to split the standings by.
    """
    if bot is not None:
        results.check_name(bot)
    if by is not None:
        return render_by_option(results, by, bot, format, rank_by)
    if bot is None and format != "html":
        return render(read_report(results, rank_by=rank_by), format)
    published = read_published(results.path.with_name("index.html")) if format == "html" else {}
    summary = ResultSummary(results.results(), bot, published)
    report = read_report(results, summary.tally, rank_by)
    if bot is not None and format != "html":
        return render_bot_report(results, report, bot, format, records_by_option(results, summary)[bot])
    from arena.reports.page import report_page
    from arena.reports.sample import Occasion

    return report_page(results, report, summary, Occasion.REQUEST, published).text
