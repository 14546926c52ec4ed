"""Interrupts, kills and a failing machine, against the real command."""

import json
import os
import re
import resource
import signal
from collections import Counter

import psutil
import pytest

from tests.tournament.cups import Cup, all_gone, bot, dice
from tests.waiting import wait_for

LONG = {"bots": dice("ab"), "rounds": 150, "workers": 2, "reuse": True}


def cup_with_a_slow_game(folder):
    """Twenty quick games, and then one in which a bot sleeps for a minute."""
    bots = [bot("a"), bot("dozer", "dozer.py")]
    return Cup(folder, bots=bots, rounds=11, options={"target": [50] * 10 + [77]}, limits={"move": "2 min"}, reuse=True)


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    cup = Cup(tmp_path_factory.mktemp("unbroken"), **LONG)
    cup.run()
    return cup.games()


def start_slowly(cup):
    """Without `reuse` the same games take long enough to be broken into."""
    return cup.change(reuse=False).running("--quiet")


@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)], ids=["Ctrl-C", "SIGTERM"]
)
def test_an_interrupt_in_a_long_move_scores_nothing_leaves_nothing_and_says_how_to_continue(tmp_path, send, number):
    cup = cup_with_a_slow_game(tmp_path)
    with cup.running("--fresh") as run:
        # The quick games are stored, though their batch ends in the slow one.
        wait_for(lambda: cup.count() == 20)
        started = descendants(run)
        send(run.pid, number)
        _, errors = run.communicate(timeout=30)
    assert run.returncode == 130
    assert errors.endswith(f"20 of 22 games are stored. To continue, run: arena tournament {cup.path}\n")
    assert "Traceback" not in errors
    assert (cup.count(), cup.metadata.complete) == (20, False)
    assert "unfinished, 2 games to play" in (cup.output / "index.html").read_text(encoding="utf-8")
    wait_for(lambda: all_gone(started))
    assert list(cup.temporary.iterdir()) == []


def test_a_second_run_is_refused_naming_the_first_until_a_kill_that_no_bot_survives(tmp_path, arena):
    cup = cup_with_a_slow_game(tmp_path)
    with cup.running() as first:
        wait_for(lambda: cup.count() == 20)
        refusal = arena("tournament", cup.path, "--fresh", code=2).stderr
        assert f"`arena tournament {cup.path}`, process {first.pid}" in refusal
        started = descendants(first)
        first.kill()
    wait_for(lambda: all_gone(started) and not list(cup.temporary.iterdir()))
    assert cup.change(rounds=10).run() == []


def test_after_a_kill_running_again_ends_with_the_games_of_an_unbroken_run(tmp_path, unbroken):
    cup = Cup(tmp_path, **LONG)
    with start_slowly(cup) as run:
        wait_for(cup.count)
        os.killpg(run.pid, signal.SIGKILL)
    stored = cup.records()
    assert len(cup.change(reuse=True).run()) == len(unbroken) - len(stored)
    assert cup.games() == unbroken
    assert cup.records()[: len(stored)] == stored


def test_ctrl_z_and_fg_cost_no_game(tmp_path):
    cup = Cup(tmp_path, bots=dice("ab"), rounds=40, workers=2, limits={"move": "300ms"})
    with cup.running() as run:
        wait_for(cup.count)
        os.killpg(run.pid, signal.SIGTSTP)
        with pytest.raises(psutil.TimeoutExpired):
            psutil.Process(run.pid).wait(timeout=1)
        os.killpg(run.pid, signal.SIGCONT)
        run.communicate(timeout=60)
    standings = json.loads((cup.output / "leaderboard.json").read_text())["standings"]
    assert [(standing["games"], standing["forfeits"]) for standing in standings] == [(80, 0), (80, 0)]


def test_a_full_disk_is_exit_3_and_the_store_opens_and_continues(tmp_path, unbroken):
    cup = Cup(tmp_path, **LONG)
    with start_slowly(cup) as run:
        stored = wait_for(cup.count)
        # From now on the coordinator can make no file longer.
        resource.prlimit(run.pid, resource.RLIMIT_FSIZE, (1, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))
        _, errors = run.communicate(timeout=60)
    assert run.returncode == 3
    assert re.fullmatch(r"Error: .*results.db: the disk is full .* run again to continue.\n", errors)
    assert cup.count() >= stored
    cup.change(reuse=True).run()
    assert cup.games() == unbroken


def test_more_games_than_open_files_finish_and_favour_neither_of_two_equal_bots(tmp_path):
    """With a new process for each game. `python -m benchmarks.scale` plays ten thousand under the same limit."""
    cup = Cup(tmp_path, bots=dice("ab"), rounds=150, options={"divisors": 6, "target": "20..60"})
    with cup.running(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))) as run:
        _, errors = run.communicate(timeout=200)
    assert run.returncode == 0, errors
    records = cup.records()
    assert Counter(record.players[0].bot for record in records) == {"a": 150, "b": 150}
    assert not any(seat.forfeit for record in records for seat in record.players)
    wins = Counter(seat.bot for record in records for seat in record.players if seat.rank == 1)
    assert abs(wins["a"] - wins["b"]) < 4 * 300**0.5
