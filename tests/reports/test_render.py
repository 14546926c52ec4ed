import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from arena.rating.leaderboard import rate
from arena.rating.result import Result
from arena.rating.tally import Tally
from arena.referee.record import Record, SeatResult
from arena.reports.game_list import render_games
from arena.reports.render import OUTPUT_FORMATS, render
from arena.reports.report import Report, read_report
from arena.store.metadata import RaisedLimit, Redo
from arena.store.reader import open_results
from tests.reports.cups import standings_of


def report_of(folder):
    with open_results(folder) as results:
        return read_report(results)


def from_elsewhere(winner, loser):
    return Report(
        "games.pgn", None, rate(Tally([Result(str(n), 1, (winner, loser), (1, 2), seated=False) for n in range(30)]))
    )


def test_the_tables_of_200_bots_fit_a_terminal(crowd):
    lines = render(report_of(crowd), "table").split("Findings")[0].splitlines()
    assert max(map(len, lines)) <= 80
    assert len({word for line in lines for word in line.split() if word.startswith("entrant-")}) == 200


def test_long_names_in_the_head_to_head_table_keep_the_part_that_differs(whole_class):
    rows = render(report_of(whole_class), "table").split("Head to head")[1].splitlines()[4:14]
    assert [row.split()[1][:5] for row in rows] == [f"...{bot[24:26]}" for bot in standings_of(whole_class)[:10]]


def test_the_advice_on_repeats_is_at_the_terminal_and_not_among_the_findings():
    games = [Result(str(n), 1, ("ada", "bob"), (1, 2), moves_hash=1) for n in range(3)]
    report = Report("cup", None, rate(Tally(games)))
    assert "To get fewer repeats" in render(report, "table")
    assert "To get fewer repeats" not in render(report, "json")


def test_a_referees_games_are_listed_without_moves_or_made_up_scores():
    seats = tuple(SeatResult(bot, 0, 0, rank, None, "") for rank, bot in enumerate(["ada", "bob"], 1))
    metadata = SimpleNamespace(seats=2, referee_program=True)
    lines = "".join(render_games(metadata, iter([Record("abc", 1, {}, 0, seats, ())]), "table")).splitlines()
    assert "Moves" not in lines[0]
    assert [word for word in lines[2].split() if word != "-"] == ["abc", "1", "ada", "bob", "ada"]


def test_a_small_field_shows_each_pairs_record():
    assert ["ada", ".", "30-0-0"] in [
        line.split() for line in render(from_elsewhere("ada", "bob"), "table").split("\n")
    ]


@pytest.mark.parametrize("format", OUTPUT_FORMATS)
def test_a_name_from_elsewhere_cannot_steer_a_terminal(format):
    text = render(from_elsewhere("\x1b[2J\x9b\u202e\ud800", "bob"), format)
    assert text.replace("\n", "").isprintable()


def test_the_json_keeps_such_a_name_exactly():
    assert json.loads(render(from_elsewhere("\x9b机", "bob"), "json"))["standings"][0]["bot"] == "\x9b机"


@pytest.mark.parametrize(("name", "shown"), [("# a", "\\# a"), ("1. a", "1\\. a"), ("> a", "\\> a"), ("- a", "\\- a")])
def test_a_name_that_opens_a_finding_makes_no_markdown_block(name, shown):
    assert f"\n{shown} is clearly first" in render(from_elsewhere(name, "bob"), "markdown")


def test_a_league_with_no_bots_has_a_report():
    report = Report("league", "remainder", rate(Tally()))
    assert json.loads(render(report, "json"))["standings"] == []
    assert render(report, "csv").count("\n") == 1
    assert "0 bots, 0 games" in render(report, "markdown")


def test_what_was_out_of_the_ordinary_is_listed(cup):
    report = report_of(cup)
    metadata = replace(
        report.metadata,
        complete=False,
        planned=60,
        disqualified=("mallory",),
        missing_guards=("Landlock",),
        redos=(Redo("2030-01-02T10:00:00", "007", 14), Redo("2030-01-03T10:00:00", None, 1)),
        raised_limits=(RaisedLimit("2030-01-04T10:00:00", "memory", 2**29, 2**30, 20),),
    )
    text = render(replace(report, metadata=metadata), "table")
    assert "unfinished, 4 games to play" in text
    assert "do not count: mallory." in text
    assert "without these guards of the sandbox: Landlock." in text
    assert "Redo on 2030-01-02: 14 games of 007" in text
    assert "Redo on 2030-01-03: 1 forfeited game " in text
    assert "memory limit was raised from 512 MB to 1 GB on 2030-01-04, after 20 games." in text


def test_a_knockout_stopped_in_its_first_stage_does_not_rank_everyone_first(whole_class):
    with open_results(whole_class) as results:
        results.metadata, results.last = replace(results.metadata, complete=False), 9
        first_stage = results.drawn_waves()[:1]
        results.drawn_waves = lambda: first_stage
        standings = read_report(results).leaderboard.standings
    assert all(standing.wins > standing.losses for standing in standings if standing.rank == 1)
