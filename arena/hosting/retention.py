"""Removes the snapshots and builds that a league has no more use for, so that its disk does not fill."""

import fcntl
import os
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.folders import remove_tree
from arena.hosting.build_cache import remove_cached
from arena.hosting.soundness import FilesLost

GRACE_SECONDS = 600
"""How long a snapshot stays after another process has used it, since it may be on its way into the field."""


@contextmanager
def in_use(home: Path) -> Iterator[None]:
    """Keep a snapshot from being removed by the process that owns the workspace."""
    try:
        lock = os.open(home, os.O_RDONLY)
    except FileNotFoundError:
        raise FilesLost.at(home) from None
    try:
        # A bot can lock its own folder too, and must not make anyone wait by that.
        with suppress(OSError):
            os.utime(lock)
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        yield
    finally:
        with suppress(OSError):
            os.utime(lock)
        os.close(lock)


class Sweeper:
    """Removes snapshots from the workspace at `root`, for the process that owns it."""

    def __init__(self, root: Path) -> None:
        self._bots = root / "bots"
        self._entered: dict[str, int] = {}
        """For each snapshot that has been in the field, the time of its folder when it came in."""

    def note_entered(self, home: Path) -> None:
        with suppress(OSError):
            self._entered[home.name] = home.stat().st_mtime_ns

    def sweep(self, needed: Collection[Path]) -> None:
        """Remove all but the `needed` homes and those that other processes use. A failure only costs room."""
        with suppress(OSError):
            for name in set(os.listdir(self._bots)) - {home.name for home in needed}:
                with suppress(OSError):
                    self._remove_if_unused(self._bots / name)

    def _remove_if_unused(self, home: Path) -> None:
        lock = os.open(home, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            used = os.fstat(lock)
            if used.st_mtime_ns == self._entered.get(home.name) or time.time() - used.st_mtime > GRACE_SECONDS:
                self._entered.pop(home.name, None)
                # Nobody may find half of it under its name.
                remove_tree(home.rename(home.with_name(f"old-{os.urandom(8).hex()}")))
                remove_cached(home)
        finally:
            os.close(lock)
