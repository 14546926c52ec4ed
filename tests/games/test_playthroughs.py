"""Stored games must replay for ever, so a change to a rule, a line or a draw must show in one of these files.

Each file is a line of JSON that sets up a game, then every line sent (`>`) and answered (`<`), by seat.
"""

import json
from pathlib import Path

import pytest

from arena.games.registry import load_game
from arena.protocols.line import LineProtocol
from arena.referee.fault import Fault
from arena.referee.player import Player, Reply
from tests.games.playing import referee

FILES = sorted((Path(__file__).parent / "playthroughs").glob("*.txt"))


class Noted(Player):
    """Takes its moves from `answer`, where an empty one is a forfeit, and notes the whole exchange in `log`."""

    def __init__(self, seat, answer, log):
        self.seat, self.answer, self.log = seat, answer, log

    def greet(self, greeting):
        self.finish(greeting)

    def move(self, turn):
        self.finish(turn)
        move = self.answer(turn.legal)
        self.log.append(f"{self.seat} < {move}".strip())
        if not move:
            raise Fault("crash", "It left.")
        return Reply(move)

    def finish(self, message):
        self.log += [f"{self.seat} > {line}" for line in LineProtocol().transcript([message]).splitlines()]


def play_through(heading, answer):
    setup, log = json.loads(heading), [heading]
    players = [Noted(seat, answer, log) for seat in range(setup["seats"])]
    referee(load_game(setup["game"]), players, setup["deal"], **setup["options"])
    return log


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_stored_game_sends_the_same_lines(file):
    stored = file.read_text().splitlines()
    answers = iter(line[4:] for line in stored if line[2] == "<")
    assert play_through(stored[0], lambda legal: next(answers)) == stored


def test_each_shipped_game_has_a_stored_game():
    assert {"modulo", "remainder", "twoormore"} <= {file.stem for file in FILES}
