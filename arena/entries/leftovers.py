"""Tells a project's own files from what its tools and its tests have left in it."""

import re
from collections.abc import Callable, Collection
from enum import IntEnum
from functools import cache
from pathlib import PurePosixPath


class Kind(IntEnum):
    """How surely a file is no part of the bot. Only OWN files are compiled or tried, while there are any."""

    OWN = 0
    DEPENDENCY = 1
    """Somebody else's package, which the bot may load."""
    LIKELY_LEFTOVER = 2
    """Named like a test, an old copy or a build's output. The bot may still read it."""
    LEFTOVER = 3


_DEPENDENCIES = ("node_modules", "site-packages", "vendor")
_MARKERS = ("pyvenv.cfg", "CMakeCache.txt", "CACHEDIR.TAG")
_VENV_FOLDERS = ("bin", "Scripts", "lib", "Lib", "lib64", "Include", "share")
_LEFTOVER_FOLDER = re.compile(r"cmake-build-.*|CMakeFiles|nbproject|.*\.(egg-info|dSYM|xcodeproj)", re.S)
_LEFTOVER_FILE = re.compile(r"thumbs\.db|desktop\.ini|.*(\.(iml|o|obj|pyc|pdb|ilk|swp|bak|orig)|~)", re.I | re.S)
_LIKELY_FOLDER = re.compile(
    r"tests?|testing|__tests__|spec|benches|examples|build|dist|out|target|obj|debug|release|x64|gradle|venv"
    r"|(.*[-_ ])?(old|backups?|bak)",
    re.I,
)
_TEST_FILE = re.compile(r"tests?([_.].*)|.*([_.](test|spec)|[a-z]Tests?)\.\w+|conftest\.py", re.S)
_LIKELY_FILE = re.compile(
    rf"{_TEST_FILE.pattern}|setup\.py|build\.rs|.*\.config\.\w?js|.*\.class|.*[-_ .](old|backup|[Cc]opy)\.\w+", re.S
)


def is_test(name: PurePosixPath) -> bool:
    return bool(_TEST_FILE.fullmatch(name.name))


def classify(names: Collection[PurePosixPath]) -> Callable[[PurePosixPath], Kind]:
    """A function that gives the kind of a file in the project of `names`."""
    marked = {name.parent for name in names if name.name in _MARKERS or name.parent.name == "conda-meta"}
    marked |= {folder.parent for folder in marked if folder.name == "conda-meta"}
    # A tool that was run in the project's own folder marks that too.
    marked -= {name.parent for name in names if name.name == "CMakeLists.txt"}
    with_code = {PurePosixPath(), *(name.parent for name in names if name.suffix == ".py")}
    own_venvs = {name.parent for name in names if name.name == "pyvenv.cfg"} & with_code
    marked -= own_venvs

    @cache
    def of_folder(folder: PurePosixPath) -> Kind:
        if not folder.parts:
            return Kind.OWN
        inside_venv = folder.parent in own_venvs and folder.name in _VENV_FOLDERS
        if folder in marked or inside_venv or _LEFTOVER_FOLDER.fullmatch(folder.name):
            return Kind.LEFTOVER
        # Inside a package or a source tree, such names are its own: `node_modules/x/dist`, `src/main/java/test`.
        if (above := of_folder(folder.parent)) or folder.parent.parts.count("main"):
            return above
        if folder.name in _DEPENDENCIES:
            return Kind.DEPENDENCY
        return Kind.LIKELY_LEFTOVER if _LIKELY_FOLDER.fullmatch(folder.name) else Kind.OWN

    def of_file(name: PurePosixPath) -> Kind:
        if _LEFTOVER_FILE.fullmatch(name.name):
            return Kind.LEFTOVER
        return of_folder(name.parent) or (Kind.LIKELY_LEFTOVER if _LIKELY_FILE.fullmatch(name.name) else Kind.OWN)

    return of_file
