"""Chooses how a Python bot is forked: from which template, and with which modules of its own."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

# A fork costs more for every module that the template holds, so a bot gets the smallest that serves it.
LEAN = ("bisect", "collections", "functools", "heapq", "itertools", "math", "random", "time")
_COMMON = ("arena.bot", "copy", "dataclasses", "enum", "fractions", "json", "pathlib", "re", "signal", "typing")
_NUMPY = ("numpy", "numpy.random")

_IMPORTED = re.compile(rb"^[ \t]*(?:from|import)[ \t]+([\w., \t]{1,200})", re.M)
_HEAD = 65536
_MAX_SCANNED = 50


@dataclass(frozen=True)
class Script:
    """`own_modules` hide the library's of the same names, as under `python bot.py`.

    Where that would do harm it is None, and the bot's folder is searched last: a bot named after a module means
    to import the real one, and a `random.py` in a bot's folder is a random player.
    """

    warm: tuple[str, ...]
    own_modules: tuple[str, ...] | None


def examine(script: Path) -> Script:
    beside = sorted(path for path in script.parent.iterdir() if path.suffix == ".py" or (path / "__init__.py").exists())
    library = {*sys.stdlib_module_names, "arena", "numpy", "scipy"}
    own = tuple(path.stem for path in beside if path.stem in library)
    imported = {name for path in (script, *beside[:_MAX_SCANNED]) if path.is_file() for name in _imports(path)}
    warm: tuple[str, ...] = LEAN
    if imported & {name.partition(".")[0] for name in _COMMON + _NUMPY}:
        warm += _COMMON + _NUMPY if "numpy" in imported else _COMMON
    return Script(warm, None if "random" in own or script.stem in library else own)


def _imports(path: Path) -> set[str]:
    """A guess that only speed depends on."""
    with path.open("rb") as file:
        return set(re.findall(r"\w+", b" ".join(_IMPORTED.findall(file.read(_HEAD))).decode()))
