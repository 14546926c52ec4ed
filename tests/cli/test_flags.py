"""Flags and the tournament file's settings apply alike in every command."""

import json
import sqlite3
from contextlib import closing
from importlib import import_module

import pytest

from arena.hosting.cores import usable_cores
from tests.games.adapters.plugin.guide import AUCTION
from tests.tournament.cups import Cup

COUNTS_GAMES = """\
import sys
games = 0
for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        games += 1
        print("ready")
    elif word == "legal":
        legal = rest
    elif word == "go":
        print("move", legal[0] if games < 2 else "remembered")
"""


@pytest.mark.parametrize(
    ("bots", "told"), [("entrys/*", '"entrys/*" does not exist'), (None, 'the key "bots" is missing')]
)
def test_an_output_folder_that_exists_hides_no_mistake(arena, tmp_path, bots, told):
    cup = Cup(tmp_path, bots=bots)
    (tmp_path / "elsewhere").mkdir()
    without = arena("tournament", cup.path, code=2).stderr
    assert told in without
    assert arena("tournament", cup.path, "--output", "elsewhere", code=2).stderr == without


def test_play_checks_a_games_options_only_once_the_flags_apply(arena, tmp_path):
    picky = "    def check(self, settings, seats):\n        if settings['lots'] > 1: raise ValueError('too many')"
    (tmp_path / "auction.py").write_text(f"{AUCTION}\n{picky}")
    assert "too many" in arena("play", "./auction.py", "human", "human", code=2).stderr
    assert "wins" in arena("play", "./auction.py", "human", "human", "--option", "lots=1", input="1\n0\n").stdout


def test_workers_auto_is_a_number_that_overrides_the_files(arena, tmp_path):
    planned = arena("tournament", Cup(tmp_path, workers=77).path, "--workers", "auto", "--dry-run").stdout
    assert f"on {usable_cores()} worker" in planned
    for name in ("tournament", "serve", "compare"):
        command = import_module(f"arena.cli.{name}").command
        words = ["cup.yaml", *["new", "old"] * (name == "compare"), "--workers", "auto"]
        assert command.make_context(name, words).params["workers"] == 0


@pytest.mark.parametrize("reuse", [False, True])
def test_compare_keeps_processes_if_the_file_does(arena, tmp_path, reuse):
    (tmp_path / "counts.py").write_text(COUNTS_GAMES)
    words = ("compare", Cup(tmp_path, reuse=reuse).path, "counts.py", "builtin:greedy", "--max-games", 4)
    forfeits = json.loads(arena(*words, "--format", "json", code=1).stdout)["forfeits"]
    assert bool(forfeits["counts"]) == reuse


def test_in_compare_a_double_forfeit_is_a_loss_for_each_and_moves_no_elo(arena, tmp_path):
    (tmp_path / "wrong.py").write_text(COUNTS_GAMES.replace("games < 2", "False"))
    words = ("compare", "modulo", "wrong.py", "wrong.py", "--max-games", 6)
    answer = json.loads(arena(*words, "--format", "json", code=1).stdout)
    assert [answer[key] for key in ("wins", "draws", "losses", "elo")] == [0, 0, 6, 0]
    rows = [line.split()[1:] for line in arena(*words, code=1).stdout.splitlines() if line.startswith("wrong ")]
    assert rows[0] == ["6", "0", "0", "6", "6"]


def test_a_limit_that_a_later_release_stored_is_skipped(arena, tmp_path):
    cup = Cup(tmp_path)
    cup.run()
    with closing(sqlite3.connect(cup.output / "results.db")) as database, database:
        stored = json.loads(database.execute("SELECT value FROM facts WHERE key = 'info'").fetchone()[0])
        stored["limits"]["cores"] = 2
        stored["raised_limits"] = [["2030-01-01", "cores", 1, 2, 100]]
        database.execute("UPDATE facts SET value = ? WHERE key = 'info'", (json.dumps(stored),))
    assert json.loads(arena("report", cup.output, "--format", "json").stdout)["games"] == 6
    assert arena("replay", cup.output, cup.records()[0].id, "--input", 0).stdout.startswith("arena 1")


def test_a_file_and_a_game_allow_the_same_number_of_seats(arena, tmp_path):
    assert "from 2 to 100," in arena("tournament", Cup(tmp_path, players=101).path, code=2).stderr


@pytest.mark.parametrize("flag", ["--entrant", "--for"])
def test_a_released_spelling_still_works_and_the_help_shows_one(flag):
    command = import_module("arena.cli.extend").command
    context = command.make_context("extend", ["league.yaml", "none", flag, "ada"])
    assert context.params["who"] == "ada"
    assert (flag in command.get_help(context)) == (flag == "--entrant")
