"""Writes a report as text, in each output format."""

from arena.reports.bot_report import render_bot_report
from arena.reports.exports import json_text, leaderboard_csv, leaderboard_document
from arena.reports.report import Report, read_report
from arena.reports.sections import leaderboard_sections, render_sections
from arena.store.reader import Results

OUTPUT_FORMATS = ("table", "markdown", "csv", "json")


def render(report: Report, format: str) -> str:
    """The leaderboard in one of OUTPUT_FORMATS, with a last line end. All of it may be published."""
    if format == "json":
        return json_text(leaderboard_document(report))
    if format == "csv":
        return leaderboard_csv(report)
    return render_sections(leaderboard_sections(report), format)


def render_results(results: Results, bot: str | None, format: str, rank_by: str | None = None) -> str:
    """What `arena report` prints, in one of OUTPUT_FORMATS or as `html`: about every bot, or only about `bot`."""
    if bot is not None:
        results.check_name(bot)
    if format == "html":
        from arena.reports.page import report_page
        from arena.reports.summary import ResultSummary

        summary = ResultSummary(results.results(), only=bot)
        return report_page(results, read_report(results, summary.tally, rank_by), summary).text
    report = read_report(results, rank_by=rank_by)
    return render(report, format) if bot is None else render_bot_report(results, report, bot, format)
