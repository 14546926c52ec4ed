"""What `arena report --by OPTION` prints: standings for each value, or range of values, that the option had."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from arena.errors import SettingError
from arena.games.settings import fold_word
from arena.rating.result import Result
from arena.rating.standing import Leaderboard
from arena.rating.tally import Tally
from arena.reports.exports import CSV_COLUMNS, csv_rows, json_text, leaderboard_document, standing_figures
from arena.reports.referee_figures import TRUST_NOTE
from arena.reports.report import read_report
from arena.reports.sections import Section, headline, legend, render_sections, standings_table
from arena.reports.splits import RoundGroup, RoundOptions, group_rounds
from arena.reports.table import csv_lines
from arena.store.reader import Results
from arena.text import counted, did_you_mean, listed, quoted

_MAX_GROUPS = 100


def render_by_option(results: Results, typed: str, bot: str | None, format: str, rank_by: str | None) -> str:
    """The standings of each group, rated from its games alone. With `bot`, only that bot's rows."""
    if format == "html":
        raise SettingError("--by does not go with --format html. Without it, each bot's page has its results by option")
    option = _find_option(results, typed)
    is_setting = option in results.metadata.settings
    whole, options = Tally(), RoundOptions()
    for result in results.results():
        whole.add(result)
        options.add(result)
    report = read_report(results, whole, rank_by)
    if is_setting:
        groups = options.groups(results, option, _MAX_GROUPS)
        games = ((result.round, result) for result in results.results())
    else:
        # Each game has its own `test_data`, so here a group's `rounds` are the places of its games.
        told = enumerate(data.test_data for _, data in results.with_referee_data())
        groups = group_rounds({place: data[option] for place, data in told if option in data}, _MAX_GROUPS)
        games = ((place, result) for place, result in enumerate(results.results()))
    boards = _rate_groups(games, groups, report.leaderboard)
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
    if left_out := report.leaderboard.games - sum(board.games for board in boards):
        sentences.append(f"The referee gave no {option} for {counted(left_out, 'game')}.")
    if report.referee:
        sentences += [*report.referee.findings, TRUST_NOTE]
    return render_sections([Section(f"{headline(report)}, by {option}", sentences=sentences), *sections], format)


def _find_option(results: Results, typed: str) -> str:
    game, options = results.metadata.game, list(results.metadata.settings)
    if results.metadata.referee_program:
        options += sorted({name for _, data in results.with_referee_data() for name in data.test_data} - {*options})
    for option in options:
        if fold_word(option) == fold_word(typed):
            return option
    known = f"It has {listed(options[:_MAX_GROUPS])}" if options else "It has none"
    raise SettingError(f"--by: {game} has no option {quoted(typed)}{did_you_mean(typed, options)}. {known}")


def _rate_groups(
    games: Iterable[tuple[int, Result]], groups: list[RoundGroup], whole: Leaderboard
) -> list[Leaderboard]:
    from arena.rating.leaderboard import rate

    tallies = [Tally() for _ in groups]
    by_round = {round: tally for group, tally in zip(groups, tallies, strict=True) for round in group.rounds}
    for round, result in games:
        if round in by_round:
            by_round[round].add(result)
    return [rate(tally, whole.method, rank_by=whole.rank_by, anchor=whole.anchor) for tally in tallies]


def _document(group: RoundGroup, board: Leaderboard) -> dict[str, Any]:
    return {
        "label": group.label,
        "values": group.values,
        "games": board.games,
        "standings": list(map(standing_figures, board.standings)),
        "findings": board.findings,
    }
