"""Lets one run at a time have an output folder. The system releases the lock however the run ends."""

import errno
import fcntl
import os
import shlex
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.errors import SettingError
from arena.store.file_system import cannot_lock

_FILE = ".lock"
_MACHINE_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EMFILE, errno.ENFILE)


@contextmanager
def lock_folder(folder: Path, command: str) -> Iterator[None]:
    """Make `folder` and lock it. A run that is refused is told `command`, this process and the time."""
    path = folder / _FILE
    fd = _lock(path)
    try:
        os.ftruncate(fd, 0)
        with suppress(OSError):
            note = f"`{command}`, process {os.getpid()}, begun {time.strftime('%Y-%m-%d %H:%M:%S')}"
            os.write(fd, note.encode(errors="replace"))
        yield
    finally:
        with suppress(OSError):
            path.unlink()
        os.close(fd)


def _lock(path: Path) -> int:
    while True:
        fd = _open(path)
        try:
            # Unlike flock's, this kind of lock does not pass to child processes.
            fcntl.lockf(fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            owner = os.read(fd, 4096).decode(errors="replace") or "it has just begun"
            os.close(fd)
            advice = _advice(path.parent, owner)
            raise SettingError(f"another run is already using {path.parent} ({owner}). {advice}") from None
        except OSError as error:
            os.close(fd)
            raise SettingError(cannot_lock(path.parent, error.strerror)) from error
        # The last owner may have removed the file between our opening and our locking it.
        if os.fstat(fd).st_nlink:
            return fd
        os.close(fd)


def _advice(folder: Path, owner: str) -> str:
    if not owner.startswith("`arena serve "):
        return "Wait for it or stop it, or give this run another folder with --output."
    # A league never ends by itself, and another folder would have none of its submitted bots.
    report = f"arena report {shlex.quote(str(folder))}"
    return f"That league plays its games itself, and `{report}` shows its standings. For anything else, stop it first."


def _open(path: Path) -> int:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    except OSError as error:
        if error.errno in _MACHINE_ERRNOS:
            raise
        why = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        raise SettingError(
            f"cannot write results to {path.parent} ({why}). Choose another folder with `output` or --output."
        ) from error
