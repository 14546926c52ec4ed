import asyncio
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from arena.league.child_process import ChildProcess
from tests.waiting import wait_for

SPAWNER = """
import signal, socket
from arena.league.child_process import run_spawner
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
run_spawner(None, socket.socket(fileno=0))
"""


def is_not_woken(_, pipe):
    """So it is when the signal comes just before the wait begins."""
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    pipe.send("waiting")
    pipe.receive()


def loses_its_exit(_, pipe):
    """So it is when the signal comes during a finaliser."""
    with suppress(SystemExit):
        pipe.send("waiting")
        pipe.receive()
    pipe.receive()


@pytest.mark.parametrize("work", [is_not_woken, loses_its_exit])
def test_a_closed_process_that_misses_its_signal_does_not_wait_for_ever(work):
    async def start_and_close():
        with ChildProcess(ours, work) as child:
            assert await child.receive() == "waiting"
            assert psutil.Process(spawner.pid).children()

    ours, theirs = socket.socketpair()
    command = [sys.executable, "-c", SPAWNER]
    with subprocess.Popen(command, stdin=theirs, cwd=Path(__file__).parents[2]) as spawner, ours, theirs:
        with ThreadPoolExecutor(1) as thread:  # Playwright's event loop may be running in this one.
            thread.submit(asyncio.run, start_and_close()).result()
        wait_for(lambda: not psutil.Process(spawner.pid).children(), 20)
