"""A league takes the projects and the languages that a tournament does."""

import shutil

import pytest

from arena.league import limits
from tests.entries.projects import LUA, PY, PY_PAIR, PYTHON_PROJECTS, bot, inside, tarred, write, zipped
from tests.tournament.cups import Cup
from tests.web.leagues import NO_PAUSES, QUICK


@pytest.mark.parametrize("filename", ["py-own-name.zip", "py-venv.zip", "py-github.tar.gz", "py-macos.zip"])
def test_an_archive_is_accepted_as_it_was_made(league, filename):
    assert league.submit(filename, PYTHON_PROJECTS[filename], filename=filename)["accepted"]


@pytest.mark.parametrize("beside", [{}, {"main.py": ""}])
def test_the_limits_count_what_is_nested(league, beside):
    half = bytes(limits.MAX_UNPACKED_BYTES // 2 + 1)
    upload = zipped({"data": half, "bot.tgz": tarred(PY_PAIR | {"more": half})} | beside)
    assert "larger than 32 MB" in league.submit("nested", upload, 413, filename="bot.zip")["detail"]


def test_no_executable_plays_from_an_archive_in_an_archive(league):
    receipt = league.submit("deep", zipped({"a.tgz": tarred({"main": b"#!/bin/sh\n"})}), filename="bot.zip")
    assert (receipt["accepted"], "has no source file" in receipt["verdict"]) == (False, True)


def test_the_files_languages_and_limits_are_the_leagues(serve, tmp_path, need):
    need(shutil.which("lua5.4"), "lua5.4")
    languages = {".lua": {"run": ["lua5.4", "{main}"]}, ".rs": {"build": ["no-such-rustc"]}}
    keys = QUICK | {"languages": languages, "limits": {"move": "250ms"}, "seed": 7}
    bots = ["builtin:random", "builtin:greedy"]
    with serve(tmp_path, patch=NO_PAUSES, name="league", bots=bots, **keys) as league:
        assert league.submit("moon", LUA.encode(), filename="bot.lua")["verdict"].startswith("Passed: moon (Lua)")
        assert league.wait_for_rating("moon")["forfeits"] == 0
        assert b"go 250\n" in league.get("starter.py")
        assert {".py", ".rs"} & league.get("league.json")["starters"].keys() == {".py"}

    # An archive of the same name, which a glob then matches, gives way to the submitted bot.
    write(tmp_path, inside("entries", {"moon.tgz": tarred(PY_PAIR), "sun.py": bot(PY)}))
    cup = Cup(tmp_path, bots=[*bots, "entries/*"], output=str(league.output), **keys)
    cup.output = league.output
    cup.run()
    assert {"moon", "sun"} < {one.name for one in cup.metadata.bots}
    assert [one.bot for one in cup.metadata.excluded] == ["moon (in cup.yaml)"]
