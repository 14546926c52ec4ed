"""Enters a bot in a tournament file: all of it happens, or none."""

import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.authoring.editing import BotListEditor
from arena.config.document import Node, read_bytes
from arena.config.entries import SUBMISSIONS_FOLDER, EntryReader
from arena.config.load import load_config
from arena.config.naming import find_bot, name_of
from arena.config.problems import Problems
from arena.config.values import parse_name
from arena.entries.archives import ending_of
from arena.entries.entry import Entry
from arena.entries.files import is_ignored
from arena.entries.layout import is_entry, own_files
from arena.errors import SettingError
from arena.text import quoted

_BACKUP_FOLDER = ".replaced"
"""Where replaced bots are kept. It is hidden, so that no glob finds them."""


class _ListedEntry(NamedTuple):
    item: Node
    entry: Entry


class FileSubmission:
    """One bot on its way into a tournament file. Check `entry`, and then call `enter`.

    The constructor already refuses a name that is invalid or taken, so that nobody waits for the check in vain.
    """

    def __init__(self, bot: str, file: Path, name: str | None, may_replace: bool) -> None:
        self.config = load_config(file, need_bots=False)
        self._file = file
        self._may_replace = may_replace
        own_name, self._source = find_bot(bot, Path.cwd(), self.config.game)
        self._name = _file_name(own_name if name is None else name, self._source)
        self._folder = self.config.path.parent / SUBMISSIONS_FOLDER
        self._copy = self._folder / (self._name + ("" if self._source.is_dir() else ending_of(self._source.name)))
        editor = BotListEditor(read_bytes(file, Problems(file)), file)
        existing = self._existing_entry(editor)
        self._check_grants(editor, existing, self._files_to_replace(existing))
        old = existing.entry if existing else Entry(self._name, None, reuse=self.config.reuse)
        self.entry = replace(old, path=self._source, refusal="")

    def enter(self) -> list[str]:
        """Copy the bot and list it. Return sentences on what was done."""
        try:
            with _locked(self.config.path.parent), ExitStack() as undo:
                messages = self._enter(undo)
                undo.pop_all()
        except (PermissionError, FileExistsError, NotADirectoryError) as error:
            raise SettingError(f"cannot write {error.filename}: {error.strerror}. Nothing was changed") from None
        return messages

    def _enter(self, undo: ExitStack) -> list[str]:
        # Read again: another submission may have ended during this one's check.
        editor = BotListEditor(read_bytes(self._file, Problems(self._file)), self._file)
        existing = self._existing_entry(editor)
        old_files = self._files_to_replace(existing)
        self._check_grants(editor, existing, old_files)
        if existing and _same(existing.entry.path, self._source):
            return [f"{self._name} is already entered: line {existing.item.line} of {self._file} lists this very file."]
        return [*self._place_copy(old_files, undo), self._list_copy(editor, existing)]

    def _list_copy(self, editor: BotListEditor, existing: _ListedEntry | None) -> str:
        path = f"{SUBMISSIONS_FOLDER}/{self._copy.name}"
        matching = next((one.item for one in self._listed_entries(editor) if _same(one.entry.path, self._copy)), None)
        if existing is None or _same(existing.entry.path, self._copy) or self._reader().has_glob(existing.item):
            if matching:
                return f"Line {matching.line} of {self._file} already lists it."
            _replace_file(self._file, editor.with_bot(path))
            return f"Added it to `bots` in {self._file}."
        old = f"line {existing.item.line} of {self._file}"
        if matching is None:
            _replace_file(self._file, editor.with_path(existing.item, path))
            return f"Changed {old} to list it."
        if existing.entry.args:
            raise SettingError(
                f"line {matching.line} would list the copy without the `args` of {old}. Edit it yourself"
            )
        _replace_file(self._file, editor.without(existing.item))
        return f"Took out {old}, as line {matching.line} lists the copy."

    def _place_copy(self, old_files: list[Path], undo: ExitStack) -> list[str]:
        if _same(self._source, self._copy):
            return [f"{self._name} is at {_relative(self._copy)}.", *(self._back_up(old, undo) for old in old_files)]
        _make_folder(self._folder, undo)
        with tempfile.TemporaryDirectory(dir=self._folder, prefix=".new-") as drafts:
            draft = _copy_bot(self._source, Path(drafts, "bot"))
            backed_up = [self._back_up(old, undo) for old in old_files]
            draft.rename(self._copy)
            undo.callback(shutil.rmtree if self._copy.is_dir() else os.unlink, self._copy)
        return [f"Copied {self._name} to {_relative(self._copy)}.", *backed_up]

    def _back_up(self, old: Path, undo: ExitStack) -> str:
        _make_folder(self._folder / _BACKUP_FOLDER, undo)
        backup = tempfile.mkdtemp(dir=self._folder / _BACKUP_FOLDER, prefix=time.strftime("%Y-%m-%d-%H%M%S-"))
        undo.callback(os.rmdir, backup)
        kept = Path(shutil.move(old, Path(backup, old.name)))
        undo.callback(shutil.move, kept, old)
        return f"Kept the old {_relative(old)} as {_relative(kept)}."

    def _existing_entry(self, editor: BotListEditor) -> _ListedEntry | None:
        """The entry that has the name now."""
        existing = next((one for one in self._listed_entries(editor) if one.entry.name == self._name), None)
        if existing and existing.entry.command:
            place = f"{self._file}:{existing.item.line}"
            raise SettingError(f"{place}: {quoted(self._name)} is a bot with a `command`. Choose another --name")
        if existing and not self._may_replace and not _same(existing.entry.path, self._source):
            raise self._name_taken(f"line {existing.item.line} of {self._file}")
        return existing

    def _files_to_replace(self, existing: _ListedEntry | None) -> list[Path]:
        """The files that the bot replaces: those of this name in entries/, and one that a glob would go on finding."""
        submitted = self._folder.iterdir() if self._folder.is_dir() else ()
        paths = {
            path
            for path in submitted
            if path == self._copy or (name_of(path) == self._name and is_entry(path, self.config.languages))
        }
        if existing and existing.entry.path and self._reader().has_glob(existing.item):
            paths.add(existing.entry.path)
        old_files = sorted(path for path in paths if not _same(path, self._source))
        if old_files and not self._may_replace:
            raise self._name_taken(_relative(old_files[0]))
        return old_files

    def _check_grants(self, editor: BotListEditor, existing: _ListedEntry | None, old_files: list[Path]) -> None:
        """Refuse to put other code where the organiser has granted something to the code that is there."""
        for listed in self._listed_entries(editor):
            entry = listed.entry
            replaced = (existing and existing.item is listed.item) or any(_same(entry.path, old) for old in old_files)
            if entry.grants and replaced and not _same(entry.path, self._source):
                raise SettingError(
                    f"{self._file}:{listed.item.line}: {quoted(entry.name)} has grants, which never pass to a "
                    "submitted bot. Choose another --name, or take the grants out of the file first"
                )

    def _name_taken(self, by: str) -> SettingError:
        return SettingError(f"the name {quoted(self._name)} is taken, by {by}. Add --replace, or choose another --name")

    def _reader(self) -> EntryReader:
        config = self.config
        problems = Problems(self._file, limit=None)
        return EntryReader(
            config.path, config.game, config.output, config.reuse, True, problems, config.languages, config.sandbox
        )

    def _listed_entries(self, editor: BotListEditor) -> list[_ListedEntry]:
        return [_ListedEntry(item, entry) for item in editor.items for entry in self._reader().read(item)]


def _file_name(typed: str, source: Path) -> str:
    """`typed`, if a copy of `source` can carry it as its name."""
    try:
        name = parse_name(typed)
    except ValueError as error:
        raise SettingError(f"--name {error}") from None
    ending = "" if source.is_dir() else ending_of(source.name)
    loses_its_end = not source.is_dir() and ending_of(name + ending) != ending
    if "/" in name or "\\" in name or is_ignored(name) or loses_its_end or len(os.fsencode(name + ending)) > 255:
        raise SettingError(f"{quoted(name)} cannot be the name of a file. Choose a short --name with no slash or dot")
    return name


def _copy_bot(source: Path, target: Path) -> Path:
    if not source.is_dir():
        return Path(shutil.copy(source, target))
    for file in own_files(source).files:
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


def _relative(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
