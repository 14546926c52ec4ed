"""The temporary folder of one run. It goes away however the run ends."""

import fcntl
import os
import py_compile
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self

from arena.folders import cache_folder, remove_tree
from arena.hosting.soundness import write_contents

_PREFIX = "arena-run-"
# Waits until the run has closed its pipe, which even SIGKILL does. The last bots may take a moment to die.
_CLEANER = 'read _; rm -rf "$0" || { sleep 1; chmod -R u+rwx "$0"; rm -rf "$0"; }'
# A bot cannot leave its process group, so GNU's `timeout` would end the whole bot unless it is told not to try.
_TIMEOUT = '#!/bin/sh\nexec {} --foreground "$@"\n'


class Workspace:
    """A folder with `bots/` (snapshots and builds), `scratch/` and `lib/` (what Arena gives every bot)."""

    def __init__(self) -> None:
        parent = _temporary_folder()
        _remove_abandoned(parent)
        self.root = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent)).resolve()
        self._cleaner = subprocess.Popen(
            ["/bin/sh", "-c", _CLEANER, self.root],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd="/",
            env={"PATH": os.defpath},
            start_new_session=True,
        )
        self._lock = os.open(self.root, os.O_RDONLY)
        try:
            self._fill()
        except BaseException:
            self.close()
            raise

    def _fill(self) -> None:
        fcntl.flock(self._lock, fcntl.LOCK_SH)
        for name in ("bots", "scratch", "lib/arena", "lib/bin"):
            (self.root / name).mkdir(parents=True)
        for name in ("__init__.py", "bot.py"):
            py_compile.compile(shutil.copyfile(Path(__file__).parents[1] / name, f"{self.root}/lib/arena/{name}"))

        if timeout := shutil.which("timeout", path=os.defpath):
            (self.root / "lib/bin/timeout").write_text(_TIMEOUT.format(timeout))
            (self.root / "lib/bin/timeout").chmod(0o755)
        write_contents(self.root / "lib", self.root / "lib")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._cleaner.returncode is None:
            with self._cleaner, suppress(OSError):
                remove_tree(self.root)
                self._cleaner.kill()  # Otherwise it tries again.
            os.close(self._lock)


def _temporary_folder() -> Path:
    """The system's temporary folder, unless it is mounted so that no compiled bot could run from it."""
    folder = Path(tempfile.gettempdir())
    if os.statvfs(folder).f_flag & getattr(os, "ST_NOEXEC", 0):
        folder = cache_folder()
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def _remove_abandoned(parent: Path) -> None:
    """Clear up after runs whose cleaner died with them, as at a power cut."""
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            lock = os.open(folder, os.O_RDONLY | os.O_NOFOLLOW | os.O_DIRECTORY)
            try:
                # A run locks its folder before it makes `bots`.
                if os.fstat(lock).st_uid == os.getuid() and (folder / "bots").exists():
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    remove_tree(folder)
            finally:
                os.close(lock)
