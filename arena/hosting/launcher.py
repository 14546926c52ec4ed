"""Starts a bot or a compiler in the sandbox, as a fork of the template."""

import os
import resource
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from arena.folders import remove_tree
from arena.hosting import procfs, python
from arena.hosting.clock import FairClock, WallClock
from arena.hosting.fork_server import ForkServer, orders
from arena.hosting.guards import Guards
from arena.hosting.process import Pipes, Process
from arena.hosting.usage import ResourceLimits, Usage
from arena.sandbox import landlock, runtime


@dataclass(frozen=True, slots=True)
class Launch:
    """What to start, and what it may touch. `job` is one of the template's three."""

    job: Literal["python", "compile", "execute"]
    argv: Sequence[object]
    folder: str
    allowance: ResourceLimits
    read: tuple[str, ...] = ()
    write: tuple[str, ...] = ()
    tool: str | None = None
    """A compiler or interpreter whose libraries it needs."""
    warm: tuple[str, ...] = python.LEAN
    """The modules of its template."""


class Launcher:
    def __init__(self, root: Path, guards: Guards) -> None:
        self.root = root
        self.guards = guards
        self._lib = str(root / "lib")
        self._fork_servers: dict[tuple[str, ...], ForkServer] = {}
        self._held = ExitStack()
        self._own_schedule = self._held.enter_context(procfs.own_schedule()) if guards.fair_clock else None
        self._runtime = self._held.enter_context(landlock.Runtime())

    def new_scratch(self) -> str:
        scratch = f"{self.root}/scratch/{os.urandom(8).hex()}"
        os.mkdir(scratch, 0o700)
        return scratch

    def start(self, launch: Launch, scratch: str) -> Process:
        """Start a process, which then owns the folder `scratch`."""
        guards, allowance = self.guards, launch.allowance
        ours: list[int] = []
        theirs: list[int] = []
        pid = 0
        try:
            fork_server = self._fork_server(launch.warm)
            for we_read in (False, True, True, True):
                reading, writing = os.pipe()
                ours.append(reading if we_read else writing)
                theirs.append(writing if we_read else reading)
                os.set_blocking(ours[-1], False)
            if ruleset := landlock.Ruleset(guards.landlock) if guards.landlock else None:
                theirs.append(ruleset.fd)
            pid = fork_server.fork(theirs)
            if ruleset:
                ruleset.allow(self._runtime.rules(runtime.readable(launch.tool), guards.landlock))
                ruleset.allow_folders((*launch.read, self._lib, f"/proc/{pid}"), write=False)
                ruleset.allow_folders((*launch.write, scratch), write=True)
            may_fork = allowance.processes > 1 or not guards.filters
            bot_filter = guards.filters.for_bot(pid, may_fork) if guards.filters else b""
            return Process(
                pid,
                Pipes(*ours),
                fork_server,
                FairClock(pid, may_fork, self._own_schedule) if self._own_schedule else WallClock(),
                Usage(pid, scratch, allowance, may_fork, guards.fair_clock),
                orders(launch.job, launch.argv, launch.folder, os.fsencode(scratch), _rlimits(allowance), bot_filter),
            )
        except BaseException:
            try:
                if pid:
                    fork_server.reap(pid)
            finally:
                _close(ours)
                remove_tree(scratch)
            raise
        finally:
            _close(theirs)

    def close(self) -> None:
        for fork_server in self._fork_servers.values():
            fork_server.close()
        self._held.close()

    def _fork_server(self, warm: tuple[str, ...]) -> ForkServer:
        fork_server = self._fork_servers.get(warm)
        if fork_server and fork_server.broken:
            fork_server.close()
        if fork_server is None or fork_server.broken:
            fork_server = self._fork_servers[warm] = ForkServer(self.root, self.guards, warm)
        return fork_server


def _close(files: list[int]) -> None:
    for fd in files:
        os.close(fd)


@cache
def _rlimits(allowance: ResourceLimits) -> list[tuple[int, int]]:
    """No process may raise a hard limit that it inherits."""
    limits = []
    for name, most in allowance.rlimits().items():
        limit = getattr(resource, name)
        inherited = resource.getrlimit(limit)[1]
        limits.append((limit, most if inherited == resource.RLIM_INFINITY else min(most, inherited)))
    return limits
