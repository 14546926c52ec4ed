"""What `arena report --by OPTION` prints: standings for each value, or range of values, that the option had."""

from dataclasses import replace
from typing import Any

from arena.errors import SettingError
from arena.games.settings import fold_word
from arena.rating.standing import Leaderboard
from arena.rating.tally import Tally
from arena.reports.exports import CSV_COLUMNS, csv_rows, json_text, leaderboard_document, standing_figures
from arena.reports.report import read_report
from arena.reports.sections import Section, headline, legend, render_sections, standings_table
from arena.reports.splits import RoundGroup, RoundOptions
from arena.reports.table import csv_lines
from arena.store.reader import Results
from arena.text import counted, did_you_mean, listed, quoted

_MAX_GROUPS = 100


def render_by_option(results: Results, typed: str, bot: str | None, format: str, rank_by: str | None) -> str:
    """The standings of each group, rated from its games alone. With `bot`, only that bot's rows."""
    if format == "html":
        raise SettingError("--by does not go with --format html. Without it, each bot's page has its results by option")
    option = _find_option(results, typed)
    whole, options = Tally(), RoundOptions()
    for result in results.results():
        whole.add(result)
        options.add(result)
    report = read_report(results, whole, rank_by)
    groups = options.groups(results, option, _MAX_GROUPS)
    boards = _rate_groups(results, groups, report.leaderboard)
    marks = [mark for board in boards for mark in replace(report, leaderboard=board).marks][:1]
    if results.metadata.comparison:
        # Its one verdict is on all the games, and play may have stopped because one bot looked better.
        boards = [replace(board, findings=()) for board in boards]
    if bot is not None:
        boards = [replace(board, standings=tuple(s for s in board.standings if s.bot == bot)) for board in boards]
    split = list(zip(groups, boards, strict=True))

    if format == "json":
        return json_text(leaderboard_document(report) | {"by": option, "groups": [_document(*each) for each in split]})
    if format == "csv":
        rows = ([*row, group.label] for group, board in split for row in csv_rows(board))
        return "".join(csv_lines([*CSV_COLUMNS, f"option_{option}"], rows))
    sections = [
        Section(
            f"{option} {group.label}: {counted(board.games, 'game')}",
            standings_table(board, board.standings),
            () if bot else board.findings,
        )
        for group, board in split
    ]
    sentences = ["Each table is rated from its own games alone."]
    if boards:
        sentences += dict.fromkeys([*legend(replace(report, leaderboard=boards[0])), *marks])
    return render_sections([Section(f"{headline(report)}, by {option}", sentences=sentences), *sections], format)


def _find_option(results: Results, typed: str) -> str:
    game, options = results.metadata.game, list(results.metadata.settings)
    for option in options:
        if fold_word(option) == fold_word(typed):
            return option
    known = f"It has {listed(options)}" if options else "It has none"
    raise SettingError(f"--by: {game} has no option {quoted(typed)}{did_you_mean(typed, options)}. {known}")


def _rate_groups(results: Results, groups: list[RoundGroup], whole: Leaderboard) -> list[Leaderboard]:
    from arena.rating.leaderboard import rate

    tallies = [Tally() for _ in groups]
    by_round = {round: tally for group, tally in zip(groups, tallies, strict=True) for round in group.rounds}
    for result in results.results():
        by_round[result.round].add(result)
    return [rate(tally, whole.method, rank_by=whole.rank_by, anchor=whole.anchor) for tally in tallies]


def _document(group: RoundGroup, board: Leaderboard) -> dict[str, Any]:
    return {
        "label": group.label,
        "values": group.values,
        "games": board.games,
        "standings": list(map(standing_figures, board.standings)),
        "findings": board.findings,
    }
