"""Chooses how a Python bot is forked: from which fork server, and with which modules of its own."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from arena.entries.project import Project
from arena.entries.recipes.python import package_of

# A fork costs more for every module that the fork server holds, so a bot gets the smallest that serves it.
BASIC_MODULES = ("bisect", "collections", "functools", "heapq", "itertools", "math", "random", "time")
_COMMON_MODULES = ("arena.bot", "copy", "dataclasses", "enum", "fractions", "json", "pathlib", "re", "signal", "typing")
_NUMPY_MODULES = ("numpy", "numpy.random")

_IMPORTED = re.compile(rb"^[ \t]*(?:from|import)[ \t]+([\w., \t]{1,200})", re.M)
_SCANNED_BYTES = 65536
_MAX_SCANNED = 50


@dataclass(frozen=True)
class PythonStart:
    """How a Python bot starts. `own_modules` hide the library's of the same names, as under `python bot.py`.

    Where that would do harm it is None, and the bot's folder is searched last: a bot named after a module means
    to import the real one, and a `random.py` in a bot's folder is a random player.
    """

    preloaded: tuple[str, ...]
    own_modules: tuple[str, ...] | None
    paths: tuple[str, ...]
    """More folders to search for modules, after the library."""
    package: str


def plan_start(project: Project, main: PurePosixPath, env: Mapping[str, str]) -> PythonStart:
    script, package = project.root / main, package_of(project, main)
    beside = sorted(path for path in script.parent.iterdir() if path.suffix == ".py" or (path / "__init__.py").exists())
    library = {*sys.stdlib_module_names, "arena", "numpy", "scipy"}
    own = tuple(path.stem for path in beside if path.stem in library)
    imported = {name for path in (script, *beside[:_MAX_SCANNED]) if path.is_file() for name in _imports(path)}
    preloaded: tuple[str, ...] = BASIC_MODULES
    # A module may read the environment as it is imported.
    if not env and imported & {name.partition(".")[0] for name in _COMMON_MODULES + _NUMPY_MODULES}:
        preloaded += _COMMON_MODULES + _NUMPY_MODULES if "numpy" in imported else _COMMON_MODULES
    # Its author may have run it from any folder above it. The last is the snapshot's home, with the project's name.
    above = [*map(str, script.parents[1 : len(main.parts) + 1]), *filter(None, env.get("PYTHONPATH", "").split(":"))]
    searched_last = package or "random" in own or script.stem in library
    return PythonStart(preloaded, None if searched_last else own, tuple(above), package)


def _imports(path: Path) -> set[str]:
    """The modules that a file seems to import. Only speed depends on this guess."""
    with path.open("rb") as file:
        return set(re.findall(r"\w+", b" ".join(_IMPORTED.findall(file.read(_SCANNED_BYTES))).decode()))
