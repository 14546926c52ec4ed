"""A command's workers are forks of it, where that is safe."""

import os
import signal
import sys
import time

import pytest

from arena.runners import forking
from arena.runners.forking import ForkedProcess, can_fork

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="workers are forked on Linux alone"),
    pytest.mark.filterwarnings("ignore:This process .* is multi-threaded"),
]


def test_a_fork_has_no_input_and_only_the_files_that_it_is_given():
    ours, theirs = os.pipe()

    def tell_files():
        files = sorted(fd for fd in map(int, os.listdir("/proc/self/fd")) if os.path.exists(f"/proc/self/fd/{fd}"))
        os.write(theirs, f"{files} {os.readlink('/proc/self/fd/0')} {os.get_inheritable(0)}".encode())
        os._exit(7)

    assert ForkedProcess(tell_files, [theirs]).wait() == 7
    os.close(theirs)
    with open(ours) as told:
        assert told.read() == f"{[0, 1, 2, theirs]} /dev/null True"


def test_a_fork_never_returns_to_its_callers_code():
    assert ForkedProcess(lambda: 1 / 0, []).wait() == 1


def test_a_fork_is_not_signalled_once_its_id_is_free(monkeypatch):
    process = ForkedProcess(lambda: time.sleep(60), [])
    process.kill()
    assert process.wait() == -signal.SIGKILL
    monkeypatch.delattr(os, "kill")
    process.terminate()
    assert process.wait() == -signal.SIGKILL


@pytest.mark.parametrize(("allowed", "threads", "forks"), [(True, 1, True), (True, 2, False), (False, 1, False)])
def test_only_a_command_with_one_thread_forks(monkeypatch, allowed, threads, forks):
    monkeypatch.setattr(forking, "_allowed", allowed)
    monkeypatch.setattr(os, "listdir", lambda _: ["1"] * threads)
    assert can_fork() == forks
