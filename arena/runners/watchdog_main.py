"""The watchdog's second process: it ends its parent when the heartbeat on its standard input stops, or is a `!`.

It runs as a script, and imports nothing of Arena.
"""

import os
import select
import signal
import sys


def is_stopped(pid: int) -> bool:
    import psutil

    try:
        return psutil.Process(pid).status() in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)
    except psutil.Error:
        return False


def listen(poll_seconds: float, max_polls: int, message: str) -> None:
    parent, silent_polls = os.getppid(), 0
    while silent_polls < max_polls:
        if select.select([0], [], [], poll_seconds)[0]:
            if not (beats := os.read(0, 4096)):
                return
            silent_polls = max_polls if b"!" in beats else 0
        else:
            silent_polls = 0 if silent_polls > 1 and is_stopped(parent) else silent_polls + 1
    if parent == os.getppid():
        try:
            print(message, end="", file=sys.stderr, flush=True)
        finally:
            os.kill(parent, signal.SIGQUIT)


if __name__ == "__main__":
    listen(float(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
