"""Reads the CPU quota of this process's control group, in either version of cgroups."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_SELF = Path("/proc/self")


def cpu_quota(process: Path = _SELF) -> float | None:
    """The cores' worth of time that the process may use: the least of its group's quota and those above it."""
    try:
        quotas = [_quota_of(group) for group in _groups(process)]
    except (OSError, ValueError):
        return None
    return min(filter(None, quotas), default=None)


def _groups(process: Path) -> Iterator[Path]:
    """The folders of its group and of that group's parents, as far up as they are mounted."""
    own = {}
    for line in os.fsdecode((process / "cgroup").read_bytes()).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or "cpu" in controllers.split(","):
            own["cgroup" if controllers else "cgroup2"] = PurePosixPath(path)
    for line in os.fsdecode((process / "mountinfo").read_bytes()).split("\n"):
        mount, _, source = line.partition(" - ")
        kind, *_, options = source.split() or ("", "")
        if kind in own and (kind == "cgroup2" or "cpu" in options.split(",")):
            root, folder = map(_unescape, mount.split(" ")[3:5])
            # A container may see its own group at the top of the mount, under a name that is the host's.
            inside = own[kind].is_relative_to(root) and ".." not in own[kind].parts
            group = own[kind].relative_to(root) if inside else PurePosixPath()
            yield from (Path(folder, one) for one in (group, *group.parents))


def _quota_of(group: Path) -> float | None:
    """With no quota, version 2 has `max` and version 1 has -1."""
    for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):
            quota, period = (int(word) for file in files for word in (group / file).read_text().split())
            return quota / period if quota > 0 and period > 0 else None
    return None


def _unescape(path: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), path)
