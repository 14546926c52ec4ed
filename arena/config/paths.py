"""Turns the paths and globs that people type, on Windows too, into paths of this machine."""

import os
import re
import unicodedata
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from arena.entries.files import is_ignored
from arena.text import did_you_mean, printable, quoted

MAX_SEARCHED = 100_000
MAX_PATH = 4000
MAX_PART = 255

# Inside double quotes, YAML has already read the `\b` of `..\bots` as an escape.
_ESCAPES = dict(zip("\0\a\b\t\n\v\f\r\x1b\x85\u2028\u2029", "0abtnvfreNLP", strict=True))
_WINDOWS = str.maketrans({"\\": "/"} | {control: "/" + letter for control, letter in _ESCAPES.items()})


def locate(typed: str, base: Path) -> Path:
    """The absolute path for `typed`, which need not exist. A link keeps its own name."""
    path = _join(typed, base)
    return Path(os.path.realpath(path)) if path.name == ".." else Path(os.path.realpath(path.parent), path.name)


def missing_message(typed: str, path: Path) -> str:
    """Say that `path` does not exist, and what may have been meant."""
    absent = next((part for part in reversed([path, *path.parents]) if not os.path.exists(part)), path)
    try:
        siblings = {name.lower(): name for name in os.listdir(absent.parent)[:2000]}
    except OSError:
        siblings = {}
    same = siblings.get(absent.name.lower(), absent.name)
    guess = f" (did you mean {quoted(same)}?)" if same != absent.name else ""
    guess = guess or did_you_mean(absent.name, [name for name in siblings.values() if name != absent.name])
    return f"{quoted(typed)} does not exist: there is no {printable(str(absent))}{guess}"


def as_file_name(text: str) -> str:
    """`text` as a file's name. Where the locale cannot spell it, it gets the bytes that it has under UTF-8."""
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        return os.fsdecode(text.encode(errors="surrogateescape"))
    return text


def is_glob(typed: str, base: Path) -> bool:
    return has_wildcard(typed) and not os.path.lexists(_join(typed, base))


class Glob:
    """A pattern with `*`, `?`, `[abc]` or `**`, split into the folder that it starts from and the rest."""

    def __init__(self, typed: str, base: Path) -> None:
        parts = Path(os.path.expanduser(as_file_name(typed).translate(_WINDOWS))).parts
        self.folder = base
        while len(parts) > 1 and (not has_wildcard(parts[0]) or os.path.isdir(self.folder / parts[0])):
            self.folder, parts = self.folder / parts[0], parts[1:]
        self.folder = Path(os.path.realpath(self.folder))
        self.parts = (*parts, "*") if parts[-1] == "**" else parts
        self._searched = 0

    def matches(self) -> list[Path]:
        """All that it matches but hidden files and the like, in order of path."""
        found = [self.folder]
        for part in self.parts:
            found = sorted({match for folder in found for match in self._step(folder, part)})
        return found

    def _step(self, folder: Path, part: str) -> Iterator[Path]:
        if part == "**":
            waiting = [folder]
            while waiting:
                yield (inner := waiting.pop())
                waiting += [path for path in self._list(inner) if os.path.isdir(path) and not os.path.islink(path)]
        elif has_wildcard(part):
            yield from (path for path in self._list(folder) if fnmatchcase(path.name, part))
        elif os.path.lexists(folder / part):
            yield folder / part

    def _list(self, folder: Path) -> list[Path]:
        try:
            names = os.listdir(folder)
        except OSError:
            return []
        self._searched += 1 + len(names)
        if self._searched > MAX_SEARCHED:
            raise ValueError(f"it searches more than {MAX_SEARCHED:,} files, the limit. Name a smaller folder")
        return [folder / name for name in names if not is_ignored(name)]


def has_wildcard(text: str) -> bool:
    return any(letter in text for letter in "*?[")


def _join(typed: str, base: Path) -> Path:
    typed = as_file_name(typed)
    if os.path.lexists(base / typed):
        return base / typed
    if re.match(r"[A-Za-z]:[\\/\x00-\x1f]", typed):
        raise ValueError("it names a Windows drive. Give a relative path, or in WSL one under /mnt/")
    path = base / os.path.expanduser(typed.translate(_WINDOWS))
    if len(os.fsencode(path)) > MAX_PATH or any(len(os.fsencode(part)) > MAX_PART for part in path.parts):
        raise ValueError("it is longer than a path may be")
    # macOS stores an accent apart from its letter, and keyboards type the two as one.
    spellings = (Path(as_file_name(unicodedata.normalize(form, str(path)))) for form in ("NFC", "NFD"))
    return next(filter(os.path.lexists, (path, *spellings)), path)
