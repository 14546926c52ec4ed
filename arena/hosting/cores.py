"""Gives each worker a core of its own. A game is fastest, and its clock fairest, when it stays on one."""

import errno
import math
import os
import socket

from arena.hosting.cpu_quota import cpu_quota

_MAX_SHARERS = 64


def allowed_cores() -> int:
    """How many cores this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usable_cores() -> int:
    """How many cores this process can keep busy, under its control group's quota."""
    cores = allowed_cores()
    return min(cores, math.ceil(cpu_quota() or cores))


def pin_to_core() -> None:
    """Pin this thread, and all that it starts, to the core that the fewest workers of any run have taken."""
    if not hasattr(os, "sched_setaffinity"):
        return
    cores = sorted(os.sched_getaffinity(0))
    with socket.socket(socket.AF_UNIX) as claim:
        for sharers in range(_MAX_SHARERS):
            for core in cores:
                try:
                    # A name in the abstract namespace is a machine-wide lock that ends with its process.
                    claim.bind(f"\0arena-core-{core}-{sharers}")
                except OSError as error:
                    if error.errno != errno.EADDRINUSE:
                        return
                else:
                    claim.detach()
                    os.sched_setaffinity(0, {core})
                    return
