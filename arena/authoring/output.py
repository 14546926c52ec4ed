"""The output folder of a comparison or a tuning: what it may hold, and whether a run may continue that."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from arena.config.model import Config
from arena.errors import SettingError
from arena.games.embedding import is_embedded
from arena.games.registry import game_version
from arena.referee.limits import show_limit
from arena.runners.observer import RunObserver
from arena.store.create import REPORTS, move_aside
from arena.store.database import FILE, open_to_read, read_value, translate_errors
from arena.store.lock import lock_folder
from arena.store.metadata import TournamentMetadata
from arena.store.reader import Results
from arena.text import shorten
from arena.tournament.log import logging_to

TUNING_LOG = "tuning.jsonl"
TUNING_DRAWING = "tuning.svg"
_MAX_SHOWN = 60


class StoredComparison(NamedTuple):
    """What an earlier comparison left, besides its games."""

    metadata: TournamentMetadata
    seed: int
    only_void: bool
    """Whether its referee program has not finished one game."""


@contextmanager
def using_folder(folder: Path, command: str) -> Iterator[None]:
    """Lock `folder` and log to it. One whose reports or store are not an author's own is refused."""
    with lock_folder(folder, command):
        if read_comparison(folder) is None and (taken := [name for name in REPORTS if (folder / name).exists()]):
            raise SettingError(f"{folder / taken[0]} would be overwritten. Give --output another folder.")
        with logging_to(folder):
            yield


def read_comparison(folder: Path) -> StoredComparison | None:
    """The comparison that is stored in `folder`, if any. A tournament's store is a SettingError."""
    path = folder / FILE
    if not path.exists():
        return None
    with translate_errors(path), closing(open_to_read(path)) as database:
        results = Results(path, database)
        stored = StoredComparison(results.metadata, int(read_value(database, "seed") or ""), results.only_void())
    if stored.metadata.comparison is None:
        raise SettingError(f"{folder} holds the results of a tournament. Give --output another folder.")
    return stored


def start_again(folder: Path, observer: RunObserver, why: str = "") -> None:
    """Move a comparison or a tuning aside, if there is one."""
    if old_folder := move_aside(folder, [TUNING_LOG, TUNING_DRAWING]):
        observer.note(f"{why} The old results are now in {old_folder}".strip())


def how_to_continue(fresh: bool) -> str:
    """The note on a run that has stopped. With `fresh` once more, it would start from nothing."""
    if is_embedded():
        return f"To continue, call it again{' without fresh' * fresh}."
    return f"To continue, run the same command again{' without --fresh' * fresh}."


def terms_of(config: Config) -> dict[str, str]:
    """By name, each setting that the games depend on, as short text."""
    game = config.game
    terms = {"the game": game.name, "the game's code": game_version(game), "players": str(config.seats)}
    for name, setting in config.settings.items():
        shown, whole = game.options[name].show(setting), json.dumps(setting, sort_keys=True)
        if max(len(shown), len(whole)) > _MAX_SHOWN:
            shown = f"{shorten(shown, _MAX_SHOWN)} ({blake2b(whole.encode(), digest_size=8).hexdigest()})"
        terms[f"options.{name}"] = shown
    return terms | {f"limits.{name}": show_limit(name, value) for name, value in asdict(config.limits).items()}


def check_terms(folder: Path, stored: Mapping[str, str], terms: Mapping[str, str]) -> None:
    """Refuse to continue under other terms than the stored ones."""
    differences = [
        f"\n  {name} was {stored.get(name, 'left out')}, and is now {terms.get(name, 'left out')}"
        for name in {**stored, **terms}
        if stored.get(name) != terms.get(name)
    ]
    if differences:
        raise SettingError(
            f"this run differs from the one in {folder}:{''.join(differences[:20])}\nPut that back, or start again "
            "with --fresh, which moves the old results aside and deletes nothing."
        )
