"""The starter bots, as plain Python processes that each play many games, as under `reuse`."""

import subprocess
import sys
from contextlib import ExitStack

import pytest

from arena.games.builtin.bots import builtin_bot
from arena.games.registry import load_game
from arena.protocols.line import LineProtocol
from arena.referee.player import Player, Reply
from tests.games.playing import AtRandom, Scripted, referee

GAMES = ["modulo", "remainder", "twoormore"]


class Piped(Player):
    def __init__(self, process):
        self.process = process

    def greet(self, greeting):
        self.send(LineProtocol().transcript([greeting]).replace("start\n", "news from a later version\nstart\n"))
        assert self.process.stdout.readline() == "ready\n"

    def move(self, turn):
        self.send(LineProtocol().ask(turn))
        return Reply(self.process.stdout.readline().split()[1])

    def finish(self, ending):
        self.send(LineProtocol().finish(ending))

    def send(self, lines):
        self.process.stdin.write(lines)
        self.process.stdin.flush()


@pytest.fixture
def bot():
    with ExitStack() as stack:

        def run(game, name):
            # -S leaves only the standard library to import.
            command = [sys.executable, "-S", builtin_bot(game, name)]
            pipe = subprocess.PIPE
            return Piped(stack.enter_context(subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)))

        yield run


@pytest.mark.parametrize("name", ["random", "greedy"])
@pytest.mark.parametrize("game", [*map(load_game, GAMES)], ids=GAMES)
def test_a_bot_plays_the_same_legal_game_whatever_it_has_played_before(bot, game, name):
    player = bot(game, name)
    first, _, again = (referee(game, [player, AtRandom(deal)], deal) for deal in (1, 2, 1))
    assert first == again
    assert not first.players[0].forfeit


@pytest.mark.parametrize(("name", "least"), [("modulo", 32), ("remainder", 32), ("twoormore", 37)])
def test_greedy_wins_most_of_40_games_against_random_play(bot, name, least):
    game = load_game(name)
    player = bot(game, "greedy")
    ranks = [referee(game, [AtRandom(deal), player], deal).players[0].rank for deal in range(40)]
    assert ranks.count(2) >= least


def test_greedy_takes_the_largest_remainder(bot):
    game = load_game("remainder")
    assert referee(game, [bot(game, "greedy"), Scripted()]).moves[0].move == "17"


def test_greedy_plays_twoormore_among_six_and_past_a_forfeit(bot):
    game = load_game("twoormore")
    record = referee(game, [Scripted("a1"), AtRandom(0), *(bot(game, "greedy") for _ in range(4))])
    assert [bool(seat.forfeit) for seat in record.players] == [True, False, False, False, False, False]
