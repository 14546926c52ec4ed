"""Builds the Landlock ruleset that says which files a bot may touch. The bot's process applies it."""

import ctypes
import os
import stat
import struct
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from functools import cache

_CREATE_RULESET, _ADD_RULE = 444, 445
_ASK_VERSION = _PATH_BENEATH = 1

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = (1 << bit for bit in range(6))
_MAKE_DIR, _MAKE_FILE, _MAKE_FIFO, _REFER, _TRUNCATE = (1 << bit for bit in (7, 8, 10, 13, 14))
_READ = _EXECUTE | _READ_FILE | _READ_DIR
_WRITE = _READ | _WRITE_FILE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _MAKE_FIFO | _REFER | _TRUNCATE
_ON_A_FILE = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE

TRUNCATION_SINCE = 3
SIGNALS_SINCE = 6

_syscall = ctypes.CDLL(None, use_errno=True).syscall


def version() -> int:
    """The version of this kernel's Landlock, or 0 if it has none."""
    return max(0, int(_syscall(_CREATE_RULESET, None, 0, _ASK_VERSION))) if sys.platform == "linux" else 0


class LibraryRules(ExitStack):
    """The rules that allow the system's libraries. They stay open, so that they cost each game little."""

    def __init__(self) -> None:
        super().__init__()
        self.rules = cache(self._rules)
        self._rule = cache(self._open)

    def _rules(self, paths: tuple[str, ...], version: int) -> list[bytes]:
        rules = [self._rule(path, _READ if os.path.isdir(path) else _READ & _ON_A_FILE) for path in paths]
        return [*rules, self._rule(os.devnull, _WRITE & _ON_A_FILE & _known(version))]

    def _open(self, path: str, access: int) -> bytes:
        fd = os.open(path, os.O_PATH)
        self.callback(os.close, fd)
        return _rule(fd, access)


class Ruleset:
    """A ruleset that denies all that this `version` of Landlock can, but for what is then allowed."""

    def __init__(self, version: int) -> None:
        self._known = _known(version)
        network = 0b11 if version >= 4 else 0
        scopes = 0b11 if version >= SIGNALS_SINCE else 0
        attributes = struct.pack("QQQ", self._known, network, scopes)
        self.fd = _checked(_syscall(_CREATE_RULESET, attributes, len(attributes), 0))

    def allow(self, rules: Iterable[bytes]) -> None:
        _checked(min([_syscall(_ADD_RULE, self.fd, _PATH_BENEATH, rule, 0) for rule in rules]))

    def allow_paths(self, paths: Iterable[str], *, write: bool) -> None:
        """Allow folders, or files that are only read."""
        for path in paths:
            fd = os.open(path, os.O_PATH)
            try:
                access = _WRITE if write else _READ if stat.S_ISDIR(os.fstat(fd).st_mode) else _READ & _ON_A_FILE
                self.allow([_rule(fd, access & self._known)])
            finally:
                os.close(fd)


def _known(version: int) -> int:
    return (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)) - 1


def _rule(fd: int, access: int) -> bytes:
    return struct.pack("=Qi", access, fd)


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), f"Landlock failed: {os.strerror(ctypes.get_errno())}")
    return result
