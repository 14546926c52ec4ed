"""Keeps the large books that have been checked, so that each is checked once on a machine."""

import json
import os
import zlib
from contextlib import suppress
from hashlib import file_digest, sha256
from itertools import accumulate, pairwise
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TypeAlias

from arena.folders import cache_folder

MIN_BYTES = 2**20
MAX_BOOKS = 8
_FORMAT = 1
"""Raise it when a book is read or checked in another way."""

Fields: TypeAlias = tuple[int, str, int, list[bytes]]
"""Those of a Book."""


class BookCache:
    """The place of one book, by its content and by `how` it is read. A cache that fails costs only time."""

    def __init__(self, book: Path, how: str) -> None:
        self._book, self._stamp = book, _stamp(book)
        self._path: Path | None = None
        if book.stat().st_size >= MIN_BYTES:
            with book.open("rb") as file:
                key = file_digest(file, lambda: sha256(f"{_FORMAT} {how}\n".encode()))
            self._path = cache_folder() / "books" / key.hexdigest()

    def read(self) -> Fields | None:
        with suppress(OSError):
            if self._path and (data := self._path.read_bytes())[:4] == _checksum(memoryview(data)[4:]):
                start = data.find(b"\n", 4) + 1
                size, digest, line, lengths = json.loads(data[4:start])
                with suppress(OSError):
                    self._path.touch()
                return size, digest, line, [data[a:b] for a, b in pairwise(accumulate(lengths, initial=start))]
        return None

    def write(self, fields: Fields) -> None:
        """Keep a book, unless its file changed while it was read. Those that were used longest ago make room."""
        if not self._path:
            return
        *head, blocks = fields
        data = b"".join([json.dumps([*head, list(map(len, blocks))]).encode(), b"\n", *blocks])
        with suppress(OSError):
            if _stamp(self._book) != self._stamp:
                return
            folder = self._path.parent
            folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            for old in sorted(folder.iterdir(), key=os.path.getmtime, reverse=True)[MAX_BOOKS - 1 :]:
                old.unlink()
            with NamedTemporaryFile(dir=folder) as file:
                file.writelines([_checksum(data), data])
                file.flush()
                self._path.unlink(missing_ok=True)
                os.link(file.name, self._path)


def _stamp(path: Path) -> tuple[int, int, int]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_ctime_ns


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, 1).to_bytes(4)
