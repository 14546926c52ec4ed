"""The commands that play a game warn if it reads files that are no part of its version."""

import pytest

from tests.games.folders.picks import FILES, picks

GAME = (
    FILES["engine/state.py"].replace("from engine import words", "").replace("words.VIEW", '"pick"')
    + """
from arena.games import Game

class One(Game):
    name = "one"

    def start(self, options, seats, chance):
        return Pick(seats, open("maps/low.txt").read().split(), 0)
"""
)


@pytest.mark.parametrize(
    ("words", "code"), [("match builtin:random", 0), ("check", 0), ("compare builtin:random --max-games 2", 1)]
)
def test_a_command_warns_once_of_a_lone_file_that_reads_its_neighbours(arena, tmp_path, words, code):
    command, *rest = words.split()
    picks(tmp_path, {"one.py": GAME})
    assert arena(command, "one.py", "bots/first.py", *rest, code=code).stderr.count("seems to read maps beside") == 1
