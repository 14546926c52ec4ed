import pytest

from arena.hosting.output import BotOutput
from arena.protocols.uci import UciProtocol
from arena.referee.limits import Budget, Limits
from arena.referee.player import Greeting, Turn

FEN = "4k3/8/8/8/8/8/4P3/4K2R b K - 3 9"
SEARCH = b"""\
info string no score cp 999 here
info depth 3 score cp -31 pv e2e4\r
info depth 3 multipv 2 score cp -90 pv d2d4
debug score cp 5
info depth 4 score cp 12 lowerbound
info depth 4 currmove e2e4
bestmove e7e8Q ponder e7e5\r
"""


def sent(turn=None, params=(), **limits):
    greeting = Greeting("chess", 1, 2, 0, {}, Limits().changed(limits.items()), params)
    return UciProtocol().transcript([greeting, *[turn] * bool(turn)]).splitlines()


@pytest.mark.parametrize(
    ("limits", "move_ms", "clocks", "go"),
    [
        ({}, 1000, (), "go movetime 750"),
        ({"move": 10}, 10_000, (), "go movetime 9300"),
        ({"move": 0.02}, 20, (), "go movetime 10"),
        ({"nodes": 1000}, 60_000, (), "go nodes 1000"),
        ({"time": "9+0.1"}, 8, (Budget(0, 100), Budget(8, 100)), "go wtime 1 btime 8 winc 100 binc 100"),
        ({"time": "40/9", "depth": 3}, 8, (None, Budget(8, 0, 7)), "go wtime 8 btime 8 movestogo 7 depth 3"),
    ],
)
def test_go_tells_the_limits(limits, move_ms, clocks, go):
    events = [f"initial {FEN}", "book e8d7", "played 0 e1g1"]
    turn = Turn(events, (), (), None, move_ms, clocks[1].ms if clocks else None, clocks)
    assert sent(turn, **limits)[-2:] == [f"position fen {FEN} moves e8d7 e1g1", go]


def test_threads_follow_the_cores_unless_they_are_set():
    assert sent(cores=4, params=(("Hash", "8"),))[1:3] == [
        "setoption name Threads value 4",
        "setoption name Hash value 8",
    ]
    assert sent(cores=4, params=(("Threads", "2"),))[1:3] == ["setoption name Threads value 2", "isready"]


@pytest.mark.parametrize("piece", [1, 7, 40, 1000])
def test_the_last_exact_score_is_the_comment_however_the_output_is_cut(piece):
    output = BotOutput(UciProtocol())
    for at in range(0, len(SEARCH), piece):
        output.add_stdout(SEARCH[at : at + piece])
    assert output.answers == [("e7e8q", "-0.31/3")]
    assert output.debug_output() == "info string no score cp 999 here\ndebug score cp 5\n"
    assert output.written == len(b"debug score cp 5\nbestmove e7e8Q ponder e7e5\r\n")


@pytest.mark.parametrize(
    ("score", "comment"),
    [("mate 3", "+M5/9"), ("mate -2", "-M4/9"), ("cp 0", "0.00/9"), ("cp 5 upperbound", "+0.05/9")],
)
def test_scores_are_written_as_fastchess_writes_them(score, comment):
    output = BotOutput(UciProtocol())
    output.add_stdout(f"info depth 9 seldepth 12 score {score}\nbestmove e2e4\n".encode())
    assert output.answers == [("e2e4", comment)]


@pytest.mark.parametrize(
    "reads",
    [
        [b"info depth 3 score cp 20 string from the book, score cp 1\nbestmove e2e4\n"],
        [b"info depth 3 multipv 0 score cp 20\nbestmove e2e4\n"],
        [b"info depth 3 score cp 20\nbestmove e2e4\ninfo depth 1 score cp -900\n"],
        [b"info depth 3 score cp 20\n", b"bestmove e2e4\ninfo depth 1 score cp -900\n"],
    ],
)
def test_a_moves_score_is_that_of_its_own_search_in_any_usual_form(reads):
    output = BotOutput(UciProtocol())
    for read in reads:
        output.add_stdout(read)
    assert output.answers == [("e2e4", "+0.20/3")]


@pytest.mark.parametrize("clocks", [(), (Budget(8, 0), Budget(8, 0))])
def test_an_idle_engine_is_told_of_the_clock_only_if_it_had_none(clocks):
    turn = Turn([], (), (), None, 8, 8 if clocks else None, clocks)
    assert ("limits.time" in UciProtocol().explain_timeout(turn, "", idle=True)) == (not clocks)
