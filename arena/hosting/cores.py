"""Gives each worker a core of its own. A game is fastest, and its clock fairest, when it stays on one."""

import errno
import math
import os
import socket
from contextlib import suppress
from pathlib import Path

_MAX_SHARERS = 64


def usable_cores() -> int:
    """How many cores this process may use, a container's quota included."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        return min(cores, math.ceil(int(quota) / int(period)))
    return cores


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
