"""Finds the entries whose files are identical, whatever their names and line ends. Only the organiser is told."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from arena.entries.entry import Entry
from arena.entries.languages import STARTERS
from arena.entries.project import Project
from arena.entries.snapshot import Snapshot
from arena.games import Game
from arena.games.folders.extras import starters_in
from arena.games.registry import game_folder
from arena.text import listed, quoted, shorten

Likeness: TypeAlias = Literal["copies", "starter", "one path"]
_MAX_TEXT_BYTES = 2**20
_WORDS = {
    "copies": "have identical files",
    "starter": "have only a starter, unchanged",
    "one path": "are listed from one path, so only their settings can differ",
}


class IdenticalBots(NamedTuple):
    """Two or more bots with the same files, and how that came about."""

    bots: tuple[str, ...]
    likeness: Likeness

    @property
    def sentence(self) -> str:
        return f"{shorten(listed([quoted(bot) for bot in self.bots]), 2000)} {_WORDS[self.likeness]}"


class IdenticalFinder:
    """Keeps a hash of the files of each bot that it is shown."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._hashes: dict[str, frozenset[bytes]] = {}
        self._starters: set[frozenset[bytes]] = set()

    def add(self, snapshots: Mapping[str, Snapshot]) -> None:
        by_home: dict[Path, frozenset[bytes]] = {}
        for name, snapshot in snapshots.items():
            if snapshot.home not in by_home:
                files = [snapshot.files / file for file in Project(snapshot.files).names]
                files = [file for file in files if file.stat().st_size]
                by_home[snapshot.home] = hashes = frozenset(map(_hash, files))
                if len(hashes) == 1 and self._is_starter(files[0], hashes):
                    self._starters.add(hashes)
            self._hashes[name] = by_home[snapshot.home]

    def groups(self, names: Collection[str], entries: Mapping[str, Entry]) -> tuple[IdenticalBots, ...]:
        """The groups among `names`. A bot that is only a command has no files, and is in none."""
        same: dict[frozenset[bytes], list[str]] = defaultdict(list)
        for name in sorted(names):
            if hashes := self._hashes.get(name):
                same[hashes].append(name)
        return tuple(
            IdenticalBots(tuple(bots), self._likeness(hashes, [entries.get(bot) for bot in bots]))
            for hashes, bots in same.items()
            if len(bots) > 1
        )

    def _likeness(self, hashes: frozenset[bytes], entries: Iterable[Entry | None]) -> Likeness:
        places = {entry and (entry.path or (entry.command and entry.base)) for entry in entries}
        if len(places) == 1 and all(places):
            return "one path"
        return "starter" if hashes in self._starters else "copies"

    def _is_starter(self, file: Path, hashes: frozenset[bytes]) -> bool:
        if hashes <= self._own_starters:
            return True
        template = STARTERS / f"starter{file.suffix.lower()}"
        if not template.is_file() or file.stat().st_size > _MAX_TEXT_BYTES:
            return False
        # Arena fills in a template's comments only, for each game.
        return _code(file) == _code(template)

    @cached_property
    def _own_starters(self) -> set[bytes]:
        hashes, folder = set[bytes](), game_folder(self._game)
        for starter in starters_in(folder).values() if folder else ():
            with suppress(OSError):
                hashes.add(_hash(starter))
        return hashes


def _hash(file: Path) -> bytes:
    with file.open("rb") as stream:
        if file.stat().st_size > _MAX_TEXT_BYTES:
            return hashlib.file_digest(stream, "sha256").digest()
        return hashlib.sha256(stream.read().replace(b"\r\n", b"\n")).digest()


def _code(file: Path) -> list[bytes]:
    return [line for line in file.read_bytes().splitlines() if line and not re.match(rb"\s*(#( |$)|//)", line)]
