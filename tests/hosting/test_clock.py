"""The fair clock charges a bot for its own time alone."""

import os
import signal
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest

from arena.hosting import clock, procfs
from arena.hosting.guards import find_guards
from tests.hosting.hosted import BOTS, faulty, forfeits, honest
from tests.waiting import wait_for

SPIN = "import time\nwhile time.process_time() < 30: pass"


@pytest.fixture
def crowded_core():
    """This test, its bots and three spinners all share one core."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    spinners = [subprocess.Popen([sys.executable, "-c", SPIN], start_new_session=True) for _ in range(3)]
    yield
    os.sched_setaffinity(0, cores)
    for spinner in spinners:
        spinner.kill()
        spinner.wait()


@pytest.mark.parametrize("bot", ["thinks", "naps"])
def test_on_a_crowded_core_half_the_limit_is_in_time_and_double_is_not(crowded_core, hosted, reuse, bot):
    games = hosted(reuse=reuse, move=0.1, options={"divisors": [3, 7]})
    assert forfeits(games.play(honest(bot, 0.05))) == [None, None]
    assert forfeits(games.play(honest(bot, 0.2))) == ["timeout", None]


def test_the_same_crowd_fools_a_wall_clock(crowded_core, hosted):
    games = hosted(guards=replace(find_guards("required"), fair_clock=False), move=0.1)
    assert forfeits(games.play(honest("thinks", 0.09))) == ["timeout", None]


@pytest.mark.parametrize("bot", ["thinks", "naps"])
def test_a_game_budget_runs_out_over_several_moves(hosted, reuse, bot):
    games = hosted(reuse=reuse, game_budget=0.25, options={"divisors": [*range(2, 30)]})
    record = games.play(honest(bot, 0.1))
    assert forfeits(record) == ["timeout", None]
    assert 2 <= sum(move.seat == 0 for move in record.moves) <= 4
    assert sum(move.ms for move in record.moves if move.seat == 0) <= 250


def test_a_bot_gets_no_cpu_on_its_opponents_turn(hosted, start):
    record = hosted(**start, move=5).play(honest("ponders"), honest("naps", 0.3))
    first, *_, last = (float(move.comment) for move in record.moves if move.seat == 0)
    assert last - first < 0.3


def test_a_bot_that_wakes_itself_loses_and_its_opponent_does_not(hosted, start):
    record = hosted(**start, move=0.2).play(faulty("wakes_itself"), honest("naps", 0.1))
    assert forfeits(record) == ["timeout", None]


@pytest.mark.parametrize("bot", ["thinks", "naps"])
def test_stopping_the_referee_in_mid_move_costs_no_bot_the_game(tmp_path, bot):
    source = (BOTS / "honest" / f"{bot}.py").read_text().replace("else 0.01", "else 0.2")
    (tmp_path / "bot.py").write_text(source)
    words = ["match", "remainder", "bot.py", "bot.py", "--option", "divisors=3,7", "--move-time", "0.5", "--trace"]
    command = [sys.executable, "-m", "arena", *words, "--format", "json"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as run:
        next(line for line in run.stdout if "go 500" in line)
        everything = [psutil.Process(run.pid), *psutil.Process(run.pid).children(recursive=True)]
        # Ctrl-Z stops the referee alone, and a closed lid everything.
        stopped = everything[:1] if bot == "thinks" else everything
        for process in stopped:
            process.send_signal(signal.SIGSTOP)
        wait_for(lambda: everything[0].status() == psutil.STATUS_STOPPED)
        psutil.wait_procs(everything[:1], timeout=1)
        for process in reversed(stopped):
            process.send_signal(signal.SIGCONT)
        output = run.stdout.read()
    assert output.count('"forfeit": null') == 2, output


def test_threads_that_keep_the_referee_from_its_core_are_charged_for_all_that_time(monkeypatch):
    """A hundred threads fill the core, and the referee is queued behind them until 300 ms have passed."""
    now = 0
    monkeypatch.setattr(clock, "monotonic_ns", lambda: now + 1)
    monkeypatch.setattr(clock, "clock_gettime_ns", lambda _: now)
    monkeypatch.setattr(procfs, "tasks", lambda _: ["/proc/thread-self"] * 100)
    fair = clock.FairClock(os.getpid(), False, lambda: b"0 %d" % now)
    fair.start(100 * clock.MS, 10_000 * clock.MS)
    now = 300 * clock.MS
    assert fair.sample(did_io=False)
