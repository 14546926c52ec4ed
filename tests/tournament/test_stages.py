"""`from`: a tournament whose bots are those that finished an earlier one."""

import json
import shutil
import sqlite3
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from arena import api
from arena.cli.tournament import command
from arena.config.load import load_config
from arena.entries.entry import Entry
from arena.entries.snapshot import pack
from arena.errors import SettingError
from arena.league.config import load_league_config
from arena.runners.run import open_run
from arena.store.reader import open_results
from arena.store.submissions import Submission, Submissions
from arena.store.writer import Store
from arena.tournament.coordinator import Coordinator
from arena.tournament.plan import dry_run
from arena.tournament.qualifiers import with_qualifiers
from tests.tournament.cups import BOTS

KEYS = {"game": "remainder", "rounds": 1, "seed": 7, "workers": 1}
BOT = (BOTS / "dice.py").read_text()


def write(folder, name, **keys):
    (folder / f"{name}.yaml").write_text(json.dumps(KEYS | keys))
    return folder / f"{name}.yaml"


def change(file, **keys):
    file.write_text(json.dumps(json.loads(file.read_text()) | keys))


def final(folder, *others, top=None, **keys):
    return write(folder, "final", bots=[{"from": "league.yaml"} | ({"top": top} if top else {}), *others], **keys)


def play(file, **flags):
    with Coordinator(load_config(file), **flags) as coordinator:
        coordinator.play()
    return coordinator.metadata


def plan(file, **flags):
    planned = dry_run(load_config(file), **flags)
    return {bot.name: bot.version for bot in planned.plan.metadata.bots}, "\n".join(planned.warnings)


def upload(folder, text):
    (folder / "sent.py").write_text(text)
    with open_run(load_config(folder / "league.yaml")) as run:
        run.add({"sent": Entry("sent", folder / "sent.py", uploaded=True)})
        packed = pack(run.snapshots["sent"])
    Submissions(folder / "reports/league").put(Submission("sent", "", "today", False, "sent.py", b"", packed))
    (folder / "sent.py").unlink()


def versions(folder, name="league"):
    with open_results(folder / "reports" / name) as results:
        return {bot.name: bot.version for bot in results.metadata.bots}


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("league")
    (folder / "own.py").write_text(BOT)
    own = {"path": "own.py", "args": ["x"], "params": {"depth": 2}, "env": {"KEY": "1"}, "limits": {"move": "9s"}}
    write(folder, "league", bots=[own, "builtin:greedy", "builtin:random"], limits={"move": "10s"})
    with Coordinator(load_config(folder / "league.yaml")):
        pass
    upload(folder, BOT + "\n# sent\n")
    play(folder / "league.yaml")
    return folder


@pytest.fixture
def folder(played, tmp_path):
    return shutil.copytree(played, tmp_path / "contest")


def test_a_final_plays_the_very_versions_and_keeps_them_when_the_league_moves_on(folder):
    before, entered = files(folder / "reports/league"), versions(folder)
    best = [row["bot"] for row in api.results(folder / "league.yaml").standings()]
    results = api.tournament(final(folder, format="knockout"))
    assert versions(folder, "final") == entered
    assert files(folder / "reports/league") == before
    assert f"From league, with their ranks: {best[0]} (1)" in str(results)
    with open_results(results.path) as stored:
        assert stored.drawn_waves()[0] == [(best[0], best[3]), (best[1], best[2])]

    upload(folder, BOT + "\n# newer\n")
    play(folder / "league.yaml")
    bots, warnings = plan(folder / "final.yaml")
    assert bots == entered
    assert "standings of league.yaml have changed" in warnings
    assert plan(folder / "final.yaml", fresh=True)[0] == versions(folder) != entered
    assert plan(write(folder, "replay", bots={"from": "final.yaml"}))[0] == entered
    assert api.match(folder / "final.yaml", "sent", "own").to_json()["players"][0]["forfeit"] is None


def test_the_log_of_a_killed_league_is_read_and_left_as_it_is(folder):
    store = folder / "reports/league/results.db"
    script = (
        "import os, sqlite3, sys; d = sqlite3.connect(sys.argv[1]); d.execute('PRAGMA user_version = 2'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, store], check=True)
    change(folder / "league.yaml", closes="2020-01-01 12:00 UTC")
    before = files(store.parent)
    assert before["results.db-wal"]
    result = CliRunner().invoke(command, [str(final(folder)), "--dry-run"])
    assert "4 bots" in result.output
    assert files(store.parent) == before


def test_a_league_that_is_open_for_writing_is_read(folder):
    entered, writer = versions(folder), sqlite3.connect(folder / "reports/league/results.db")
    writer.execute("BEGIN IMMEDIATE")
    assert plan(final(folder))[0] == entered
    writer.close()


def test_top_cuts_the_standings_and_may_be_larger_than_the_field(folder):
    ranks = {row["bot"]: row["rank"] for row in api.results(folder / "league.yaml").standings()}
    assert plan(final(folder, top=2))[0].keys() == {bot for bot in ranks if ranks[bot] <= 2}
    bots, warnings = plan(final(folder, "builtin:greedy", "builtin:expert", top=9))
    assert bots.keys() == {*ranks, "expert"}
    assert "ranks only 4 bots" in warnings


def test_all_that_tie_across_the_cut_enter(folder):
    play(final(folder, format="knockout"))
    bots, warnings = plan(write(folder, "next", bots=[{"from": "final.yaml", "top": 3}]))
    assert len(bots) == 4
    assert "tie for rank 3 in final.yaml: all of them enter" in warnings


@pytest.mark.parametrize(("edit", "words"), [("write", "has changed since"), ("unlink", "files are gone")])
def test_a_changed_bot_is_refused_unless_it_is_disqualified(folder, edit, words):
    (folder / "own.py").write_text(BOT + "#") if edit == "write" else (folder / "own.py").unlink()
    with pytest.raises(SettingError, match=f'"own" qualified in league.yaml, but it .*{words}'):
        plan(final(folder))
    assert plan(final(folder, disqualified="own"))[0].keys() == {"sent", "greedy", "random"}


def test_an_unfinished_source_is_refused(folder):
    file = final(folder)
    change(folder / "league.yaml", closes="2999-01-01 12:00 UTC")
    with pytest.raises(SettingError, match="unfinished: it takes submissions until 2999"):
        api.tournament(file)
    change(folder / "league.yaml", disqualified="own")
    with pytest.raises(SettingError, match='disqualifies "own", whose games still count'):
        plan(file)
    with open_results(folder / "reports/league") as results:
        metadata = results.metadata
    store = Store(folder / "reports/league/results.db")
    store.write_metadata(replace(metadata, complete=False, planned=24))
    store.close()
    with pytest.raises(SettingError, match="unfinished: 12 of 24 games are played"):
        plan(file)
    shutil.rmtree(folder / "reports")
    with pytest.raises(SettingError, match="has no results in"):
        plan(file)
    with pytest.raises(SettingError, match="has no results in"):
        api.match(file, "own", "sent")


def test_a_league_knows_the_bots_that_it_takes_from_another(folder):
    assert {entry.name for entry in load_league_config(final(folder), None, None).entries} == versions(folder).keys()


def test_uploads_and_grants_stay_under_the_sandbox_settings(folder):
    change(folder / "league.yaml", sandbox="required")
    assert with_qualifiers(load_config(final(folder))).sandbox == "required"
    assert "submitted to the league can do all that you can" in plan(final(folder, sandbox="off"))[1]
    with pytest.raises(SettingError, match="exposes the results"):
        plan(final(folder, {"path": "builtin:expert", "read": "reports/league"}))
    with pytest.raises(SettingError, match='two bots are named "sent"'):
        plan(final(folder, {"path": "builtin:expert", "name": "sent"}))


@pytest.mark.parametrize(
    ("item", "words"),
    [
        ({"from": "b.yaml"}, "each other or themselves: a.yaml -> b.yaml -> a.yaml"),
        ({"from": "a.yaml"}, "a.yaml -> a.yaml"),
        ({"from": "c.yaml", "top": 0}, "top must be a whole number"),
        ({"from": "c.yaml", "args": "x"}, 'unknown key "args"'),
        ({"from": "d.yaml"}, "does not exist"),
        ({"from": "."}, "is not a tournament file"),
        ({"from": ["c.yaml"]}, "must be one tournament file"),
        ({"from": "same.yaml"}, "same output folder as this file"),
    ],
)
def test_a_wrong_source_is_refused(tmp_path, item, words):
    write(tmp_path, "b", bots=[{"from": "a.yaml"}])
    write(tmp_path, "c")
    write(tmp_path, "same", output="reports/a")
    with pytest.raises(SettingError, match=words):
        load_config(write(tmp_path, "a", bots=[item]))


def test_a_chain_of_too_many_stages_is_refused_with_that_cause(tmp_path):
    write(tmp_path, "1", bots=["builtin:random"])
    write(tmp_path, "2", bots=[{"from": "1.yaml"}])
    for stage in range(3, 18):
        write(tmp_path, stage, bots=[{"from": f"{stage - 1}.yaml"}, {"from": f"{stage - 2}.yaml"}])
    load_config(tmp_path / "16.yaml")
    with pytest.raises(SettingError, match="leads through more than 16 files"):
        load_config(tmp_path / "17.yaml")
