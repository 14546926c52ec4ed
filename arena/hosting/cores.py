"""Gives each worker cores of its own. A game is fastest, and its clock fairest, when it stays on them."""

import errno
import math
import os
import socket
from contextlib import suppress
from itertools import product
from typing import Any

from arena.errors import MachineError
from arena.hosting.cpu_quota import cpu_quota

_MAX_SHARERS = 64
_NO_PRIORITY: Any = os.sched_param(0) if hasattr(os, "sched_param") else None
_own_cores: list[int] = []
"""The cores that this process is pinned to, if it is."""


def allowed_cores() -> int:
    """How many cores this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usable_cores() -> int:
    """How many cores this process can keep busy, under its control group's quota."""
    cores = allowed_cores()
    return min(cores, math.ceil(cpu_quota() or cores))


def cores_problem(count: int) -> str | None:
    """Why a bot cannot be given `count` cores here, if it cannot."""
    have = allowed_cores()
    return f"limits.cores is {count}, and this machine lets Arena use only {have}" if count > have else None


def pin_to_cores(count: int = 1) -> None:
    """Pin this thread, and all that it starts, to the cores that the fewest workers of any run have taken."""
    if problem := cores_problem(count):
        raise MachineError(problem)
    if not hasattr(os, "sched_setaffinity"):
        return
    taken: list[int] = []
    for sharers, core in product(range(_MAX_SHARERS), sorted(os.sched_getaffinity(0))):
        if core in taken:
            continue
        with socket.socket(socket.AF_UNIX) as claim:
            try:
                # A name in the abstract namespace is a machine-wide lock that ends with its process.
                claim.bind(f"\0arena-core-{core}-{sharers}")
            except OSError as error:
                if error.errno != errno.EADDRINUSE:
                    return
                continue
            claim.detach()
        taken.append(core)
        if len(taken) == count:
            os.sched_setaffinity(0, taken)
            _own_cores[:] = taken
            return


def stop_preempting() -> bool:
    """Let whatever runs on this thread's core finish its time slice before this thread wakes. Return whether it will.

    An engine then writes many lines for each time that the referee reads, and keeps its caches.
    """
    try:
        if usual := os.sched_getscheduler(0) == os.SCHED_OTHER:
            os.sched_setscheduler(0, os.SCHED_BATCH, _NO_PRIORITY)
    except (AttributeError, OSError):
        return False
    return usual


def preempt_again() -> None:
    os.sched_setscheduler(0, os.SCHED_OTHER, _NO_PRIORITY)


def confine(pid: int, count: int) -> None:
    """Keep a bot to `count` of this worker's cores, where another bot of the field may use more."""
    if count < len(_own_cores):
        with suppress(ProcessLookupError):
            os.sched_setaffinity(pid, _own_cores[:count])
