"""Lets the kernel freeze a bot in the very call that writes its answer, which saves waking it only to stop it.

The referee still sends its own SIGSTOP, so no guard depends on this.
"""

import fcntl
import os
import sys
from signal import SIGSTOP


def freeze_on_write(pipe: int, group: int) -> bool:
    """Have each write to the pipe that we read stop a process group. Return whether the system can."""
    if sys.platform != "linux":
        return False
    try:
        fcntl.fcntl(pipe, fcntl.F_SETSIG, SIGSTOP)
        fcntl.fcntl(pipe, fcntl.F_SETOWN, -group)
        fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_NONBLOCK | os.O_ASYNC)
    except OSError:
        return False
    return True


def stop_freezing_on_write(pipe: int) -> None:
    """Once this returns, no signal from the pipe is on its way."""
    fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_NONBLOCK)
