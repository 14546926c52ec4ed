"""The release of Arena and of Python, which a runner and its workers must share to play the same games."""

import sys
from pathlib import Path

import arena
from arena.games.adapters.plugin.loading import version_of
from arena.games.builtin.bots import BOTS


def _release() -> str:
    """The versions of Arena and Python, and a hash of the code: two installs from git may share a version number."""
    package = Path(arena.__file__).parent
    files = [file for file in sorted(package.rglob("*.py")) if not file.is_relative_to(BOTS)]
    code = version_of(file.read_bytes() for file in files if file.stem.isidentifier())
    return f"Arena {arena.__version__} (code {code[:8]}) on Python {sys.version_info[0]}.{sys.version_info[1]}"


RELEASE = _release()
"""The release at import, which is what a long-lived worker runs whatever has been installed since."""


def other_release(ours: str, coordinators: str) -> str:
    return f"it has another version: {ours}, where this run has {coordinators}. Install the same, and restart it."
