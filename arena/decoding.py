"""Reads text files however they were saved: UTF-8, UTF-16 or UTF-32, with or without a mark, or a Windows code page."""

import codecs
import io
from typing import BinaryIO, NamedTuple

_SAMPLE = 4096
# UTF-32 comes first, as its little-endian mark begins with that of UTF-16.
_CODECS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_WINDOWS = [bytes([byte]).decode("cp1252", "ignore") or "\ufffd" for byte in range(256)]


class Encoding(NamedTuple):
    """A file's codec, and the byte order mark that it begins with, if any."""

    codec: str
    mark: bytes = b""


def find_encoding(start: bytes) -> Encoding:
    """Judge a file by its first bytes. A code page counts as UTF-8; `decode` reads other bytes as Windows-1252."""
    for codec in _CODECS:
        mark = "\ufeff".encode(codec)
        if start.startswith(mark):
            return Encoding(codec, mark)
    # With no mark, the zeros that pad ASCII give the width and the byte order away.
    sample = start[:_SAMPLE]
    zeros = tuple(sample[place::4].count(0) > len(sample) / 8 for place in range(4))
    padded: dict[tuple[bool, ...], str] = {
        (False, True, True, True): "utf-32-le",
        (True, True, True, False): "utf-32-be",
        (False, True, False, True): "utf-16-le",
        (True, False, True, False): "utf-16-be",
    }
    return Encoding(padded.get(zeros, "utf-8"))


def decode(data: bytes) -> str:
    """A whole file's text, less its mark. Line ends stay as they are, and no input raises an error."""
    codec, mark = find_encoding(data)
    return data[len(mark) :].decode(codec, _on_error(codec))


def is_code_page(data: bytes) -> bool:
    """Whether `decode` has to guess at some of these bytes."""
    try:
        data.decode(find_encoding(data).codec)
    except UnicodeDecodeError:
        return True
    return False


def text_stream(binary: BinaryIO) -> io.TextIOWrapper:
    """The same text as `decode`, streamed, with every kind of line end as `\\n`. `binary` may be a pipe."""
    start = binary.read(_SAMPLE)
    codec, mark = find_encoding(start)
    return io.TextIOWrapper(io.BufferedReader(_PrefixedStream(start[len(mark) :], binary)), codec, _on_error(codec))


class _PrefixedStream(io.RawIOBase):
    """The bytes already taken from a stream, and then the rest of it."""

    name = "text"

    def __init__(self, start: bytes, rest: BinaryIO) -> None:
        self._start = io.BytesIO(start)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._start.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _on_error(codec: str) -> str:
    return "arena-windows" if codec == "utf-8" else "replace"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return "".join(_WINDOWS[byte] for byte in error.object[error.start : error.end]), error.end


codecs.register_error("arena-windows", _as_windows)
