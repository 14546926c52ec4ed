"""Saves a test that has a cache of its own from compiling the fork servers again."""

import os
from pathlib import Path


def share_fork_servers(cache):
    """Let the folder `cache` use those that the other tests have compiled."""
    link = cache / "arena/fork-servers"
    if (usual := os.environ.get("XDG_CACHE_HOME")) and not link.exists():
        (shared := Path(usual, "arena/fork-servers")).mkdir(parents=True, exist_ok=True)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(shared)
