"""A real `dask scheduler` and real `dask worker` processes on loopback, each with a disk of its own."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil

import arena
from arena.runners.cluster.address import parse_address
from tests.caches import share_fork_servers
from tests.tournament.cups import RecordingObserver
from tests.waiting import wait_for

PICK = Path(__file__).with_name("pick.py")
C_BOT = Path(arena.__file__).parent / "entries" / "starters" / "starter.c"
NO_ARENA = "import sys; sys.modules['arena'] = None"
_DIE_WITH_THE_TESTS = f"""
import ctypes, os, sys
if os.getppid() == {os.getpid()} and sys.platform == "linux":
    ctypes.CDLL(None).prctl(1, 9, 0, 0, 0)  # PR_SET_PDEATHSIG, SIGKILL
"""
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Node:
    """One `dask` command. Its temporary files, its cache and its log are in `folder`."""

    def __init__(self, folder, words, env=None, site=""):
        """`site` is code that runs first in each of its Python processes."""
        self.folder = folder
        (folder / "site").mkdir(parents=True)
        (folder / "site" / "sitecustomize.py").write_text(_DIE_WITH_THE_TESTS + site)
        share_fork_servers(folder / "cache")
        path = os.pathsep.join(filter(None, [str(folder / "site"), os.environ.get("PYTHONPATH")]))
        own = {"TMPDIR": str(folder), "XDG_CACHE_HOME": str(folder / "cache"), "PYTHONPATH": path}
        with (folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "dask", *map(str, words), *LOOPBACK],
                cwd=folder,
                env=os.environ | own | (env or {}),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        # Dask takes a thread for each core that it may use, and the tests are sized for two.
        if hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(self.process.pid, sorted(os.sched_getaffinity(0))[:2])

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def wait_until_joined(self):
        wait_for(lambda: "Registered to" in self.log)
        return self

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def running(self, word):
        """The descendants that have `word` in their command."""
        found = []
        for process in self.descendants():
            with suppress(psutil.Error):
                found += [process] * (word in " ".join(process.cmdline()))
        return found

    def bots(self):
        """A bot is a fork of a fork server."""
        forks = self.running("fork_server_main")
        with suppress(psutil.Error):
            return [process for process in forks if process.parent() in forks]
        return []

    def sleepers(self):
        """The bots that are in the middle of a long move."""
        with suppress(psutil.Error):
            old = [bot for bot in self.bots() if time.time() - bot.create_time() > 1]
            return [bot for bot in old if bot.status() == psutil.STATUS_SLEEPING]
        return []

    def workspaces(self):
        return list(self.folder.glob("arena-run-*"))

    def kill(self):
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


class Cluster:
    """Its scheduler has no Arena."""

    def __init__(self, folder, *flags):
        self._folder, self._numbers, self._file = folder, count(), folder / "scheduler.json"
        words = ["scheduler", "--port", 0, "--scheduler-file", self._file, *flags]
        self.scheduler = Node(folder / "scheduler", words, site=NO_ARENA)
        self.nodes = [self.scheduler]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for node in self.nodes:
            node.kill()

    @property
    def address(self):
        wait_for(lambda: self._file.exists() and self._file.read_text().endswith("}"))
        return json.loads(self._file.read_text())["address"]

    def worker(self, *flags, **how):
        self.nodes.append(Node(self._folder / f"worker-{next(self._numbers)}", ["worker", self.address, *flags], **how))
        return self.nodes[-1]

    def coordinator(self, cup, observer):
        return coordinator_at(self.address, cup, observer)

    def play(self, cup):
        """Play all that is missing, without the reports, and return what the organiser was told."""
        listener = Listener()
        with self.coordinator(cup, listener) as coordinator:
            coordinator.play()
        return listener


class Listener(RecordingObserver):
    def __init__(self):
        super().__init__()
        self.warnings, self.notes = [], []

    def warn(self, message):
        self.warnings.append(message)

    def note(self, message):
        self.notes.append(message)


def coordinator_at(address, cup, observer):
    return cup.coordinator(observer, cluster=parse_address(address))


def forfeits(cup):
    return [seat.forfeit for record in cup.records() for seat in record.players if seat.forfeit]


def step_until(coordinator, condition):
    """Drive a coordinator for as long as it takes, which the tournament must outlast."""

    def step():
        if not (value := condition()):
            assert coordinator.step(), "the tournament ended first"
        return value

    return wait_for(step)
