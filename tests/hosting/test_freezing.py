"""A bot that answers at once is frozen by its own write. It gains no time by that, and loses none."""

import os
import signal
import time

import psutil
import pytest

from arena.entries.entry import Entry
from arena.hosting import process
from tests.hosting.hosted import forfeits

BOT = """import os, signal, sys, threading, time
def spin(*_):
    while True: pass
for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        os.write(1, b"ready\\n")
    elif word == "legal":
        move = rest[0]
    elif word == "go":
        {before}
        os.write(1, f"move {{move}}\\n".encode())
        {after}
"""


@pytest.fixture
def play(hosted, tmp_path, monkeypatch):
    """Play a bot, and call `watch` with its process after its first move, if its write has frozen it by then."""
    monkeypatch.setattr(process, "_PLAIN_ANSWERS", 1)
    # So that even a busy machine finds the bot quick.
    monkeypatch.setattr("arena.hosting.clock._FIRST_SPAN", 200 * 10**6)

    def play(before="", after="", watch=lambda process: None):
        (tmp_path / "bot.py").write_text(BOT.format(before=before, after=after))
        games, frozen = hosted(move=2), []

        def look(step):
            if step.number <= 1:
                frozen.append(games.players[0]._process.freezes_on_write)
            if step.number == 1:
                watch(games.players[0]._process)

        for _ in range(10):
            frozen.clear()
            record = games.play(Entry("bot", tmp_path / "bot.py"), watch=look)
            assert os.sched_getscheduler(0) == os.SCHED_OTHER
            if frozen[0]:
                return record
        pytest.fail("the bot was never frozen by its write")

    return play


@pytest.mark.parametrize(
    "before",
    [
        "threading.Timer(0.02, spin).start() if move == '2' else os._exit(0)",
        "signal.signal(14, spin); signal.setitimer(0, 0.02, 0) if move == '2' else os._exit(0)",
    ],
    ids=["thread", "timer"],
)
def test_neither_a_thread_nor_a_timer_runs_between_an_answer_and_the_next_request(play, before):
    spent = []

    def wait(bot):
        time.sleep(0.15)
        spent.append(bot.clock.ran_while_frozen())
        bot._signal(signal.SIGKILL)

    play(before, watch=wait)
    assert spent[-1] < 15 * 10**6


def test_the_write_alone_freezes_a_bot(play, monkeypatch):
    send, states = process.Process._signal, []
    monkeypatch.setattr(process.Process, "_signal", lambda bot, number: number == signal.SIGSTOP or send(bot, number))
    play(watch=lambda bot: (time.sleep(0.1), states.append(psutil.Process(bot.pid).status())))
    assert states[-1] == psutil.STATUS_STOPPED


@pytest.mark.parametrize("write", ["os.write(1, b'thinking\\n')", "os.write(1, b' ')", "os.write(2, b'thinking\\n')"])
@pytest.mark.parametrize("when", ["before", "after"])
def test_a_write_that_is_no_answer_costs_the_bot_nothing(play, write, when):
    record = play(**{when: write})
    assert forfeits(record) == [None, None]
    assert max(move.ms for move in record.moves) < 100


def test_a_signal_that_comes_after_the_next_request_costs_the_bot_nothing(play):
    record = play("move == '2' and os.kill(os.getpid(), signal.SIGSTOP)")
    assert forfeits(record) == [None, None]
    assert record.moves[0].ms < 100
