"""Lists the files of zips, jars and tar archives, within limits that count every byte at every depth."""

import gzip
import io
import shutil
import stat
import tarfile
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import PurePosixPath
from typing import IO, cast

from arena.entries.entry import CannotPlay, OverLimit
from arena.entries.files import MAX_SEARCH_DEPTH, SEARCH_LIMITS, BotFile, FileLimits, FileList, is_ignored, too_deep
from arena.text import quoted

ARCHIVES = (".zip", ".jar", ".tar", ".tar.gz", ".tgz")
MAX_NESTING = 4
_MAX_DIRECTORY = 64 * 2**20
_TAR_HEADER_BYTES = 4096
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, ValueError, RuntimeError)


def is_archive(name: str) -> bool:
    return name.lower().endswith(ARCHIVES)


def ending_of(name: str) -> str:
    """A file's extension, both parts of `.tar.gz` included."""
    suffixes = PurePosixPath(name).suffixes
    return "".join(suffixes[-2:]) if suffixes[-2:-1] in ([".tar"], [".TAR"]) else PurePosixPath(name).suffix


def too_nested() -> OverLimit:
    return OverLimit(f"has archives inside archives more than {MAX_NESTING} deep")


class Unpacker(ExitStack):
    """Opens archives, whose files can be read until it is closed. `limits` is for all of them together.

    With `deflate_only` it refuses a zip's other methods, since Python cannot bound the memory that they need.
    """

    def __init__(self, limits: FileLimits = SEARCH_LIMITS, deflate_only: bool = False) -> None:
        super().__init__()
        self._limits = limits
        self._deflate_only = deflate_only
        self._bytes = self._files = 0

    def open(self, archive: BotFile) -> FileList:
        """The files of an archive. Its first bytes tell its kind, since browsers unpack and rename some."""
        self._limits.check(archive.size, 0)
        with _as_damage():
            source = self.enter_context(archive.open())
            start = source.read(2)
            source.seek(0)
            if start == b"\x1f\x8b":
                return self._open_tar(self._decompress(source))
            if not isinstance(source, io.BufferedReader) or not isinstance(source.raw, io.FileIO):
                source = self._copy(source)  # Seeking in another archive's file would unpack it again and again.
            if start == b"PK" or archive.name.suffix.lower() in (".zip", ".jar"):
                return self._open_zip(source)
            return self._open_tar(source)

    def count_nested(self, file: BotFile, depth: int = MAX_NESTING) -> None:
        """Hold every archive in `file`, at any depth, to the limits. One that cannot be opened is only data."""
        if not is_archive(file.name.name):
            return
        if not depth:
            raise too_nested()
        try:
            inside = self.open(file).files
        except OverLimit:
            raise
        except CannotPlay:
            return
        for inner in inside:
            self.count_nested(inner, depth - 1)

    def _open_zip(self, source: IO[bytes]) -> FileList:
        archive, found = self.enter_context(zipfile.ZipFile(_bounded(source))), FileList([], [])
        for member in archive.infolist():
            spelled = _safe_name(member.filename)
            if member.filename.endswith(("/", "\\")) or _is_hidden(spelled):
                continue
            if member.flag_bits & _ENCRYPTED_FLAG:
                raise CannotPlay("is a zip with a password. Make it again with none")
            if self._deflate_only and member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise CannotPlay("is a zip that does not use the usual compression, Deflate, or none")
            name = _safe_name(_composed(_zip_name(member)))
            self._count(member.file_size)
            if stat.S_ISLNK(member.external_attr >> 16):
                found.links.append(name)
            elif not _is_hidden(name):
                found.files.append(BotFile(name, member.file_size, partial(archive.open, member), spelled))
        return found

    def _open_tar(self, source: IO[bytes]) -> FileList:
        archive = self.enter_context(tarfile.TarFile(fileobj=_bounded(source), encoding="utf-8", errors="replace"))
        files: dict[PurePosixPath, BotFile] = {}
        links = []
        for count, member in enumerate(archive, 1):
            self._limits.check(0, count // 8)  # Folders and hidden files are not counted, but are not endless.
            name = _safe_name(_composed(member.name))
            if member.isdir() or _is_hidden(name):
                continue
            same = files.get(_safe_name(_composed(member.linkname))) if member.islnk() else None
            self._count(same.size if same else max(0, member.size))
            if same:
                files[name] = BotFile(name, same.size, same.open, name)
            elif member.isfile():
                read = cast(Callable[[], IO[bytes]], partial(archive.extractfile, member))
                files[name] = BotFile(name, max(0, member.size), read, name)
            else:
                links.append(name)
        return FileList(list(files.values()), links)

    def _count(self, size: int) -> None:
        self._bytes += size
        self._files += 1
        self._limits.check(self._bytes, self._files)

    def _copy(self, source: IO[bytes]) -> IO[bytes]:
        copy = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(source, copy)
        copy.seek(0)
        return copy

    def _decompress(self, source: IO[bytes]) -> IO[bytes]:
        copy = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        headers = _TAR_HEADER_BYTES * self._limits.files
        with gzip.GzipFile(fileobj=source, mode="rb") as stream:
            while block := stream.read(2**20):
                self._limits.check(self._bytes + copy.tell() + len(block) - headers, 0)
                copy.write(block)
        copy.seek(0)
        return copy


class _BoundedReads:
    """A file that refuses one huge read. The archive modules would read a directory or a header of any size."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def __getattr__(self, name: str) -> object:
        return getattr(self._file, name)

    def read(self, count: int = -1) -> bytes:
        if count > _MAX_DIRECTORY:
            raise OverLimit("is an archive whose list of files is too long")
        return self._file.read(count)

    def seek(self, offset: int, whence: int = 0) -> int:
        if whence == 0 and not 0 <= offset < 2**62:
            raise ValueError("an offset lies outside the file")
        return self._file.seek(offset, whence)


def _bounded(file: IO[bytes]) -> IO[bytes]:
    return cast(IO[bytes], _BoundedReads(file))


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise CannotPlay("is a damaged archive, or no archive at all. Make it again", str(error)) from error


def _safe_name(text: str) -> PurePosixPath:
    name = PurePosixPath(text.replace("\\", "/"))
    if name.is_absolute() or ".." in name.parts:
        raise CannotPlay("is an archive with a path that leads out of its folder", quoted(text))
    if len(name.parts) > MAX_SEARCH_DEPTH:
        raise too_deep()
    return name


def _is_hidden(name: PurePosixPath) -> bool:
    return not name.parts or any(map(is_ignored, name.parts))


def _zip_name(member: zipfile.ZipInfo) -> str:
    """A member's name. `zip -r` and macOS write UTF-8 without saying so."""
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _composed(name: str) -> str:
    """macOS stores an accent apart from its letter, and source code has the two as one."""
    return unicodedata.normalize("NFC", name)
