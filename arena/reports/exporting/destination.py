"""The folder that an export writes. It appears whole, and never mixes with what was there."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from arena.authoring.starters.writing import make_folder, write_new
from arena.config.load import holds_championship
from arena.errors import SettingError
from arena.folders import remove_tree
from arena.store.database import FILE
from arena.text import printable

_MARK = ".arena-export"
_SITE_FOLDERS = ("public", "public_html", "www", "wwwroot", "htdocs", "_site")


class Destination:
    """A folder that is new, empty or an earlier export, and holds none of `inputs`. Raises SettingError otherwise."""

    def __init__(self, folder: Path, inputs: Collection[Path]) -> None:
        self.folder = Path(os.path.realpath(folder))
        self.earlier: Path | None = None
        """Where an earlier export was moved to."""
        self._shown = shown = printable(str(folder))
        if os.path.lexists(self.folder) and not os.path.isdir(self.folder):
            raise SettingError(f"{shown} is a file. Give a new or an empty folder")
        if self._is_occupied() and not os.path.isfile(self.folder / _MARK):
            raise SettingError(f"{shown} has files in it, and is left as it is. Give a new or an empty folder")
        if self._is_occupied() and any(path.is_relative_to(self.folder) for path in [Path.cwd(), *inputs]):
            raise SettingError(f"{shown} is an earlier export that is in use, so it cannot be moved. Give a new folder")

    def check_private(self, outputs: Collection[Path]) -> list[str]:
        """Refuse a place within an output folder. Return a warning if some other folder above it may be published."""
        for above in (self.folder, *self.folder.parents):
            if above in outputs or os.path.exists(above / FILE) or holds_championship(above):
                raise SettingError(
                    f"{self._shown} is in the output folder {printable(str(above))}, whose pages are for publishing. "
                    "Grades and feedback are private: give a folder elsewhere"
                )
        for above in (self.folder, *self.folder.parents):
            holds_outputs = above.name == "reports" and any(output.parent == above for output in outputs)
            if holds_outputs or above.name.lower() in _SITE_FOLDERS or os.path.exists(above / "index.html"):
                return [f"{printable(str(above))} looks like a folder that is published. If it is, move the export out"]
        return []

    @contextmanager
    def writing(self, private: bool) -> Iterator[Path]:
        """An empty draft, which takes the folder's place unless the block raises."""
        # An empty folder may be a shell's working folder or a mount point, so it is filled and not replaced.
        fills = self.folder.is_dir() and not self._is_occupied()
        draft = (self.folder if fills else self.folder.parent) / f"{_MARK}-{os.urandom(4).hex()}"
        make_folder(draft)
        try:
            with suppress(OSError):  # Some file systems have no permissions.
                for folder in [draft, *[self.folder] * fills] if private else ():
                    folder.chmod(0o700)
            write_new(draft / _MARK, b"`arena export` wrote this folder, and moves it aside to write it again.\n")
            if private:
                write_new(draft / ".gitignore", b"*\n")
            yield draft
            if fills:
                for path in list(draft.iterdir()):
                    path.rename(self.folder / path.name)
                return
            if self.folder.exists():
                names = (self.folder.with_name(f"{self.folder.name}.old-{number}") for number in count(1))
                self.earlier = self.folder.rename(next(name for name in names if not os.path.lexists(name)))
            draft.rename(self.folder)
        finally:
            remove_tree(draft)

    def _is_occupied(self) -> bool:
        try:
            return os.path.isdir(self.folder) and bool(os.listdir(self.folder))
        except OSError as error:
            raise SettingError(f"{self._shown} cannot be read: {error.strerror}. Choose another place") from None
