import subprocess
import sys

from hypothesis import given
from hypothesis import strategies as st

from arena.referee.fault import Forfeit
from arena.referee.record import Move, Record, SeatResult
from arena.store.codec import pack, unpack_record, unpack_result

BOTS = ("a", "b", "c")
TEXT = st.text(st.characters(), max_size=20)
FORFEITS = st.none() | st.builds(Forfeit, st.sampled_from(["timeout", "crash"]), TEXT, TEXT, st.integers(0, 99))
SCORES = st.integers(-(10**9), 10**9) | st.floats(-1e9, 1e9)
TIMES = st.integers(0, 10**8).map(lambda microseconds: microseconds / 1000)
MOVES = st.builds(Move, st.integers(0, 2), st.text("a1,-@é", min_size=1), TIMES, TEXT)
SEATS = [
    st.builds(SeatResult, st.just(bot), st.integers(0, 2**31), SCORES, st.integers(1, 3), FORFEITS, TEXT)
    for bot in BOTS
]


@given(st.tuples(*SEATS), st.lists(MOVES, max_size=5), st.integers(0, 2**128))
def test_a_record_comes_back_as_it_went_in(players, moves, deal):
    record = Record("ab", 3, {"size": [1, 2]}, deal, players, tuple(moves))
    packed = pack(record)
    assert unpack_record("ab", 3, BOTS, packed.record) == record
    result = unpack_result("ab", 3, BOTS, packed.summary, packed.forfeits)
    reasons = tuple(seat.forfeit and seat.forfeit.reason for seat in players)
    assert result.forfeits == (reasons if any(reasons) else None)
    assert list(zip(result.scores, result.ranks, strict=True)) == [(seat.score, seat.rank) for seat in players]
    assert (result.moves_hash is None) == (not moves)


def summary(moves, target=9):
    seats = tuple(SeatResult(bot, 0, 0, 1, None, "") for bot in BOTS)
    packed = pack(Record("", 1, {"target": target}, 0, seats, tuple(Move(*move) for move in moves)))
    return unpack_result("", 1, BOTS, packed.summary, None)


def test_a_summary_has_each_seats_slowest_and_mean_time():
    result = summary([(0, "x", 1.0), (1, "y", 8.0), (0, "z", 2.0)])
    assert (result.slowest_ms, result.mean_ms) == ((2, 8, 0), (1.5, 8, 0))


def test_start_and_line_tell_games_apart_and_are_the_same_in_another_process():
    game = summary([(0, "1", 1.0), (1, "23", 1.0)])
    assert game.moves_hash != summary([(0, "12", 1.0), (1, "3", 1.0)]).moves_hash
    assert game.start_hash != summary([], target=10).start_hash
    code = (
        "from arena.store.codec import *; seats = (SeatResult('', 0, 0, 1, None, ''),) * 2;"
        "record = Record('', 1, {'target': 9}, 0, seats, (Move(0, '1', 5), Move(1, '23', 5)));"
        "print(unpack_result('', 1, ('', ''), pack(record).summary, None)[6:8])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == f"{game.start_hash, game.moves_hash}\n"
