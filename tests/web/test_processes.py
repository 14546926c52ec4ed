"""A league from its first start to its last, through kills and restarts."""

import json
import re
import shlex
import shutil
import signal

import pytest
from click.testing import CliRunner

from arena.cli import arena as command
from arena.errors import SettingError
from arena.folders import remove_tree
from arena.games.builtin.bots import BOTS
from arena.league.address import ListenAddress
from arena.league.config import load_league_config
from tests.waiting import wait_for
from tests.web.leagues import ADMIN, NO_PAUSES, PLAIN, QUICK

NO_TOKENS = {"ARENA_TOKEN": "", "ARENA_ADMIN_TOKEN": ""}


def run(*words, code=0):
    """Run a command in this process, which spares its start-up."""
    done = CliRunner().invoke(command, list(map(str, words)), catch_exceptions=False)
    assert done.exit_code == code, done.output
    return done


def read(*words):
    return run(*words).stdout


def wait_for_restarts(server, count):
    wait_for(lambda: server.errors.read_text().count("starts again") == count)
    server.get("league.json")


def test_a_league_outlives_a_kill_a_tournament_and_fresh(serve, tmp_path):
    (tmp_path / "tmp").mkdir()
    env = NO_TOKENS | {"TMPDIR": str(tmp_path / "tmp")}
    with serve(tmp_path, patch=NO_PAUSES, env=env, **QUICK) as server:
        assert server.get("overview.json")["status"] == "waiting for bots"
        token, admin = re.findall(r"token: +(\w{32})", server.banner)
        key = server.submit("ann", token=token)["key"]
        server.submit("bob", PLAIN.replace(b"[0]", b"[-1]"), token=token)
        board = server.wait_for_field("ann", "bob")
        games = server.get("games.json")["games"]
        refusal = run("tournament", server.file, code=2).stderr
        assert "--output" not in refusal
        advised = shlex.split(re.search(r"`arena (report .*?)`", refusal)[1])
        assert json.loads(read(*advised, "--format", "json")) == board
        assert "ann plays" in read("replay", server.file, games[0]["id"])
        server.join(game="remainder", against="bot", bot="ann").turn()
        server.submit("cat", token=token)
        server.stop(signal.SIGKILL)
    wait_for(lambda: not list((tmp_path / "tmp").iterdir()))

    run("tournament", server.file)
    played = [json.loads(line) for line in read("games", server.file, "--format", "jsonl").splitlines()]
    assert len(played) == 12
    assert {game["id"] for game in games} < {game["id"] for game in played}

    with serve(tmp_path, "--fresh", patch=NO_PAUSES, env=env) as server:
        assert server.wait_for_field("ann", "bob", "cat")["games"] == 12
        server.get(f"games/{games[0]['id']}.json", 404)
        assert server.get("bots/source", name="ann", key=key) == PLAIN
        assert len(server.get("bots", token=admin)) == 3
        server.join(game="twoormore", against="bot").turn()
        assert server.stop(signal.SIGINT) == 130
        assert "To continue, run it again without --fresh" in server.errors.read_text()
    assert not list((tmp_path / "tmp").iterdir())


def test_without_the_sandbox_people_play_but_nobody_submits_and_a_web_server_that_keeps_dying_ends_it(serve, tmp_path):
    with serve(tmp_path, sandbox="off", **QUICK) as server:
        assert "full sandbox" in server.submit("ann", status=403, token=ADMIN)["detail"]
        assert "takes no submissions" in server.errors.read_text()
        assert server.join(game="modulo", against="bot").finish()["result"]
        for restarts in range(4):
            wait_for_restarts(server, restarts)
            server.web_server().kill()
        assert server.process.wait(60) == 3
        assert "keeps failing: a process of the web server died" in server.errors.read_text()


def test_a_league_outlives_its_spawner_and_a_cleaner(serve, tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    env = {"TMPDIR": str(temporary)}
    with serve(tmp_path, "--fresh", patch=NO_PAUSES, env=env, bots=["builtin:random"], **QUICK) as server:
        server.submit("ann")
        server.wait_for_field("ann", "random")
        games = {game["id"] for game in server.get("games.json")["games"]}
        server.spawner().kill()
        wait_for_restarts(server, 1)
        assert server.submit("bob")["accepted"]
        server.wait_for_field("ann", "bob", "random")
        for workspace in temporary.iterdir():
            remove_tree(workspace)
        wait_for_restarts(server, 2)
        assert server.submit("cat")["accepted"]
        board = server.wait_for_field("ann", "bob", "cat", "random")
        assert [row["forfeits"] for row in board["standings"]] == [0] * 4
        assert games < {game["id"] for game in server.get("games.json", limit=100)["games"]}


def test_an_adaptive_league_gives_a_newcomer_its_allowance_and_a_stray_folder_of_bots_is_no_game(serve, tmp_path):
    bots = shutil.copytree(BOTS, tmp_path / "bots")
    (bots / "mybot").mkdir()
    (bots / "mybot" / "main.py").write_bytes(PLAIN)
    patch = f"{NO_PAUSES}import pathlib, arena.games.builtin.bots as bots; bots.BOTS = pathlib.Path({str(bots)!r})"
    keys = {"format": "adaptive", "games": 10, "top": 1, "reuse": True, "bots": ["builtin:random", "builtin:greedy"]}
    with serve(tmp_path, patch=patch, **{key: QUICK[key] for key in ("game", "options", "workers")}, **keys) as server:
        assert [game["name"] for game in server.get("league.json")["games"]] == ["remainder", "modulo", "twoormore"]
        server.submit("late")
        assert server.wait_for_rating("late")["games"] >= 40
        assert server.get("leaderboard.json")["games"] == 110


def test_what_cannot_be_served_is_refused_plainly(league, arena, tmp_path):
    (tmp_path / "cup.yaml").write_text("game: modulo\nformat: swiss\n")
    with pytest.raises(SettingError, match="round-robin or a gauntlet"):
        load_league_config(tmp_path / "cup.yaml", None, None)
    with pytest.raises(SettingError, match="Choose another --port"):
        ListenAddress("127.0.0.1", league.http.base_url.port, None)
    assert "another run is already using" in arena("serve", league.file, "--port", 0, code=2).stderr
