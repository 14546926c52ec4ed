"""Local workers that are killed, that fail, and that are started from a thread."""

import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from arena.errors import GameError, MachineError
from tests.tournament.cups import Cup, dice

LONG = {"bots": dice("ab"), "rounds": 150, "workers": 2, "reuse": True}


def worker_pids(cup):
    """The workers that have logged their start, oldest first."""
    return [int(pid) for pid in re.findall(r"(\d+) INFO worker started", (cup.output / "arena.log").read_text())]


def test_a_killed_workers_games_are_played_again_once_each(tmp_path):
    whole, cup = Cup(tmp_path / "whole", **LONG), Cup(tmp_path / "cup", **LONG)
    whole.run()
    with cup.coordinator() as coordinator:
        coordinator.step()
        os.kill(worker_pids(cup)[0], signal.SIGKILL)
        coordinator.play()
    assert cup.games() == whole.games()
    assert cup.count() == whole.count()
    assert "died (signal 9)" in (cup.output / "arena.log").read_text()


@pytest.fixture
def in_workers(tmp_path, monkeypatch):
    """Have each worker run some code as it starts."""

    def arrange(code):
        (tmp_path / "site").mkdir()
        (tmp_path / "site" / "sitecustomize.py").write_text(code)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=":")

    return arrange


APPLY = "import os\nfrom arena.games.builtin.remainder.rules import RemainderState\nRemainderState.apply = "


def test_a_game_that_keeps_killing_workers_ends_the_run_and_is_no_forfeit(tmp_path, in_workers):
    in_workers(APPLY + "lambda *_: os.kill(os.getpid(), 9)")
    cup = Cup(tmp_path)
    with pytest.raises(MachineError, match=r"3 workers .* while playing game [0-9a-f]{16}"):
        cup.run()
    assert cup.count() == 0


def test_a_bug_in_the_game_ends_the_run_with_its_traceback(tmp_path, in_workers):
    in_workers(APPLY + "lambda self, moves: 1 / 0")
    cup = Cup(tmp_path)
    with pytest.raises(GameError, match="ZeroDivisionError"):
        cup.run()
    assert cup.count() == 0


@pytest.mark.parametrize(
    ("error", "message"),
    [("OSError(24, 'Too many open files')", "Too many open files"), ("MemoryError()", r"\(out of memory\)")],
)
def test_a_machine_that_cannot_start_bots_says_why_and_excludes_nobody(tmp_path, in_workers, error, message):
    in_workers(f"from arena.hosting.host import Host\ndef fail(*_): raise {error}\nHost.player = fail")
    with pytest.raises(MachineError, match=message):
        Cup(tmp_path).run()


def test_a_tournament_can_be_played_from_any_thread(tmp_path):
    cup = Cup(tmp_path)
    with ThreadPoolExecutor(1) as thread:
        assert len(thread.submit(cup.run).result()) == 6
