"""Tells by its name what a file or folder is for."""

import re
from pathlib import Path

GAME_FILE = "game.py"
BOTS_FOLDER = "bots"
STARTERS_FOLDER = "starters"

_CLUTTER = re.compile(
    r"\..*|#.*#|__pycache__|__MACOSX|node_modules|CVS|thumbs\.db|desktop\.ini"
    r"|.*(\.(pyc|swp|bak|orig|egg-info)|~|:Zone\.Identifier)",
    re.I | re.S,
)
_TEST = re.compile(r"tests|(test_.*|.*_test|conftest)\.py", re.S)
_MARKERS = ("results.db", "arena.log", "pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")


def is_clutter(name: str) -> bool:
    """Whether it is hidden, or left behind by a system, an editor or a tool."""
    return bool(_CLUTTER.fullmatch(name))


def is_readme(name: str) -> bool:
    return name.partition(".")[0].upper() in ("README", "LICENSE", "LICENCE")


def is_test(name: str) -> bool:
    return bool(_TEST.fullmatch(name))


def is_generated(folder: Path) -> bool:
    """Whether `folder` holds a tournament's results, a virtual environment or a cache."""
    return any((folder / marker).exists() for marker in _MARKERS)
