"""What must be the same on two machines for them to play the same games."""

import sys
from pathlib import Path

import arena
from arena.games.plugin.loading import version_of

_PLAYING_CODE = (
    "bot.py",
    *(f"{package}/**/*.py" for package in ("games", "referee", "hosting", "tournament/local", "tournament/cluster")),
    *(f"tournament/{module}.py" for module in ("packing", "runner")),
)


def _release() -> str:
    """Two installs from git may share a version number, so the code itself is hashed too."""
    package = Path(arena.__file__).parent
    files = [file for pattern in _PLAYING_CODE for file in sorted(package.glob(pattern))]
    code = version_of(file.read_bytes() for file in files if file.stem.isidentifier())
    return f"Arena {arena.__version__} (code {code[:8]}) on Python {sys.version_info[0]}.{sys.version_info[1]}"


RELEASE = _release()
"""As it was at import, which is what a long-lived worker runs whatever has been installed since."""


def other_release(ours: str, coordinators: str) -> str:
    return f"it has another version: {ours}, where this run has {coordinators}. Install the same, and restart it."
