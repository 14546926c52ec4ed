"""Enters a bot in a tournament file: all of it happens, or none."""

import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from arena.authoring.editing import Editor
from arena.config.document import Node, read_bytes
from arena.config.entries import SUBMITTED, Listing
from arena.config.load import load_config
from arena.config.naming import find_bot, name_of
from arena.config.problems import Problems
from arena.config.values import parse_name
from arena.entries.entry import Entry
from arena.entries.layout import files_of, is_bot, is_ignored
from arena.errors import SettingError
from arena.text import quoted

ASIDE = ".replaced"
"""Hidden, so that no glob finds the old copies."""


@dataclass(frozen=True)
class _Listed:
    item: Node
    entry: Entry


class FileSubmission:
    """Making one refuses all that can be refused before the check. `entry` is the bot to check."""

    def __init__(self, bot: str, file: Path, name: str | None, may_replace: bool) -> None:
        self.config = load_config(file, need_bots=False)
        self._file = file
        self._may_replace = may_replace
        own_name, self._source = find_bot(bot, Path.cwd(), self.config.game)
        self._name = _file_name(own_name if name is None else name, self._source)
        self._folder = self.config.path.parent / SUBMITTED
        self._copy = self._folder / (self._name + ("" if self._source.is_dir() else self._source.suffix))
        editor = Editor(read_bytes(file, Problems(file)), file)
        holder = self._holder(editor)
        self._displaced(editor)
        old = holder.entry if holder else Entry(self._name, None, reuse=self.config.reuse)
        self.entry = replace(old, path=self._source)

    def enter(self) -> list[str]:
        """Copy the bot and list it. Return sentences on what was done."""
        try:
            with _locked(self.config.path.parent), ExitStack() as undo:
                told = self._enter(undo)
                undo.pop_all()
        except (PermissionError, FileExistsError, NotADirectoryError) as error:
            raise SettingError(f"cannot write {error.filename}: {error.strerror}. Nothing was changed") from None
        return told

    def _enter(self, undo: ExitStack) -> list[str]:
        # Read again: another submission may have ended during this one's check.
        editor = Editor(read_bytes(self._file, Problems(self._file)), self._file)
        holder, displaced = self._holder(editor), self._displaced(editor)
        if holder and _same(holder.entry.path, self._source):
            return [f"{self._name} is already entered: line {holder.item.line} of {self._file} lists this very file."]
        told = self._place_copy(displaced, undo)
        return [*told, self._list_copy(editor, holder)]

    def _list_copy(self, editor: Editor, holder: _Listed | None) -> str:
        path = f"{SUBMITTED}/{self._copy.name}"
        matching = next((one.item for one in self._listed(editor) if _same(one.entry.path, self._copy)), None)
        if holder is None or _same(holder.entry.path, self._copy) or self._listing().has_glob(holder.item):
            if matching:
                return f"Line {matching.line} of {self._file} already lists it."
            _replace_file(self._file, editor.with_bot(path))
            return f"Added it to `bots` in {self._file}."
        old = f"line {holder.item.line} of {self._file}"
        if matching is None:
            _replace_file(self._file, editor.with_path(holder.item, path))
            return f"Changed {old} to list it."
        if holder.entry.args:
            raise SettingError(
                f"line {matching.line} would list the copy without the `args` of {old}. Edit it yourself"
            )
        _replace_file(self._file, editor.without(holder.item))
        return f"Took out {old}, as line {matching.line} lists the copy."

    def _place_copy(self, displaced: list[Path], undo: ExitStack) -> list[str]:
        if _same(self._source, self._copy):
            return [f"{self._name} is at {_near(self._copy)}.", *(self._set_aside(old, undo) for old in displaced)]
        _make_folder(self._folder, undo)
        with tempfile.TemporaryDirectory(dir=self._folder, prefix=".new-") as drafts:
            draft = _copy_bot(self._source, Path(drafts, "bot"))
            asides = [self._set_aside(old, undo) for old in displaced]
            draft.rename(self._copy)
            undo.callback(shutil.rmtree if self._copy.is_dir() else os.unlink, self._copy)
        return [f"Copied {self._name} to {_near(self._copy)}.", *asides]

    def _set_aside(self, old: Path, undo: ExitStack) -> str:
        _make_folder(self._folder / ASIDE, undo)
        shelf = tempfile.mkdtemp(dir=self._folder / ASIDE, prefix=time.strftime("%Y-%m-%d-%H%M%S-"))
        undo.callback(os.rmdir, shelf)
        kept = Path(shutil.move(old, Path(shelf, old.name)))
        undo.callback(shutil.move, kept, old)
        return f"Kept the old {_near(old)} as {_near(kept)}."

    def _holder(self, editor: Editor) -> _Listed | None:
        """The entry that has the name now."""
        holder = next((one for one in self._listed(editor) if one.entry.name == self._name), None)
        if holder and holder.entry.command:
            place = f"{self._file}:{holder.item.line}"
            raise SettingError(f"{place}: {quoted(self._name)} is a bot with a `command`. Choose another --name")
        if holder and not self._may_replace and not _same(holder.entry.path, self._source):
            raise self._taken(f"line {holder.item.line} of {self._file}")
        return holder

    def _displaced(self, editor: Editor) -> list[Path]:
        """The files that must make way: those of this name in entries/, and one that a glob would go on finding."""
        beside = self._folder.iterdir() if self._folder.is_dir() else ()
        paths = {path for path in beside if path == self._copy or (name_of(path) == self._name and is_bot(path))}
        holder = self._holder(editor)
        if holder and holder.entry.path and self._listing().has_glob(holder.item):
            paths.add(holder.entry.path)
        displaced = sorted(path for path in paths if not _same(path, self._source))
        if displaced and not self._may_replace:
            raise self._taken(_near(displaced[0]))
        return displaced

    def _taken(self, by: str) -> SettingError:
        return SettingError(f"the name {quoted(self._name)} is taken, by {by}. Add --replace, or choose another --name")

    def _listing(self) -> Listing:
        config = self.config
        return Listing(config.path, config.game, config.output, config.reuse, True, Problems(self._file, most=None))

    def _listed(self, editor: Editor) -> list[_Listed]:
        return [_Listed(item, entry) for item in editor.items for entry in self._listing().read(item)]


def _file_name(typed: str, source: Path) -> str:
    """`typed`, if a copy of `source` can carry it as its name."""
    try:
        name = parse_name(typed)
    except ValueError as error:
        raise SettingError(f"--name {error}") from None
    loses_its_end = not source.is_dir() and Path(name + source.suffix).stem != name
    if "/" in name or "\\" in name or is_ignored(name) or loses_its_end or len(os.fsencode(name + source.suffix)) > 255:
        raise SettingError(f"{quoted(name)} cannot be the name of a file. Choose a short --name with no slash or dot")
    return name


def _copy_bot(source: Path, target: Path) -> Path:
    if not source.is_dir():
        return Path(shutil.copy(source, target))
    with files_of(source) as files:
        for file in files:
            (target / file.name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source / file.name, target / file.name)
    return target


def _replace_file(file: Path, data: bytes) -> None:
    file = file.resolve()
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".new-") as drafts:
        draft = Path(drafts, file.name)
        with draft.open("wb") as output:
            output.write(data)
            output.flush()
            os.fsync(output.fileno())
        shutil.copymode(file, draft)
        with suppress(PermissionError):
            os.chown(draft, file.stat().st_uid, file.stat().st_gid)
        draft.replace(file)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        folder.mkdir()
        undo.callback(folder.rmdir)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    lock = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
    finally:
        os.close(lock)


def _same(one: Path | None, other: Path) -> bool:
    return one is not None and os.path.realpath(one) == os.path.realpath(other)


def _near(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
