"""Starts a bot or a compiler in the sandbox, as a fork of the template."""

import os
import resource
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from arena.hosting import landlock, runtime
from arena.hosting.clock import FairClock, WallClock
from arena.hosting.guards import Guards
from arena.hosting.process import Pipes, Process
from arena.hosting.template import Template, orders
from arena.hosting.usage import Allowance, Usage
from arena.hosting.workspace import remove_tree


@dataclass(frozen=True, slots=True)
class Launch:
    """What to start, and what it may touch. `job` is one of the template's three."""

    job: Literal["python", "compile", "execute"]
    argv: list[str]
    folder: str
    allowance: Allowance
    read: tuple[str, ...] = ()
    write: tuple[str, ...] = ()
    tool: str | None = None
    """A compiler or interpreter whose libraries it needs."""


class Launcher:
    def __init__(self, root: Path, guards: Guards) -> None:
        self.root = root
        self.guards = guards
        self._lib = str(root / "lib")
        self._template = Template(root, guards)

    def new_scratch(self) -> str:
        scratch = f"{self.root}/scratch/{os.urandom(8).hex()}"
        os.mkdir(scratch, 0o700)
        return scratch

    def start(self, launch: Launch, scratch: str) -> Process:
        """Start a process, which then owns the folder `scratch`."""
        guards, allowance = self.guards, launch.allowance
        if self._template.broken:
            self._template.close()
            self._template = Template(self.root, guards)
        with ExitStack() as theirs, ExitStack() as on_failure:
            on_failure.callback(remove_tree, scratch)
            ends = [_pipe(on_failure, theirs, we_read) for we_read in (False, True, True, True)]
            files = [their_end for _, their_end in ends]
            if ruleset := landlock.Ruleset(guards.landlock) if guards.landlock else None:
                theirs.callback(os.close, ruleset.fd)
                files.append(ruleset.fd)
            pid = self._template.fork(files)
            on_failure.callback(self._template.reap, pid)
            if ruleset:
                ruleset.allow_runtime(runtime.readable(launch.tool))
                ruleset.allow_folders((*launch.read, self._lib, f"/proc/{pid}"), write=False)
                ruleset.allow_folders((*launch.write, scratch), write=True)
            may_fork = allowance.processes > 1 or not guards.filters
            bot_filter = guards.filters.for_bot(pid, may_fork) if guards.filters else b""
            process = Process(
                pid,
                Pipes(*(our_end for our_end, _ in ends)),
                self._template,
                FairClock(pid, may_fork) if guards.fair_clock else WallClock(),
                Usage(pid, scratch, allowance, may_fork, guards.fair_clock),
                orders(launch.job, launch.argv, launch.folder, scratch, _rlimits(allowance), bot_filter),
            )
            on_failure.pop_all()
        return process

    def close(self) -> None:
        self._template.close()


def _pipe(ours: ExitStack, theirs: ExitStack, we_read: bool) -> tuple[int, int]:
    reading, writing = os.pipe()
    our_end, their_end = (reading, writing) if we_read else (writing, reading)
    ours.callback(os.close, our_end)
    theirs.callback(os.close, their_end)
    os.set_blocking(our_end, False)
    return our_end, their_end


@cache
def _rlimits(allowance: Allowance) -> list[tuple[int, int]]:
    """No process may raise a hard limit that it inherits."""
    limits = []
    for name, most in allowance.rlimits().items():
        limit = getattr(resource, name)
        inherited = resource.getrlimit(limit)[1]
        limits.append((limit, most if inherited == resource.RLIM_INFINITY else min(most, inherited)))
    return limits
