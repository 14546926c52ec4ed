"""The referee's own rules: what it sends, how it ranks forfeits, and that records replay."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import GameError
from arena.games.registry import game_names, load_game
from arena.games.settings import default_settings
from arena.protocols.line import LineProtocol
from arena.referee.fault import Fault
from arena.referee.limits import Limits
from arena.referee.match import play
from arena.referee.player import Player, Reply
from arena.referee.record import Setup
from arena.referee.replay import replay
from tests.games.adapters.plugin.guide import AUCTION


class Scripted(Player):
    """Plays its moves and then the first legal one. It forfeits when asked for answer number `fails`; ready is 0."""

    def __init__(self, *moves, fails=None, ms=1.0):
        self.moves, self.fails, self.ms = list(moves), fails, ms
        self.heard, self.asked = "", 0

    def greet(self, message):
        self.heard += LineProtocol().transcript([message])
        self.asked += 1
        if self.asked - 1 == self.fails:
            raise Fault("crash", "It failed.", "Its own words.")

    def move(self, turn):
        self.greet(turn)
        return Reply(self.moves.pop(0) if self.moves else turn.legal[0], self.ms)

    def finish(self, ending):
        self.heard += LineProtocol().finish(ending)


def referee(name, *players, limits=None, deal=1, **options):
    game = load_game(name)
    seats = range(len(players))
    setup = Setup("id", 1, default_settings(game) | options, deal, tuple(map(str, seats)), tuple(70 + s for s in seats))
    return play(game, setup, players, limits or Limits())


def replayed_lines(game, record, limits):
    return [
        LineProtocol().transcript(messages) for messages in replay(game, record, limits=[limits] * len(record.players))
    ]


def ranks(record):
    return [seat.rank for seat in record.players]


def test_a_seat_hears_exactly_the_lines_of_the_protocol():
    second = Scripted("3", "9", ms=700.4)
    referee("remainder", Scripted("4", "1"), second, limits=Limits(game=1.5), target=11, divisors=[1, 3, 4, 9])
    assert second.heard.splitlines() == [
        *("arena 1", "game remainder", "seat 1", "players 2", "seed 71", "option target 11", "option divisors 1 3 4 9"),
        *("limit move 1000", "limit startup 10000", "limit memory 512", "limit game 1500", "start"),
        *("played 0 4", "target 8", "scores 3 0", "legal 1 3 9", "clock 1500", "go 1000"),
        *("played 1 3", "played 0 1", "target 6", "scores 3 2", "legal 9", "clock 799", "go 799"),
        *("played 1 9", "end 2 1"),
    ]


def test_a_forfeit_ranks_last_whatever_the_score_and_hears_no_end():
    first, second = Scripted("17", fails=2), Scripted("1")
    record = referee("remainder", first, second)
    assert [(seat.score, seat.rank) for seat in record.players] == [(15, 2), (0, 1)]
    assert record.players[0].forfeit.detail == "It failed. Its own words."
    assert first.heard.endswith("go 1000\n")
    assert second.heard.endswith("played 1 1\nforfeited 0\nend 2 1\n")


def test_no_move_of_a_simultaneous_step_with_a_forfeit_is_played():
    record = referee("modulo", Scripted("2,5,9", "2,3,4"), Scripted("6,7,8", "nonsense"))
    assert [(move.seat, move.move) for move in record.moves] == [(0, "2,5,9"), (1, "6,7,8")]
    assert [(seat.score, seat.rank) for seat in record.players] == [(4, 1), (2, 2)]


@pytest.mark.parametrize(("name", "fails"), [("remainder", 0), ("modulo", 0), ("modulo", 3)])
def test_seats_that_all_forfeit_in_one_step_share_rank_one(name, fails):
    assert ranks(referee(name, Scripted(fails=fails), Scripted(fails=fails))) == [1, 1]


def test_a_later_forfeit_ranks_higher_and_the_last_one_left_wins():
    record = referee(
        "twoormore", Scripted(fails=3), Scripted(fails=0), Scripted(), Scripted(fails=0), Scripted(fails=1)
    )
    assert ranks(record) == [2, 4, 1, 4, 3]


@given(st.sampled_from(game_names()), st.data())
def test_a_record_replays_to_the_very_lines_that_were_sent(name, data):
    game, limits = load_game(name), Limits(game=100)
    seats = data.draw(st.sampled_from(game.seats))
    players = [Scripted(fails=data.draw(st.none() | st.integers(0, 6)), ms=33.33) for _ in range(seats)]
    short = {"patience": 3} if "patience" in game.options else {}
    record = referee(name, *players, limits=limits, deal=data.draw(st.integers(0, 99)), **short)
    assert replayed_lines(game, record, limits) == [player.heard for player in players]


def test_a_move_that_another_seats_forfeit_voids_costs_no_time_and_replays_to_the_same_clocks(tmp_path):
    (tmp_path / "auction.py").write_text(AUCTION)
    path, limits = str(tmp_path / "auction.py"), Limits(game=1.0)
    players = [Scripted(ms=100), Scripted(ms=100), Scripted(fails=2)]
    record = referee(path, *players, limits=limits, lots=3)
    assert re.findall(r"clock (\d+)", players[0].heard) == ["1000", "900", "900", "800"]
    assert replayed_lines(load_game(path), record, limits) == [player.heard for player in players]


def test_a_record_that_the_rules_contradict_is_refused():
    record = referee("remainder", Scripted(), Scripted())
    with pytest.raises(GameError, match="does not replay"):
        replay(load_game("remainder"), replace(record, moves=record.moves[:-1]))


def test_a_bug_in_the_game_is_nobodys_forfeit():
    with pytest.raises(GameError, match=r"(?s)no bot is blamed.*ZeroDivisionError"):
        referee("remainder", Scripted(), Scripted(), divisors=[0])


def test_a_players_own_error_abandons_the_game():
    class Quits(Scripted):
        def move(self, turn):
            raise EOFError

    with pytest.raises(EOFError):
        referee("remainder", Quits(), Scripted())
