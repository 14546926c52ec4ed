"""Finds out which guards this machine offers."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from arena.errors import SettingError
from arena.hosting import procfs
from arena.sandbox import landlock, readable, seccomp

RISKS = {
    "Landlock": "bots can read and change your files",
    "seccomp": "bots can use the network and reach other processes",
    "dropped capabilities": "bots keep this user's privileges",
}


@dataclass(frozen=True)
class Guards:
    """The guards that are in force. `landlock` is its version, or 0."""

    sandboxed: bool
    landlock: int
    filters: seccomp.Filters | None
    fair_clock: bool

    @property
    def in_force(self) -> tuple[str, ...]:
        return (*self._sandbox, "resource limits", "fair clock" if self.fair_clock else "wall clock")

    @property
    def missing(self) -> tuple[str, ...]:
        """The parts of the sandbox that are not in force."""
        return tuple(name for name in RISKS if name not in self._sandbox)

    @property
    def complete(self) -> bool:
        return not self.missing

    @property
    def warning(self) -> str | None:
        """A warning of the missing guards that the organiser did not turn off."""
        lacks = [f"no {name}, so {RISKS[name]}" for name in self.missing if self.sandboxed]
        if not self.fair_clock:
            lacks.append("no fair clock, so bots are timed by the wall clock and a busy machine can cost them games")
        return f"this machine has {'; '.join(lacks)}." if lacks else None

    @property
    def limits_signals(self) -> bool:
        """Whether a bot may signal only its first process, for want of Landlock's own guard on signals."""
        return self.filters is not None and self.landlock < landlock.SIGNALS_SINCE

    @property
    def drops_capabilities(self) -> bool:
        return self.sandboxed and sys.platform == "linux"

    @property
    def _sandbox(self) -> list[str]:
        present = (self.landlock, self.filters, self.drops_capabilities)
        return [name for name, found in zip(RISKS, present, strict=True) if found]


def find_guards(mode: str) -> Guards:
    """The guards for `sandbox: auto`, `required` or `off`."""
    if mode == "off":
        return Guards(False, 0, None, procfs.available())
    version = landlock.version()
    guards = Guards(True, version, seccomp.compile_filters(version), procfs.available())
    if mode == "required" and not guards.complete:
        raise SettingError(
            f"the sandbox is required, but this machine has no {' and no '.join(guards.missing)}. It needs Linux 5.13 "
            "or later with Landlock enabled, and libseccomp. With `sandbox: auto`, bots run without the missing guards."
        )
    return guards


def exposed(paths: Iterable[Path]) -> list[Path]:
    """Those of `paths` that lie among the libraries that every bot may read. An installed engine is no secret."""
    private = [
        path
        for path in paths
        if not (path.parent == Path("/usr/games") and os.access(path, os.X_OK) and path.is_file())
    ]
    return [path for path in private if any(map(path.resolve().is_relative_to, readable.library_paths()))]
