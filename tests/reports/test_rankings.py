"""Rankings and splits by option, from a tournament file to the terminal and the page."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from arena.errors import SettingError
from arena.reports.render import render_results
from arena.reports.splits import group_rounds
from arena.reports.summary import ResultSummary
from arena.reports.weaknesses import records_by_option
from arena.store.reader import open_results
from tests.rating.results import read_board
from tests.reports.cups import BOTS, play_cup

SETTINGS = {
    "game": str(Path(__file__).with_name("dilemma.py")),
    "options": {"turns": [1, 2]},
    "rounds": 2,
    "anchor": {"kind": 1000},
    "bots": [
        {"name": name, "path": str(BOTS / "chooser.py"), "args": [turns]}
        for name, turns in {"kind": 0, "mixed": 1, "taker": 2}.items()
    ],
}


@pytest.fixture(scope="module")
def dilemma(tmp_path_factory):
    return play_cup(tmp_path_factory.mktemp("dilemma"), **SETTINGS)


def report(folder, format="json", bot=None, **flags):
    with open_results(folder) as results:
        text = render_results(results, bot, format, **flags)
    return json.loads(text) if format == "json" else text


def test_the_file_overrides_the_games_ranking_and_nothing_is_played_again(dilemma, tmp_path):
    before = json.loads((dilemma / "leaderboard.json").read_text())
    assert (before["rank_by"], before["order"], before["anchor"]) == ("score", "mean score", {"kind": 1000})
    assert {row["bot"]: row["score"] for row in before["standings"]} == {"taker": 14, "mixed": 8, "kind": 5}
    shutil.copytree(dilemma, tmp_path / "out")
    after = json.loads((play_cup(tmp_path, **SETTINGS, rank_by="points") / "leaderboard.json").read_text())
    assert after == report(dilemma, rank_by="points") != before
    with open_results(tmp_path / "out") as results:
        assert results.last == 12


def test_standings_are_split_by_an_option(dilemma):
    groups = report(dilemma, by="Turns", rank_by="points")["groups"]
    assert [(group["values"], group["games"]) for group in groups] == [([1], 6), ([2], 6)]
    assert [{row["bot"]: row["points"] for row in group["standings"]}["mixed"] for group in groups] == [3, 1]
    rows = csv.DictReader(report(dilemma, "csv", "mixed", by="turns").splitlines())
    assert [(row["bot"], row["option_turns"], row["score"]) for row in rows] == [
        ("mixed", "1", "6.0"),
        ("mixed", "2", "10.0"),
    ]
    assert "turns 2: 6 games" in report(dilemma, "table", by="turns")
    with pytest.raises(SettingError, match=r'dilemma has no option "map"\. It has turns'):
        report(dilemma, by="map")


def test_a_bots_report_says_where_it_did_worst(dilemma):
    assert "It did worst with turns 2: 25% of the points, against 75% elsewhere." in report(dilemma, "table", "mixed")
    assert report(dilemma, bot="mixed")["by_option"]["turns"][0] == {"label": "1", "wins": 2, "draws": 2, "losses": 0}


def test_a_weakness_is_claimed_only_from_enough_games(dilemma):
    with open_results(dilemma) as results:
        summary = ResultSummary([result._replace(moves_hash=None) for result in results.results()] * 10)
        assert records_by_option(results, summary)["mixed"][0].note.startswith("It is weak with turns 2")
        assert "luck" in records_by_option(results, ResultSummary(list(results.results()) * 10))["mixed"][0].note


@given(st.lists(st.integers(0, 30)) | st.lists(st.sampled_from("abcdefghijkl")))
def test_every_round_is_in_one_of_a_few_groups(values):
    groups = group_rounds(dict(enumerate(values)), 8)
    assert sorted(round for group in groups for round in group.rounds) == list(range(len(values)))
    assert all(values[round] in group.values for group in groups for round in group.rounds)
    assert len(groups) <= 8


def test_many_numbers_are_put_in_ranges():
    labels = [group.label for group in group_rounds(dict(enumerate(range(100, 0, -1))), 100)]
    assert labels == ["1 to 20", "21 to 40", "41 to 60", "61 to 80", "81 to 100"]


def test_arenas_own_csv_gives_the_tournaments_standings(dilemma, arena):
    rated = read_board(arena("games", str(dilemma), "--format", "csv").stdout)
    expected = [(row["bot"], row["mu"], row["score"]) for row in report(dilemma, rank_by="rating")["standings"]]
    assert [(each.bot, each.mu, each.score) for each in rated.standings] == expected


@pytest.mark.parametrize("rank_by", ["score", "head-to-head"])
def test_the_page_shows_what_the_json_says(dilemma, tmp_path, visit, rank_by):
    (tmp_path / "index.html").write_text(report(dilemma, "html", rank_by=rank_by), encoding="utf-8")
    page, document = visit(tmp_path), report(dilemma, rank_by=rank_by)
    rows, key = document["standings"], "score" if rank_by == "score" else None
    expect(page.locator("td.bot")).to_have_text([row["bot"] for row in rows])
    expect(page.locator("td.rank")).to_have_text([f"{row['rank']}?" for row in rows])
    expect(page.locator(".findings li")).to_have_text(document["findings"])
    shown = [float(text) for text in page.locator("td.rating").all_inner_texts()]
    assert shown == pytest.approx([row[key] for row in rows if key], abs=0.051)
    page.locator("td.bot a", has_text="mixed").click()
    expect(page.locator("section", has_text="By turns").locator("td:last-child")).to_have_text(["75%", "25%"])
