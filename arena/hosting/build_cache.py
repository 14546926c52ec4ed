"""Keeps compiled bots between runs. The cache only saves time, so no failure of it is an error."""

import hashlib
import os
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from arena.entries import recipes
from arena.entries.snapshot import Snapshot
from arena.folders import cache_folder, empty_folder, publish, remove_tree
from arena.hosting.guards import Guards
from arena.hosting.soundness import is_whole
from arena.referee.limits import MB

MAX_BUILDS = 1000
MAX_BYTES = 1024 * MB
_UNUSED_DAYS = 30


def place_in_cache(snapshot: Snapshot, tool: str, guards: Guards) -> Path:
    """It is named by all that a build depends on. The guards count: outside the sandbox, it may include any file."""
    installed = os.stat(tool)
    parts = (_recipes_hash(), tool, installed.st_size, installed.st_mtime, guards.complete)
    return cache_folder() / "builds" / f"{snapshot.home.name}-{hashlib.sha256(repr(parts).encode()).hexdigest()[:16]}"


def runtime_place_in_cache(command: Sequence[str]) -> Path:
    """The place of the start-up file for a runtime with its flags."""
    installed = os.stat(command[0])
    parts = (_recipes_hash(), *command, installed.st_size, installed.st_mtime)
    return cache_folder() / "builds" / f"runtime-{hashlib.sha256(repr(parts).encode()).hexdigest()[:32]}"


@cache
def _recipes_hash() -> str:
    files = sorted(path for path in Path(recipes.__file__).parent.iterdir() if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def copy_from_cache(cached: Path, out: Path) -> bool:
    """Copy a build if the cache has all of it. One that has lost a file, or part of one, is dropped."""
    with suppress(OSError):
        shutil.copytree(cached, out, dirs_exist_ok=True)
    if not is_whole(out):
        empty_folder(out)
        with suppress(OSError):
            remove_tree(cached)
        return False
    with suppress(OSError):
        os.utime(cached)
    return True


def copy_to_cache(out: Path, cached: Path) -> None:
    """Add a build to the cache, and drop the old ones."""
    draft = cached.with_name(f"draft-{os.urandom(8).hex()}")
    with suppress(OSError):
        cached.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        try:
            shutil.copytree(out, draft)
            publish(draft, cached)
        finally:
            remove_tree(draft)
        _drop_old(cached.parent)


def remove_cached(home: Path) -> None:
    """Take the builds of the snapshot at `home` out of the cache."""
    for cached in list((cache_folder() / "builds").glob(f"{home.name}-*")):
        remove_tree(cached)


def _drop_old(builds: Path) -> None:
    """Keep the builds that were used last, within the cache's limits."""
    room = MAX_BYTES
    used = sorted(((build.stat().st_mtime, build) for build in builds.iterdir()), reverse=True)
    for place, (used_at, build) in enumerate(used):
        room -= sum(os.lstat(f"{parent}/{name}").st_size for parent, _, names in os.walk(build) for name in names)
        if place >= MAX_BUILDS or room < 0 or time.time() - used_at > _UNUSED_DAYS * 86_400:
            remove_tree(build)
