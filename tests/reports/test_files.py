import csv
import json
import os
import shutil

import pytest

from arena.errors import MachineError
from arena.reports.files import write_reports
from arena.store.reader import open_results
from tests.reports.cups import BOTS, ODD_NAMES, SEED, data_of, page_of

PUBLISHED = ["leaderboard.md", "leaderboard.csv", "leaderboard.json", "index.html"]
FIXED_KEYS = {"rank", "bot", "mu", "sigma", "games", "wins", "draws", "losses", "forfeits", "margin"}


def text_of(folder, name):
    return (folder / name).read_text(encoding="utf-8")


def test_the_json_has_the_fixed_keys(cup):
    document = json.loads(text_of(cup, "leaderboard.json"))
    expected = {"schema": 1, "name": "<i>Cup</i>", "game": "remainder", "complete": True, "games": 56}
    assert document.items() >= expected.items()
    assert document["excluded"] == [{"bot": "broken", "reason": "has a syntax error"}]
    standings = document["standings"]
    assert all(standing.keys() >= FIXED_KEYS for standing in standings)
    assert {standing["bot"] for standing in standings} == {*ODD_NAMES, "heckler", "cheat"}
    assert standings[-1].items() >= {"bot": "cheat", "rank": 8, "losses": 14, "forfeits": 14, "margin": None}.items()
    assert document["head_to_head"]["007"]["cheat"] == [2, 0, 0]


def test_the_csv_agrees_with_the_json_and_escapes_formulas(cup):
    rows = list(csv.DictReader(text_of(cup, "leaderboard.csv").splitlines()))
    standings = json.loads(text_of(cup, "leaderboard.json"))["standings"]
    assert [row["bot"] for row in rows] == [standing["bot"].replace("=1+1", "'=1+1") for standing in standings]
    assert [float(row["mu"]) for row in rows] == [standing["mu"] for standing in standings]


def test_the_markdown_has_every_part_and_no_markup_of_a_bot(cup):
    text = text_of(cup, "leaderboard.md")
    headings = [line.split(" (")[0] for line in text.splitlines() if line.startswith("## ")]
    assert headings == ["## Head to head", "## Forfeits by reason", "## Excluded", "## Findings"]
    assert "| a\\|b " in text
    assert "| 007 " in text
    assert "<" not in text


@pytest.mark.parametrize("name", PUBLISHED)
def test_nothing_private_is_published(cup, knockout, name):
    with open_results(cup) as results:
        assert "PRIVATE-DEBUG-OUTPUT" in "".join(seat.debug_output for seat in next(results.records("heckler")).players)
    for folder in (cup, knockout):
        with open_results(folder) as results:
            records = list(results.records())
        draws = {record.deal for record in records} | {seat.seed for record in records for seat in record.players}
        secrets = [
            "PRIVATE",
            str(SEED),
            str(folder.parent),
            str(BOTS.parents[2]),
            *(str(draw) for draw in draws if draw),
        ]
        text = text_of(folder, name)
        assert [secret for secret in secrets if secret in text] == []


def test_no_text_can_end_the_pages_scripts(cup):
    page = page_of(cup)
    assert page.count("<script") == page.count("</script") == 2
    assert "<!--" not in page
    assert data_of(page)["overview"]["name"] == "<i>Cup</i>"


@pytest.mark.parametrize("name", PUBLISHED)
def test_each_report_says_what_it_is_ordered_by(swiss, name):
    assert "mu - 3 sigma" in text_of(swiss, name)


@pytest.mark.parametrize("name", ["leaderboard.md", "leaderboard.json", "index.html"])
def test_the_reports_say_that_reuse_was_on(swiss, name):
    assert "reuse setting was on for every bot" in text_of(swiss, name)


def test_a_reader_of_the_old_report_is_not_disturbed_by_the_new(cup, tmp_path):
    folder = shutil.copytree(cup, tmp_path / "out")
    (folder / "index.html").write_text("the old report")
    with (folder / "index.html").open() as old:
        write_reports(folder)
        assert old.read() == "the old report"
    assert page_of(folder).startswith("<!doctype html>")
    assert [name for name in os.listdir(folder) if name.startswith(".")] == []


def test_a_report_that_cannot_be_written_is_named_and_leaves_no_draft(cup, tmp_path):
    folder = shutil.copytree(cup, tmp_path / "out")
    (folder / "leaderboard.md").unlink()
    (folder / "leaderboard.md").mkdir()
    with pytest.raises(MachineError, match=r"leaderboard\.md could not be written"):
        write_reports(folder)
    assert [name for name in os.listdir(folder) if name.startswith(".")] == []
