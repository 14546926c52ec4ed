"""Bots that must not lose, with a new process for each game and with a kept one."""

import shutil

import pytest

from arena.entries.entry import Entry
from arena.referee.limits import MB
from tests.hosting.hosted import PLAIN, forfeits, honest


@pytest.mark.parametrize(
    "name",
    ["windows", "pieces", "debug_lines", "noisy", "binary", "never_flushes", "exits_at_end", "library", "numeric"],
)
def test_an_honest_bot_plays_game_after_game(hosted, start, name):
    if "python" in start and name in ("never_flushes", "library", "numeric"):
        # These need the environment or installed packages. Less memory makes stacks smaller, so more threads fit.
        start = {"python": "-B", "memory": 128 * MB}
    games = hosted(**start)
    for _ in range(1 if "python" in start else 2):
        record = games.play(honest(name))
        assert forfeits(record) == [None, None], record.players[0]
        assert [move.move for move in record.moves] == ["2", "3", "4", "5", "6", "7"]


def test_words_after_a_move_are_its_comment(hosted):
    assert hosted().play(honest("windows")).moves[0].comment == "a comment"


def test_lines_that_only_look_like_answers_are_debug_output(hosted):
    assert (
        hosted().play(honest("debug_lines")).players[0].debug_output.startswith("moves left: 4\nalready moved\nready\n")
    )


def test_any_bytes_are_kept_as_harmless_text(hosted):
    debug_output = hosted().play(honest("binary")).players[0].debug_output
    assert "\ufffd\ufffd\\x1b[2J\n" in debug_output
    assert "\\x1b]0;title\\x07" in debug_output


def test_only_the_start_and_end_of_long_debug_output_are_kept(hosted):
    debug_output = hosted().play(honest("noisy")).players[0].debug_output
    assert "KB left out]" in debug_output
    assert len(debug_output) < 5000


def test_a_bot_may_exit_straight_after_its_last_move(hosted, start):
    games = hosted(**start, options={"target": 5, "divisors": [1, 9]})
    for _ in range(3):
        record = games.play(honest("exits_after_last_move"))
        assert forfeits(record) == [None, None]
        assert [seat.score for seat in record.players] == [5, 0]


def test_starting_has_its_own_allowance(hosted, reuse):
    games = hosted(reuse=reuse, move=0.1, game_budget=0.2)
    assert forfeits(games.play(honest("slow_start", 0.3))) == [None, None]
    assert games.players[0].startup_ms > 200


@pytest.mark.parametrize("name", ["random.py", "json.py", "numpy.py", "-rf é 机器人/- a b.PY"])
def test_a_bot_may_have_any_name_and_no_run_bit(hosted, tmp_path, name):
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_text("import json, random\nrandom.choice(json.loads('[1]'))\n" + PLAIN.read_text())
    (path.parent / "heapq.py").write_text("raise SystemExit('a neighbour was imported')")
    assert forfeits(hosted().play(Entry("bot", path))) == [None, None]


def test_a_folder_imports_its_siblings_and_opens_its_data(hosted, tmp_path, reuse):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "book.txt").write_text("opening")
    (tmp_path / "strategy.py").write_text("BOOK = open('data/book.txt').read()")
    (tmp_path / "unused.py").write_text("this does not compile")
    (tmp_path / "random.py").write_text("raise SystemExit('the random player was imported')")
    (tmp_path / "Main.py").write_text(
        "import random, strategy\nprint(strategy.BOOK, random.choice([1]))\n" + PLAIN.read_text()
    )
    assert hosted(reuse=reuse).play(Entry("bot", tmp_path)).players[0].debug_output == "opening 1\n"


def test_a_bot_that_is_deleted_plays_on_from_its_snapshot(hosted, tmp_path):
    entry = Entry("bot", tmp_path / "bot.py")
    shutil.copy(PLAIN, entry.path)
    games = hosted()
    games.admit(entry)
    entry.path.unlink()
    assert forfeits(games.play(entry)) == [None, None]
