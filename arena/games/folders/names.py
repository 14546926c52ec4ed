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
_PROGRAM = re.compile(
    r".*\.(pyw?|ipynb|[mc]?js|ts|c|cc|cpp|cxx|h|hpp|rs|java|kt|scala|go|sh|bash|rb|pl|lua|php|cs|hs|ml|jl|nim|zig|swift"
    r"|o|class|jar|exe|zip|tar|tgz|tar\.\w+)",
    re.I | re.S,
)
_PROJECT_FILE = re.compile(
    r"(notes|todo|changelog|requirements[\w-]*)(\.txt)?|Makefile|Dockerfile|pyproject\.toml|setup\.cfg|(pytest|tox)\.ini"
    r"|nohup\.out|.*\.(log|lock)",
    re.I | re.S,
)
_MARKERS = ("results.db", "arena.log", ".arena-export", "pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")


def is_clutter(name: str) -> bool:
    """Whether it is hidden, or left behind by a system, an editor or a tool."""
    return bool(_CLUTTER.fullmatch(name))


def is_readme(name: str) -> bool:
    return name.partition(".")[0].upper() in ("README", "LICENSE", "LICENCE")


def is_test(name: str) -> bool:
    return bool(_TEST.fullmatch(name))


def is_document(name: str) -> bool:
    return name.lower().endswith((".md", ".rst", ".html", ".pdf"))


def is_program(name: str) -> bool:
    """Whether it is source code, something compiled, or an archive such as a bot is handed in as."""
    return bool(_PROGRAM.fullmatch(name))


def is_project_file(name: str) -> bool:
    """Whether it is a note, a log or a tool's settings, if it lies at the top of a project."""
    return bool(_PROJECT_FILE.fullmatch(name))


def is_generated(folder: Path) -> bool:
    """Whether `folder` holds a tournament's results, an export, a virtual environment or a cache."""
    return any((folder / marker).exists() for marker in _MARKERS)
