"""The parent of a referee program. It ends all that the referee started, once the referee or the worker is gone.

It runs as a script, and imports nothing of Arena. Its standard input is a socket to the worker, which even SIGKILL
closes. On it goes the referee's exit code, or else why the referee could not be started.
"""

import _signal  # type: ignore[import-not-found]
import ctypes
import os
import select
import sys

PR_SET_CHILD_SUBREAPER = 36


def main(folder: str, *command: str) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    woken, wake = os.pipe()
    os.set_blocking(wake, False)
    _signal.set_wakeup_fd(wake)
    for number in (_signal.SIGCHLD, _signal.SIGTERM, _signal.SIGINT, _signal.SIGHUP):
        _signal.signal(number, lambda *_: None)
    try:
        referee = os.posix_spawnp(
            command[0],
            command,
            os.environ,
            file_actions=[(os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0)],
            setpgroup=0,
            setsigmask=(),
            setsigdef=(_signal.SIGPIPE, _signal.SIGXFSZ),
        )
    except OSError as error:
        report = str(error.strerror)
    else:
        report = str(wait_for(referee, woken))
        end_all(referee)
    try:
        os.write(0, report.encode())
    except OSError:
        import shutil

        shutil.rmtree(folder, ignore_errors=True)  # The worker is not there to do it.


def wait_for(referee: int, woken: int) -> int:
    while 0 not in select.select([0, woken], [], [])[0] and set(os.read(woken, 4096)) == {_signal.SIGCHLD}:
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == referee:
                return os.waitstatus_to_exitcode(ended[1])
    return -int(_signal.SIGKILL)


def end_all(referee: int) -> None:
    """Kill the referee's group, and then each orphan, which comes to this process even from a new session."""
    kill(-referee)
    while orphans := children():
        for orphan in orphans:
            kill(-orphan)
        if not (killed := [orphan for orphan in orphans if kill(orphan)]):
            return
        for orphan in killed:
            os.waitpid(orphan, 0)


def kill(pid: int) -> bool:
    try:
        os.kill(pid, _signal.SIGKILL)
    except OSError:
        return False
    return True


def children() -> list[int]:
    try:
        with open("/proc/thread-self/children", "rb") as file:
            return list(map(int, file.read().split()))
    except OSError:
        return []


if __name__ == "__main__":
    main(*sys.argv[1:])
    os._exit(0)
