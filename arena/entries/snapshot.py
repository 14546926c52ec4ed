"""Copies a bot at the start of a run, so that its version is what really plays."""

import errno
import hashlib
import io
import json
import os
import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from arena.entries import layout
from arena.entries.entry import CannotPlay, Entry
from arena.entries.languages import LANGUAGES
from arena.entries.layout import BotFile
from arena.folders import publish, remove_tree

_MANIFEST = ".snapshot.json"


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A bot's files under `home`, and either its `main` file or its `command`."""

    version: str
    home: Path
    main: str
    command: tuple[str, ...]
    args: tuple[str, ...]

    @property
    def files(self) -> Path:
        return self.home / "files"

    @property
    def built(self) -> Path:
        return self.home / "built"

    @property
    def suffix(self) -> str:
        return Path(self.main).suffix.lower()

    @property
    def language(self) -> str:
        if self.command:
            return "command"
        return LANGUAGES[self.suffix].name if self.suffix in LANGUAGES else "executable"


def take_snapshot(entry: Entry, root: Path) -> Snapshot:
    """Copy `entry` into the workspace at `root`."""
    if entry.path is None:
        named = dict(_named_files(entry))
        files = layout.within_limits(
            {name: layout.disk_file(entry.base / word, name) for word, name in named.items()}.values()
        )
        command = tuple(f"./{named[word]}" if word in named else word for word in entry.command)
        return _copy(files, "", command, entry.args, root)
    with layout.files_of(entry.path) as files:
        if entry.command:
            inside = f"{entry.path if entry.path.is_dir() else entry.path.parent}/"
            command = tuple(
                f"./{word.removeprefix(inside)}" if word.startswith(inside) else word for word in entry.command
            )
            return _copy(files, "", command, entry.args, root)
        return _copy(*layout.find_main(entry.path, files), (), entry.args, root)


def pack(snapshot: Snapshot) -> bytes:
    """A snapshot as bytes, to send to another machine."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MANIFEST, json.dumps(asdict(snapshot) | {"home": ""}))
        with layout.files_of(snapshot.files) as files:
            for file in files:
                archive.write(snapshot.files / file.name, str(file.name))
    return data.getvalue()


def unpack(data: bytes, root: Path) -> Snapshot:
    """Put a packed snapshot into the workspace at `root`."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        manifest = json.loads(archive.read(_MANIFEST))
        files = layout.within_limits(layout.zip_members(archive))
        return _copy(files, manifest["main"], tuple(manifest["command"]), tuple(manifest["args"]), root)


def _named_files(entry: Entry) -> Iterator[tuple[str, str]]:
    """The words of a command that name a file of the bot's, each with that file's name in the snapshot."""
    for place, word in enumerate(entry.command):
        path = Path(os.path.abspath(entry.base / word))
        installed = place == 0 and os.path.isabs(word) and path.parent.name in ("bin", "shims")
        if installed or not os.path.isfile(path):
            continue
        inside = Path(os.path.relpath(path, entry.base))
        yield word, path.name.lstrip(".") if any(map(layout.is_ignored, inside.parts)) else str(inside)


def _copy(files: list[BotFile], main: str, command: tuple[str, ...], args: tuple[str, ...], root: Path) -> Snapshot:
    draft = Snapshot("", Path(tempfile.mkdtemp(dir=root / "bots")), main, command, args)
    try:
        draft.files.mkdir()
        contents = [(str(file.name), _copy_file(file, draft.files / file.name)) for file in files]
        version = hashlib.sha256(json.dumps([main, command, args, contents]).encode()).hexdigest()[:32]
        snapshot = replace(draft, version=version, home=root / "bots" / version)
        publish(draft.home, snapshot.home)
    finally:
        remove_tree(draft.home)
    return snapshot


def _copy_file(file: BotFile, target: Path) -> str:
    digest = hashlib.sha256()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with open(os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o555), "wb") as copy:
            for block in _blocks(file):
                digest.update(block)
                copy.write(block)
    except OSError as error:
        if error.errno in (errno.EEXIST, errno.ENOTDIR, errno.ENAMETOOLONG, errno.EILSEQ):
            raise CannotPlay("has a file name that is repeated or cannot be used", str(file.name)) from error
        raise
    return digest.hexdigest()


def _blocks(file: BotFile) -> Iterator[bytes]:
    left = file.size
    try:
        with file.open() as source:
            while block := source.read(min(2**20, left)):
                left -= len(block)
                yield block
    except Exception as error:  # Each of a zip's codecs has errors of its own.
        raise CannotPlay("has a file that cannot be read", f"{file.name}: {error}") from error
