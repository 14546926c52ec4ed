"""A bot is frozen from its answer until its next request, and at no other time."""

import time

import pytest

from arena.entries.entry import Entry
from tests.hosting.hosted import forfeits

BOT = """import os, signal, sys, threading, time
def think(*_):
    until = time.process_time() + 0.1
    while time.process_time() < until: pass
turn = 0
for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        os.write(1, b"ready\\n")
    elif word == "legal":
        move = rest[0]
    elif word == "go":
        turn += 1
        if turn == {turn}: {before}
        os.write(1, f"move {{move}}\\n".encode())
"""


@pytest.fixture
def bot(tmp_path):
    """Makes a bot that runs the code `before` ahead of one answer."""

    def make(turn, before):
        (tmp_path / "bot.py").write_text(BOT.format(turn=turn, before=before))
        return Entry("bot", tmp_path / "bot.py")

    return make


@pytest.mark.parametrize(
    "before",
    ["threading.Timer(0.02, think).start()", "signal.signal(14, think); signal.setitimer(0, 0.02)"],
    ids=["thread", "timer"],
)
def test_neither_a_thread_nor_a_timer_runs_between_an_answer_and_the_next_request(hosted, bot, before):
    games, spent = hosted(move=10), []

    def wait(step):
        if step.number == 1:
            time.sleep(0.15)
            spent.append(games.players[0]._process.clock.ran_while_frozen())

    assert forfeits(games.play(bot(1, before), watch=wait)) == [None, None]
    assert spent[0] < 30 * 10**6


def test_a_write_that_is_longer_than_the_pipe_is_not_cut_short_after_many_quick_answers(hosted, bot):
    games = hosted(move=10, options={"divisors": [*range(2, 22)]})
    record = games.play(bot(10, "assert os.write(1, b'x' * 199_999 + b'\\n') == 200_000"))
    assert forfeits(record) == [None, None]
    assert "xxx" in record.players[0].debug_output
