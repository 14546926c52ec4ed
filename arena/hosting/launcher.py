"""Starts a bot or a compiler in the sandbox, as a fork of the fork server."""

import os
import resource
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from arena.folders import remove_tree
from arena.hosting import preload, procfs
from arena.hosting.clock import FairClock, WallClock
from arena.hosting.cores import confine
from arena.hosting.fork_server import ChildRequest, ForkServer, PythonServer
from arena.hosting.guards import Guards
from arena.hosting.native_server import start_native_server
from arena.hosting.pipes import Pipes
from arena.hosting.process import Process
from arena.hosting.soundness import PassingFailure
from arena.hosting.usage import ResourceLimits, UsageMonitor
from arena.sandbox import landlock, readable


@dataclass(frozen=True, slots=True)
class LaunchSpec:
    """What to start, and what it may touch. `action` says what the fork server's child does with `argv`."""

    action: Literal["python", "compile", "execute"]
    argv: Sequence[object]
    folder: str
    resources: ResourceLimits
    read: tuple[str, ...] = ()
    write: tuple[str, ...] = ()
    tool: str | None = None
    """A compiler or interpreter whose libraries it needs."""
    env: Sequence[tuple[str, str]] = ()
    """Variables besides the usual ones."""
    preloaded: tuple[str, ...] = preload.BASIC_MODULES
    """The modules that its fork server has imported."""


class Streams(NamedTuple):
    """Another program's files, as a bot's standard streams. With None, Arena reads that stream as usual."""

    stdin: int
    stdout: int | None
    stderr: int | None


class _ServerKind(NamedTuple):
    """Which fork server starts a process. `preloaded` is None if it need not be a Python."""

    preloaded: tuple[str, ...] | None
    may_be_native: bool


class Launcher:
    def __init__(self, root: Path, guards: Guards) -> None:
        self.root = root
        self.guards = guards
        self.runtime_folders: dict[tuple[str, ...], Path | None] = {}
        """By a runtime's command, the folder of its start-up file, if one could be made."""
        self._lib = str(root / "lib")
        self._fork_servers: dict[_ServerKind, ForkServer] = {}
        self._open_files = ExitStack()
        self._own_schedstat = self._open_files.enter_context(procfs.own_schedstat()) if guards.fair_clock else None
        self._library_rules = self._open_files.enter_context(landlock.LibraryRules())

    def new_scratch(self) -> str:
        scratch = f"{self.root}/scratch/{os.getpid()}-{os.urandom(8).hex()}"
        os.mkdir(scratch, 0o700)
        return scratch

    def lasting_scratch(self) -> str:
        """A folder that is removed when this launcher closes."""
        scratch = self.new_scratch()
        self._open_files.callback(_remove_if_possible, scratch)
        return scratch

    def start(self, launch: LaunchSpec, scratch: str, streams: Streams | None = None) -> Process:
        """Start a process, which then owns the folder `scratch`."""
        guards, resources = self.guards, launch.resources
        ours: list[int] = []
        theirs: list[int] = []
        pid = 0
        try:
            for we_read in (False, True, True, True):
                reading, writing = os.pipe()
                ours.append(reading if we_read else writing)
                theirs.append(writing if we_read else reading)
                os.set_blocking(ours[-1], False)
            if ruleset := landlock.Ruleset(guards.landlock) if guards.landlock else None:
                theirs.append(ruleset.fd)
            if streams:
                theirs.append(os.dup(streams.stdin))
                for place in (1, 2):
                    if (fd := streams[place]) is not None:
                        os.dup2(fd, theirs[place], inheritable=False)
            fork_server, pid = self._fork(_server_kind(launch), theirs)
            confine(pid, resources.cores)
            if ruleset:
                ruleset.allow(self._library_rules.rules(readable.library_paths(launch.tool), guards.landlock))
                own_entry = (f"/proc/{pid}",) if procfs.MOUNTED else ()
                ruleset.allow_paths((*launch.read, self._lib, *own_entry), write=False)
                ruleset.allow_paths((*launch.write, scratch), write=True)
            may_fork = resources.processes > 1 or not guards.filters
            bot_filter = guards.filters.for_bot(pid, may_fork) if guards.filters else b""
            env = (("HOME", scratch), ("TMPDIR", scratch), *launch.env)
            request = ChildRequest(
                launch.action, launch.argv, launch.folder, env, _rlimits(resources), bot_filter, streams is not None
            )
            return Process(
                pid,
                Pipes(*ours),
                fork_server,
                FairClock(pid, may_fork, self._own_schedstat, resources.cores, resources.is_engine)
                if self._own_schedstat
                else WallClock(),
                UsageMonitor(pid, scratch, resources, may_fork, guards.fair_clock),
                fork_server.encode(request),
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
        self._open_files.close()

    def _fork(self, kind: _ServerKind, files: list[int]) -> tuple[ForkServer, int]:
        """A new child and its fork server, which is a new one if the last has died."""
        fork_server = self._fork_server(kind)
        try:
            return fork_server, fork_server.fork(files)
        except PassingFailure:
            fork_server = self._fork_server(kind)
            return fork_server, fork_server.fork(files)

    def _fork_server(self, kind: _ServerKind) -> ForkServer:
        fork_server = self._fork_servers.get(kind)
        if fork_server and fork_server.broken:
            fork_server.close()
        if fork_server is None or fork_server.broken:
            native = self._start_native_server(kind.preloaded) if kind.may_be_native else None
            fork_server = self._fork_servers[kind] = native or PythonServer(
                self.root, self.guards, kind.preloaded or ()
            )
        return fork_server

    def _start_native_server(self, preloaded: tuple[str, ...] | None) -> ForkServer | None:
        scratch = self.new_scratch()
        try:
            return start_native_server(self.root, self.guards, preloaded, Path(scratch))
        finally:
            _remove_if_possible(scratch)  # A network file system keeps the file of a running program.


def remove_scratch_of(root: Path, pid: int) -> None:
    """Remove the scratch folders that a process has left by dying."""
    with suppress(OSError):
        for scratch in list((root / "scratch").glob(f"{pid}-*")):
            remove_tree(scratch)


def _remove_if_possible(folder: str) -> None:
    with suppress(OSError):  # What is left goes with the workspace.
        remove_tree(folder)


def _close(files: list[int]) -> None:
    for fd in files:
        os.close(fd)


def _server_kind(launch: LaunchSpec) -> _ServerKind:
    """A native fork server would take a zero byte for the end of a word."""
    executes = launch.action == "execute"
    words = [*map(str, launch.argv if executes else ()), *map("".join, launch.env)]
    return _ServerKind(None if executes else launch.preloaded, "\0" not in "".join(words))


@cache
def _rlimits(resources: ResourceLimits) -> list[tuple[int, int]]:
    limits = {getattr(resource, name): most for name, most in resources.rlimits().items()}
    return [(limit, within_hard_limit(limit, most)) for limit, most in limits.items()]


def within_hard_limit(limit: int, wanted: int) -> int:
    """`wanted`, or the hard limit that this process has inherited if that is lower: no bot may raise it."""
    inherited = resource.getrlimit(limit)[1]
    return wanted if inherited == resource.RLIM_INFINITY else min(wanted, inherited)
