"""A class goes from a real league through a final and a championship to its grades and feedback."""

import csv
import io
import json
import zipfile

import pytest
from playwright.sync_api import expect

from arena import api
from tests.web.conftest import serve  # noqa: F401
from tests.web.leagues import ADMIN

BOT = """import sys
from arena.bot import run
def choose(view):
    print("hush-{0}", file=sys.stderr)
    return {1}
run(choose)
"""
SEED = 918273645546372819918273
NAMES = {"ada": "=Ada", "bob": "../Bob", "cat": "CON", "dan": "Zoé", "eve": "Zoe", "fay": "Fay", "gus": "Gus"}


def rows_of(folder):
    data = (folder / "grades.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfbot,status,rank,")
    return {row["bot"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""))}


@pytest.fixture(scope="module")
def contest(serve, tmp_path_factory):  # noqa: F811
    """Its folder, and what the league showed to the organiser and to anybody."""
    folder = tmp_path_factory.mktemp("class")
    people = "".join(f"{name},{id}@private.test,=1+1\n" for id, name in NAMES.items())
    (folder / "class.csv").write_text(f"Nickname,Email,Status\n{people}")
    (folder / "cheat.py").write_text(BOT.format("cheat", "view.legal[0]"))
    (folder / "wild.py").write_text(BOT.format("wild", "'hush-wild-move'"))
    settings = {"bots": ["wild.py", "cheat.py"], "disqualified": "cheat", "rounds": 1, "limits": {"move": "20s"}}
    with serve(folder, game="remainder", roster="class.csv", seed=SEED, options={"target": 12}, **settings) as server:
        tokens = dict(zip(NAMES, (one["token"] for one in server.get("roster", token=ADMIN)["entrants"]), strict=True))
        first = BOT.format("twins", "view.legal[0]")
        sources = {"ada": first, "bob": first.replace("\n", "\r\n"), "cat": BOT.format("cat", "view.legal[-1]")}
        for id, source in (sources | {"dan": "def hush_dan(:", "fay": BOT.format("fay", "view.legal[0]")}).items():
            server.submit(NAMES[id], source.encode(), token=tokens[id], filename=f"{id}.py")
        server.ask("PATCH", "bots", token=ADMIN, body={"withdrawn": True}, name="Fay")
        server.ask("PUT", "submissions", token=ADMIN, body={"open": False})
        server.wait_for_field("=Ada", "../Bob", "CON", "wild")
        own = [server.get("entrant", token=tokens["ada"]), server.get("bots", token=tokens["ada"], name="=Ada")]
        shown = {
            "organiser": server.get("bots", token=ADMIN),
            "others": [*own, server.get("overview.json"), server.get("leaderboard.json")],
            "kit": server.get("kit.zip"),
        }
    (league,) = folder.glob("*.yaml")
    (folder / "final.yaml").write_text(
        f"game: remainder\nrounds: 1\nlimits: {{move: 20s}}\nbots: {{from: {league.name}, top: 3}}"
    )
    (folder / "cup.yaml").write_text(f"tournaments: [{league.name}, final.yaml]")
    api.tournament(folder / "final.yaml")
    return league, shown


def test_everyone_has_a_row_with_the_rosters_columns(contest, export, tmp_path):
    assert '"../Bob" and "=Ada" have identical files' in export(contest[0], tmp_path / "marks")
    rows = rows_of(tmp_path / "marks")
    ranked = dict.fromkeys(["'=Ada", "../Bob", "CON", "wild"], "ranked")
    others = {"Zoé": "excluded", "Zoe": "absent", "Gus": "absent", "Fay": "withdrawn", "cheat": "disqualified"}
    assert {bot: row["status"] for bot, row in rows.items()} == ranked | others
    assert [rows["wild"][key] for key in ("rank", "games", "wins", "losses")] == ["4", "6", "0", "6"]
    assert [rows["Gus"][key] for key in ("rank", "Email", "roster_Status")] == ["", "gus@private.test", "'=1+1"]
    assert rows["'=Ada"]["identical_to"] == "../Bob"
    assert {row["folder"] for row in rows.values()} == {path.name for path in (tmp_path / "marks/entrants").iterdir()}


def test_a_folder_holds_its_entrants_own_words_and_nobody_elses(contest, export, tmp_path, open_page):
    export(contest[0], tmp_path / "marks")
    own = {"'=Ada": "hush-twins", "../Bob": "hush-twins", "CON": "hush-cat", "Zoé": "hush_dan", "wild": "hush-wild"}
    for bot, row in rows_of(tmp_path / "marks").items():
        text = "".join(path.read_text() for path in (tmp_path / "marks/entrants" / row["folder"]).iterdir())
        assert own.get(bot, "") in text
        text = text.replace(own.get(bot, "\0"), "")
        assert not any(word in text for word in ("hush", "private.test", str(SEED), "have identical files")), bot
    page = open_page((tmp_path / "marks/entrants/wild/index.html").as_uri())
    expect(page.locator("h2.title")).to_have_text("wild")
    expect(page.locator("a.watch")).to_have_count(6)
    page.locator("a.watch").first.click()
    expect(page.locator("h2.title")).to_contain_text("wins")


def test_only_the_organiser_is_told_of_identical_entries(contest):
    league, shown = contest
    assert {bot["bot"] for bot in shown["organiser"] if bot["identical"]} == {"=Ada", "../Bob"}
    assert "have identical files" not in json.dumps(shown["others"])
    assert "have identical files" in next(league.parent.rglob("arena.log")).read_text()
    assert not any("have identical files" in page.read_text() for page in league.parent.rglob("index.html"))


def test_the_league_hands_out_its_kit(contest):
    with zipfile.ZipFile(io.BytesIO(contest[1]["kit"])) as kit:
        assert "target: '12'" in kit.read("kit/practice.yaml").decode()
        assert not any(b"hush" in kit.read(name) or str(SEED).encode() in kit.read(name) for name in kit.namelist())


def test_a_final_and_a_championship_cover_the_whole_roster(contest, export, tmp_path):
    folder = contest[0].parent
    export(folder / "final.yaml", tmp_path / "final")
    rows = rows_of(tmp_path / "final")
    assert [rows[bot]["status"] for bot in ("CON", "wild", "Gus")] == ["ranked", "not qualified", "absent"]
    assert (rows["CON"]["Email"], rows["CON"]["games"], rows["wild"]["rank"]) == ("cat@private.test", "4", "")
    assert len(list((tmp_path / "final/entrants" / rows["CON"]["folder"]).glob("*/debug-output.txt"))) == 2
    assert "give its file" in export(folder / "reports" / "final", tmp_path / "by folder")

    export(folder / "cup.yaml", tmp_path / "cup")
    rows = rows_of(tmp_path / "cup")
    assert [rows["wild"][key] for key in ("rank", "points", "status_final")] == ["4", "12.5", "absent"]
    assert (rows["CON"]["games"], rows["Gus"]["Email"]) == ("10", "gus@private.test")


def test_nothing_of_the_users_is_lost_and_nothing_private_is_published(contest, export, tmp_path):
    final = contest[0].with_name("final.yaml")
    assert "for publishing" in export(final, final.parent / "reports/final/marks", code=2)
    (tmp_path / "index.html").write_text("mine")
    assert "has files in it" in export(final, tmp_path, code=2)
    (tmp_path / "marks").mkdir()
    assert "looks like a folder that is published" in export(final, tmp_path / "marks")
    (tmp_path / "marks/entrants/notes.txt").write_text("mine")
    export(final, tmp_path / "marks")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["index.html", "marks", "marks.old-1"]
    assert [path.parts[-3] for path in tmp_path.rglob("notes.txt")] == ["marks.old-1"]
