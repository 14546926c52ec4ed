"""A bot's copied files, as the code that chooses its main file and builds it sees them."""

import os
import re
from functools import cached_property
from pathlib import Path, PurePosixPath

from arena.entries.leftovers import Kind, classify

_MAX_READ = 4 * 2**20
_NOT_CODE = re.compile(r'//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|\'\\?.\'', re.S)


class Project:
    """The files under `root`. The links that Arena adds to a snapshot are not among them."""

    def __init__(self, root: Path) -> None:
        self.root = root

    @cached_property
    def names(self) -> list[PurePosixPath]:
        found = []
        for folder, folders, files in os.walk(self.root):
            folders[:] = [name for name in folders if name != "__pycache__"]
            found += [Path(folder, name) for name in files if not os.path.islink(f"{folder}/{name}")]
        return sorted(PurePosixPath(path.relative_to(self.root)) for path in found)

    @cached_property
    def own(self) -> list[PurePosixPath]:
        """The files that are no tests, dependencies or leftovers."""
        return [name for name in self.names if self.kinds[name] is Kind.OWN]

    @cached_property
    def kinds(self) -> dict[PurePosixPath, Kind]:
        kind_of = classify(set(self.names))
        return {name: kind_of(name) for name in self.names}

    def find(self, *suffixes: str, up_to: Kind = Kind.OWN) -> list[PurePosixPath]:
        return [name for name in self.names if name.suffix.lower() in suffixes and self.kinds[name] <= up_to]

    def named(self, file_name: str) -> list[PurePosixPath]:
        """The project's own files of this name, those nearest the top first."""
        return sorted((name for name in self.own if name.name == file_name), key=lambda name: len(name.parts))

    def nearest(self, file_name: str, to: PurePosixPath) -> PurePosixPath | None:
        """The file of this name in the folder of `to`, or in the nearest one above it."""
        return next((folder / file_name for folder in to.parents if folder / file_name in self.kinds), None)

    def resolve(self, folder: PurePosixPath, path: object) -> PurePosixPath | None:
        """The file that a manifest in `folder` means by `path`, if it is one of the project's."""
        name = PurePosixPath(os.path.normpath(folder / str(path).replace("\\", "/")))
        return name if name in self.kinds else None

    def text(self, name: PurePosixPath) -> str:
        with (self.root / name).open("rb") as file:
            return file.read(min(_MAX_READ, os.fstat(file.fileno()).st_size)).decode(errors="replace")

    def code(self, name: PurePosixPath) -> str:
        """The text of a file in a language like C, without its comments and strings."""
        return _NOT_CODE.sub(" ", self.text(name))
