"""Bots that must lose, for the right reason, and harm nobody."""

import tracemalloc

import pytest

from arena.referee.limits import MB
from arena.referee.replay import replay
from tests.hosting.hosted import faulty, forfeits, honest

QUICK = {"move": 0.1}
SLOW = {"move": 30}
FAULTS = [
    ("sleeps", QUICK, "timeout", "no `move` within the 100 ms allowed"),
    ("spins", QUICK, "timeout", "still computing"),
    ("stops_itself", QUICK, "timeout", "no `move`"),
    ("child_computes", QUICK | {"processes": 2}, "timeout", "still computing"),
    ("bare_move", QUICK, "timeout", '"2", where "move 2" was needed'),
    ("no_line_end", QUICK, "timeout", "no line end"),
    ("unflushed", QUICK, "timeout", "never flushed"),
    ("never_reads", QUICK | {"options": {"divisors": [*range(10**5, 10**5 + 1000)]}}, "timeout", "not reading"),
    ("illegal", SLOW, "illegal", '"my-secret-plan"; the legal moves were: 2 3 4 5 6 7'),
    ("no_word", SLOW, "illegal", "no word after it"),
    ("answers_twice", SLOW, "illegal", "answered no `go`"),
    ("raises", SLOW, "crash", "ValueError: my-secret-plan"),
    ("segfaults", SLOW, "crash", "SIGSEGV"),
    ("dies_between_turns", SLOW, "crash", "status 7 while it owed a move. Its standard error ends:\nlast words"),
    ("closes_output", SLOW, "crash", "closed its standard output"),
    ("leaves_child", SLOW | {"processes": 2}, "crash", "status 5"),
    ("floods", SLOW, "output", "limits.output, 16 MB"),
    ("floods_one_line", SLOW, "output", "limits.output"),
    ("floods_errors", SLOW, "output", "limits.output"),
    ("allocates", SLOW | {"memory": 64 * MB}, "memory", "limits.memory is 64 MB"),
    ("allocates_shared", SLOW | {"memory": 64 * MB}, "memory", "limits.memory is 64 MB"),
    ("forks", SLOW, "crash", "The sandbox refused a new process"),
    ("forks", SLOW | {"processes": 4}, "memory", "limits.processes is 4"),
    ("forks", SLOW | {"sandbox": "off"}, "memory", "limits.processes is 1"),
    ("threads", SLOW, "memory", "threads at once"),
    ("fills_disk", SLOW, "output", "$TMPDIR"),
    ("litters", SLOW, "output", "$TMPDIR"),
]


@pytest.mark.parametrize(("name", "settings", "reason", "words"), FAULTS, ids=[row[0] for row in FAULTS])
def test_a_faulty_bot_forfeits_and_is_told_why(hosted, start, name, settings, reason, words):
    games = hosted(**start, **settings)
    record = games.play(faulty(name))
    assert forfeits(record) == [reason, None], record.players[0].forfeit
    assert [seat.rank for seat in record.players] == [2, 1]
    assert words in record.players[0].forfeit.detail
    assert "my-secret-plan" not in record.players[0].forfeit.hint
    replay(games.game, record)
    assert forfeits(games.play(honest("plain"))) == [None, None]


@pytest.mark.parametrize("name", ["floods", "floods_one_line"])
def test_a_flood_leaves_the_referees_memory_flat(hosted, name):
    games = hosted(move=60, output=30 * MB)
    games.admit(faulty(name))
    tracemalloc.start()
    try:
        assert forfeits(games.play(faulty(name))) == ["output", None]
        assert tracemalloc.get_traced_memory()[1] < 2 * MB
    finally:
        tracemalloc.stop()


def test_a_late_answer_never_reaches_another_game(hosted):
    games = hosted(reuse=True, move=0.05)
    for _ in range(2):
        record = games.play(honest("naps", 0.3))
        assert forfeits(record) == ["timeout", None]
        assert record.moves == ()


def test_a_second_answer_to_the_last_go_is_no_fault_and_reaches_no_other_game(hosted):
    games = hosted(reuse=True, options={"divisors": [3, 7]})
    for _ in range(3):
        record = games.play(faulty("answers_twice"))
        assert forfeits(record) == [None, None]
        assert [move.move for move in record.moves] == ["3", "7"]


def test_the_other_two_play_on_after_a_forfeit_among_three(hosted, reuse):
    games = hosted(reuse=reuse, game="twoormore", options={"patience": 3})
    record = games.play(honest("plain"), faulty("raises"), honest("plain"))
    assert forfeits(record) == [None, "crash", None]
    assert record.players[1].rank == 3
    assert {move.seat for move in record.moves[2:]} == {0, 2}
