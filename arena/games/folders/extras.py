"""The bots and starters in a game's folder. They are read where they lie, and are no part of its version."""

import os
from pathlib import Path

from arena.games.folders.names import BOTS_FOLDER, STARTERS_FOLDER, is_clutter, is_generated, is_readme, is_test

_NOT_PROGRAMS = (".md", ".txt", ".json", ".yaml", ".yml", ".toml", ".csv", ".log", ".h", ".hpp", ".o", ".class")


def bots_in(folder: Path) -> dict[str, Path]:
    """Each bot by its name in lower case. Of two with one name, the second keeps its extension."""
    bots: dict[str, Path] = {}
    # A source file comes before the program that was compiled from it.
    for path in sorted(_programs(folder / BOTS_FOLDER), key=lambda path: os.path.isfile(path) and not path.suffix):
        name = path.name.lower() if os.path.isdir(path) else path.stem.lower().removesuffix(".tar")
        bots.setdefault(path.name.lower() if name in bots else name, path)
    return bots


def starters_in(folder: Path) -> dict[str, Path]:
    """Each starter by its extension, such as `.py`."""
    files = [path for path in _programs(folder / STARTERS_FOLDER) if path.suffix and os.path.isfile(path)]
    return {path.suffix.lower(): path for path in reversed(files)}


def _programs(folder: Path) -> list[Path]:
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        return []
    return [
        folder / name
        for name in names
        if not (is_clutter(name) or is_readme(name) or is_test(name) or name.startswith("_") or name == "Makefile")
        and name.isprintable()
        and not name.lower().endswith(_NOT_PROGRAMS)
        and not is_generated(folder / name)
    ]
