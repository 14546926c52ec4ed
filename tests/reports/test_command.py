import csv
import json

from arena.reports.bot_report import render_bot_report
from arena.reports.report import read_report
from arena.store.reader import open_results
from tests.reports.cups import data_of


def bot_report(folder, bot, format):
    with open_results(folder) as results:
        return render_bot_report(results, read_report(results), bot, format)


def test_the_json_printed_for_a_tournament_file_is_the_leaderboard_file(arena, cup):
    printed = arena("report", cup.parent / "cup.yaml", "--format", "JSON", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert printed == (cup / "leaderboard.json").read_text(encoding="utf-8")


def test_one_bots_report_has_its_faults_in_full(arena, cup):
    text = arena("report", cup, "--bot", "cheat").stdout
    assert "Forfeits (illegal): 14" in text
    assert 'It played "PRIVATE-WORD"' in text
    assert ["007", "2", "0", "0", "2", "0%"] in [line.split() for line in text.splitlines()]


def test_one_bots_page_replays_its_own_games_and_stays_publishable(arena, cup):
    page = arena("report", cup, "--bot", "cheat", "--format", "html").stdout
    replays = data_of(page)["replays"]
    assert len(replays) == 14
    assert all("cheat" in [player["bot"] for player in replay["players"]] for replay in replays)
    assert "PRIVATE" not in page


def test_an_unknown_bot_gets_the_nearest_name(arena, cup):
    assert 'did you mean "cheat"' in arena("report", cup, "--bot", "cheet", code=2).stderr


def test_an_excluded_bots_report_has_the_compilers_words(cup):
    assert "PRIVATE_SOURCE" in bot_report(cup, "broken", "table")
    assert "PRIVATE_SOURCE" in json.loads(bot_report(cup, "broken", "json"))["excluded"][0]["detail"]


def test_one_bots_json_has_every_fault_and_none_of_another_bot(cup):
    assert len(json.loads(bot_report(cup, "cheat", "json"))["faults"]) == 14
    assert "PRIVATE" not in bot_report(cup, "007", "json") + bot_report(cup, "007", "markdown")


def test_one_bots_csv_has_a_row_for_each_opponent(cup):
    rows = list(csv.DictReader(bot_report(cup, "cheat", "csv").splitlines()))
    assert [row["losses"] for row in rows] == ["2"] * 7
