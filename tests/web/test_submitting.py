"""Entrants and the organiser, over HTTP."""

import os
import pty
import shlex
import stat
import subprocess
import sys
import zipfile
from contextlib import suppress

import pytest

from arena.league import limits
from arena.league.client import LeagueSubmission
from arena.league.keyring import save_secret
from tests.entries.projects import zipped
from tests.web.leagues import ADMIN, BOTS, PLAIN, RAISES, TOKEN

TALKER = PLAIN + b'        print("my secret plan \\x1b[2J", file=sys.stderr)\n'


def version(league, bot):
    overview = league.get("overview.json")
    return overview["bots"][[row["bot"] for row in overview["standings"]].index(bot)]["version"]


def test_a_new_version_needs_the_key_and_replaces_the_old_only_once_it_has_passed(league):
    first = league.submit("vera")
    assert first["verdict"].startswith("Passed: vera (Python)")
    assert league.wait_for_rating("vera")["games"] >= 8

    assert "is taken" in league.submit("vera", TALKER, 403)["detail"]
    assert "not its key" in league.submit("vera", TALKER, 403, key="0" * 32)["detail"]
    assert "too like" in league.submit("VERA", TALKER, 409)["detail"]
    failed = league.submit("vera", RAISES, key=first["key"])
    assert not failed["accepted"]
    assert "ValueError: my-secret-plan" in failed["verdict"]
    assert version(league, "vera") == first["version"]
    assert league.get("bots/source", key=first["key"], name="vera") == PLAIN

    second = league.submit("Vera", TALKER, key=first["key"])
    assert (second["bot"], second["accepted"], second["key"]) == ("vera", True, None)
    assert (first["replaced"], failed["replaced"], second["replaced"]) == (False, False, True)
    assert version(league, "vera") == second["version"] != first["version"]


def test_a_bot_that_fails_takes_no_name(league):
    assert league.submit("hasty", b"def (:")["key"] is None
    assert league.submit("hasty")["key"]


def test_source_and_debug_output_are_for_the_key_and_the_organiser_alone(league):
    name = "../a&b=<c> 机器人"
    key, other_key = league.submit(name, TALKER)["key"], league.submit("nosy")["key"]
    league.wait_for_rating(name)
    [game] = league.get("games.json", bot=[name, "nosy"], limit=1)["games"]
    for path, query in (("bots/source", {}), ("bots/chatter", {"game": game["id"]}), ("bots", {})):
        for wrong in ({}, {"key": other_key}, {"token": TOKEN}, {"key": TOKEN}):
            league.get(path, 403, name=name, **query, **wrong)
        assert league.get(path, name=name, key=key, **query) == league.get(path, name=name, token=ADMIN, **query)
    assert "my secret plan \\x1b[2J" in league.get("bots/chatter", name=name, game=game["id"], key=key)["chatter"]
    assert league.get("bots/chatter", name="nosy", game=game["id"], key=other_key)["chatter"] == ""
    [elsewhere] = league.get("games.json", bot=[name, "greedy"], limit=1)["games"]
    league.get("bots/chatter", 404, name="nosy", game=elsewhere["id"], key=other_key)

    public = ["", "leaderboard.json", "overview.json", "league.json", "games.json", f"games/{game['id']}.json"]
    assert not [path for path in public if "secret plan" in league.http.get(path).text]
    kept = [league.banner.encode(), *(path.read_bytes() for path in [league.errors, *league.output.glob("*.[dl]*")])]
    assert not [secret for secret in (TOKEN, ADMIN, key) if any(secret.encode() in data for data in kept)]


def test_the_organiser_withdraws_brings_back_reissues_and_closes(league):
    key = league.submit("olga")["key"]
    for method, path, body in (("POST", "bots/key", None), ("PUT", "submissions", {"open": False})):
        league.ask(method, path, 401, TOKEN, key, body, name="olga")
    league.get("bots", 401, token=TOKEN)
    league.ask("PATCH", "bots", 403, TOKEN, key, {"withdrawn": True}, name="greedy")

    new_key = league.ask("POST", "bots/key", token=ADMIN, name="olga")["key"]
    league.ask("PATCH", "bots", 403, key=key, body={"withdrawn": True}, name="olga")
    assert league.ask("PATCH", "bots", key=new_key, body={"withdrawn": True}, name="olga")["state"] == "withdrawn"
    league.ask("PATCH", "bots", token=ADMIN, body={"withdrawn": True}, name="greedy")
    assert {"olga", "greedy"}.isdisjoint(row["bot"] for row in league.get("leaderboard.json")["standings"])
    league.submit("olga", status=403)
    league.ask("PATCH", "bots", 401, key=new_key, body={"withdrawn": False}, name="olga")
    for name in ("olga", "greedy"):
        assert league.ask("PATCH", "bots", token=ADMIN, body={"withdrawn": False}, name=name)["state"] == "playing"
        assert league.wait_for_rating(name)["games"]

    league.ask("PUT", "submissions", token=ADMIN, body={"open": False})
    try:
        assert league.submit("olga", status=403, key=new_key)["detail"] == league.get("league.json")["closed"]
        refusal = league.ask("PATCH", "bots", 403, key=new_key, body={"withdrawn": True}, name="olga")
        assert "Only the organiser can withdraw" in refusal["detail"]
        assert league.submit("olga", TALKER, token=ADMIN)["accepted"]
    finally:
        league.ask("PUT", "submissions", token=ADMIN, body={"open": True})


def test_a_zip_plays_as_a_folder_and_its_links_are_left_out(league, tmp_path):
    (tmp_path / "private").write_text("x")
    link = zipfile.ZipInfo("bot/link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    main = b"import os\nassert open('data.txt').read() == 'hi' and not os.path.lexists('link')\n" + PLAIN
    upload = zipped({"bot/main.py": main, "bot/data.txt": "hi", link: str(tmp_path / "private")})
    assert league.submit("zippy", upload, filename="C:\\work\\bot.zip")["accepted"]


REFUSED = {
    "no token": ({"token": None}, 401, "needs the league's token"),
    "a wrong token and a large file": (
        {"token": "x", "source": bytes(limits.MAX_UPLOAD_BYTES)},
        401,
        "not this league's",
    ),
    "too large": ({"source": bytes(2 * limits.MAX_UPLOAD_BYTES)}, 413, "at most 8 MB"),
    "an executable": ({"source": b"\x7fELF", "filename": "bot"}, 422, "no executable"),
    "a hidden file": ({"filename": ".bot.py"}, 422, "not a source file"),
    "a long file name": ({"filename": "b" * 300 + ".py"}, 422, "at most 100 bytes"),
    "an empty file": ({"source": b""}, 422, "empty"),
    "a long name": ({"name": "n" * 41}, 422, "1 to 40"),
    "an escape in a name": ({"name": "a\x1b[2J"}, 422, "visible"),
    "an unseen letter in a name": ({"name": "greedy\u200b"}, 422, "visible"),
    "a builtin's name": ({"name": "builtin:expert"}, 422, "builtin:"),
    "the file's bot": ({"name": "greedy", "token": ADMIN}, 409, "tournament file"),
    "no zip": ({"filename": "bot.zip"}, 422, "damaged"),
    "a path that climbs": ({"files": {"main.py": PLAIN, "a/../../out.py": ""}}, 422, "leads out"),
    "an absolute path": ({"files": {"main.py": PLAIN, "\\out.py": ""}}, 422, "leads out"),
    "too many files": ({"files": dict.fromkeys(map(str, range(limits.MAX_FILES + 1)), "")}, 413, "than 1,000 files"),
    "too much unpacked": ({"files": {"main.py": bytes(limits.MAX_UNPACKED_BYTES + 1)}}, 413, "than 32 MB"),
    "bzip2": ({"source": zipped({"main.py": PLAIN}, zipfile.ZIP_BZIP2), "filename": "b.zip"}, 422, "Deflate"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_submission_is_refused_with_the_reason(league, case):
    sent, status, words = REFUSED[case]
    if "files" in sent:
        sent = {"source": zipped(sent["files"]), "filename": "bot.zip"}
    assert words in league.submit(**{"name": case, "status": status} | sent)["detail"]


def test_a_zip_of_an_executable_is_no_bot(league):
    receipt = league.submit("native", zipped({"main": b"#!/bin/sh\n"}), filename="bot.zip")
    assert (receipt["accepted"], "has no source file" in receipt["verdict"]) == (False, True)


def test_the_command_submits_a_folder_and_remembers_its_key(league, arena, tmp_path):
    (tmp_path / "carl" / ".git").mkdir(parents=True)
    (tmp_path / "carl" / ".git" / "config").write_text("private")
    (tmp_path / "carl" / "main.py").write_bytes(PLAIN)
    # A package of this name that cannot be imported stands for an install without the extra.
    (tmp_path / "fastapi.py").write_text("raise ImportError('no fastapi')")
    home = {"XDG_CONFIG_HOME": str(tmp_path / "home"), "no_proxy": "*", "ARENA_TOKEN": "", "PYTHONPATH": str(tmp_path)}
    assert "pip install '.[serve]'" in arena("serve", league.file, code=2, env=home).stderr

    said = arena("submit", "carl", league.url, "--token", TOKEN, env=home).stdout
    assert said.startswith("Passed: carl")
    assert f"\n\ncarl is in the league: {league.url}#/bot/carl\n" in said
    key = said.partition("Its key is ")[2].split()[0]
    assert stat.S_IMODE((tmp_path / "home" / "arena" / "keys.json").stat().st_mode) == 0o600
    assert b".git" not in league.get("bots/source", name="carl", key=key)

    again = ["submit", BOTS / "faulty" / "raises.py", league.url.rstrip("/"), "--name", "carl"]
    assert "my-secret-plan" in arena(*again, code=1, env=home | {"ARENA_TOKEN": TOKEN}).stdout
    elsewhere = home | {"XDG_CONFIG_HOME": str(tmp_path / "elsewhere"), "ARENA_TOKEN": TOKEN}
    assert "is taken" in arena(*again, code=2, env=elsewhere).stderr
    arena(*again, "--key", key, code=1, env=elsewhere)


def at_a_terminal(shell, line, folder, typed=b""):
    """All that a shell shows for one line, at a terminal of its own."""
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed)
    take_terminal = "import os, sys; os.login_tty(0); os.execvp(sys.argv[1], sys.argv[1:])"
    subprocess.run([sys.executable, "-c", take_terminal, *shell, line], cwd=folder, stdin=terminal, timeout=120)
    os.close(terminal)
    shown = b""
    with suppress(OSError), open(keyboard, "rb", buffering=0) as screen:
        while more := screen.read(4096):
            shown += more
    return shown.decode()


def test_the_command_asks_a_person_for_a_name_but_never_a_script_and_knows_ones_own(league, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    key, bot = league.submit("dora")["key"], tmp_path / "bot (1).py"
    bot.write_bytes(TALKER)
    # A new key takes the place of a stale one, however the name was spelt.
    save_secret(league.url, "Dora", "0" * 32)
    LeagueSubmission(str(bot), league.url, "DORA", TOKEN, key, str).send(print)
    line = shlex.join([sys.executable, "-m", "arena", "submit", bot.name, league.url, "--token"])
    person = at_a_terminal(["bash", "--norc", "-ic"], f"{line} {TOKEN}; true", tmp_path, b"Dora\n")
    assert "A name for your bot" in person
    assert f"dora is in the league: {league.url}#/bot/dora\r\nIt has replaced the earlier version." in person

    script = f"XDG_CONFIG_HOME=$PWD/one {line} wrong; XDG_CONFIG_HOME=$PWD/two exec {line} wrong"
    assert at_a_terminal(["bash", "-c"], script, tmp_path, b"asked\nasked\n").count("Sending bot (1) to") == 2
