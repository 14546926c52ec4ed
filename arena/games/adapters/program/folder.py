"""The copy of a referee's files. It also holds the command, so one hash covers both and no store holds code."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from arena.errors import SettingError
from arena.games.folders.copy import MAX_FILES, CopiedFile, FolderCopy
from arena.games.folders.names import BOTS_FOLDER, STARTERS_FOLDER, is_clutter, is_generated

MAX_BYTES = 256 * 2**20
_MANIFEST = ".arena-referee.json"


class Manifest(NamedTuple):
    """What a copy holds besides the contents of files."""

    name: str
    words: Sequence[str]
    folders: Sequence[str]
    executables: Sequence[str]


def copy_referee(name: str, words: Sequence[str], path: Path | None, base: Path) -> FolderCopy:
    """Copy the folder or file at `path`. With none, copy the files in `base` that `words` name."""
    folders: list[str] = []
    if path is None:
        inside = [os.path.normpath(word) for word in words if not os.path.isabs(word)]
        root, names = base, iter([one for one in inside if not one.startswith("../") and os.path.isfile(base / one)])
    elif os.path.isfile(path):
        root, names = path.parent, iter([path.name])
    else:
        root, names = path, _walk(path, folders)
    files = FolderCopy.read(root, names, MAX_BYTES).files
    manifest = Manifest(name, words, folders, [file.name for file in files if file.executable])
    return FolderCopy(tuple(sorted([*files, CopiedFile(_MANIFEST, json.dumps(manifest).encode(), False)])))


def manifest_of(copy: FolderCopy) -> Manifest | None:
    return next((Manifest(*json.loads(file.contents)) for file in copy.files if file.name == _MANIFEST), None)


def write_out(copy: FolderCopy, to: Path) -> None:
    """Write the files into a new folder, which the referee may change."""
    manifest = manifest_of(copy)
    assert manifest
    for folder in ("", *manifest.folders):
        (to / folder).mkdir(parents=True, exist_ok=True)
    executables = set(manifest.executables)
    for name, contents, _ in copy.files:
        if name != _MANIFEST:
            (to / name).parent.mkdir(parents=True, exist_ok=True)
            (to / name).write_bytes(contents)
            (to / name).chmod(0o700 if name in executables else 0o600)


def _walk(root: Path, folders: list[str]) -> Iterator[str]:
    """The names of the referee's files. Its folders, which may be empty, are added to `folders`."""

    def refuse(error: OSError) -> None:
        raise SettingError(f"the referee's folder {error.filename} cannot be read: {error.strerror}")

    for parent, inner, names in os.walk(root, onerror=refuse, followlinks=True):
        here, real = Path(parent), Path(parent).resolve()
        own = (BOTS_FOLDER, STARTERS_FOLDER) if here == root else ()
        inner[:] = sorted(
            name
            for name in inner
            if name == "node_modules" or not (is_clutter(name) or name in own or is_generated(here / name))
            if not real.is_relative_to((here / name).resolve())
        )
        folders += [str((here / name).relative_to(root)) for name in inner]
        if len(folders) > MAX_FILES:
            raise SettingError(f"the game {root} is over its limit of {MAX_FILES:,} folders")
        kept = [name for name in sorted(names) if not is_clutter(name) and os.path.isfile(here / name)]
        yield from (str((here / name).relative_to(root)) for name in kept)
