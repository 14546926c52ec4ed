"""Finds whether a store is damaged, and puts what is whole into a new one."""

import json
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from arena.errors import MachineError, SettingError
from arena.store.checksums import BOTS, FACTS, GAMES, LEAGUE, RECORDS, SUBMISSIONS, WAVES
from arena.store.create import insert_rows, replace_store
from arena.store.database import FILE, NotAStore, open_to_read, translate_errors, write_schema
from arena.store.integrity import DECODING_ERRORS, check_store, describe, is_consistent, is_wave, metadata_of
from arena.store.lock import lock_folder
from arena.store.salvage import Salvage, open_salvage


@dataclass
class Saved:
    """What can be saved of a store. `lost` names what is known to be gone, besides games."""

    games: int = 0
    lost_games: int = 0
    submissions: int = 0
    lost: list[str] = field(default_factory=list)


def find_damage(folder: Path) -> str | None:
    """The first damage to the store in `folder`, if it has any."""
    path = folder / FILE
    try:
        with translate_errors(path), closing(open_to_read(path)) as database:
            check_store(path, database)
        # Damage to the header may show only to a writer.
        with suppress(MachineError), translate_errors(path), closing(sqlite3.connect(path, timeout=0)) as database:
            database.executescript("BEGIN IMMEDIATE; ROLLBACK")
    except NotAStore as error:
        return error.damage
    return None


def what_can_be_saved(folder: Path) -> Saved:
    """Rehearse a repair. Raises SettingError if there can be none."""
    saved = Saved()
    with translate_errors(folder / FILE), closing(sqlite3.connect("")) as scratch:
        write_schema(scratch)
        _copy(folder / FILE, saved, scratch)
    return saved


def repair(folder: Path) -> tuple[Saved, Path | None]:
    """Replace the store by what is whole in it. Return that, and the folder to which the damaged file went."""
    saved = Saved()
    with lock_folder(folder, "arena doctor --repair"):
        return saved, replace_store(folder, partial(_copy, folder / FILE, saved))


def _copy(path: Path, saved: Saved, new: sqlite3.Connection) -> None:
    with open_salvage(path) as old:
        facts = {row[0]: row[1] for row in old.rows(FACTS)}
        try:
            metadata_of(facts)
        except DECODING_ERRORS:
            raise SettingError(
                f"no game of {path} can be saved, since the tournament's settings or its seed are lost. Restore a "
                "copy, or run `arena tournament --fresh`, which keeps the submitted bots that are whole."
            ) from None
        for table in (BOTS, SUBMISSIONS, LEAGUE):
            insert_rows(new, table, old.rows(table))
        saved.submissions = new.execute("SELECT count(snapshot) FROM submissions").fetchone()[0]
        waves = {row[0]: row[1] for row in old.rows(WAVES)}
        # Each wave was drawn from those before it.
        while is_wave(groups := waves.get(number := new.execute("SELECT count(*) + 1 FROM waves").fetchone()[0])):
            insert_rows(new, WAVES, [(number, groups)])
        _copy_games(old, saved, new)
        saved.lost = [describe(table, key) for table in (BOTS, WAVES, SUBMISSIONS, LEAGUE) for key in old.lost[table]]
        if saved.lost_games or saved.lost:
            facts["info"] = json.dumps(json.loads(facts["info"]) | {"complete": False})
        insert_rows(new, FACTS, facts.items())


def _copy_games(old: Salvage, saved: Saved, new: sqlite3.Connection) -> None:
    bots = {number for (number,) in new.execute("SELECT number FROM bots")}
    seen = set()
    for row in old.rows(RECORDS):
        insert_rows(new, RECORDS, [row])
    for game in old.rows(GAMES):
        number, aside = game[0], game[-1]
        seen.add(number)
        record = new.execute("SELECT record FROM records WHERE number = ?", (number,)).fetchone()
        # A game that was set aside stays without its moves. Played again, it would count beside its replacement.
        if (record and is_consistent(game, record[0], bots)) or (aside and (GAMES, number) not in old.unchecked):
            insert_rows(new, GAMES, [game])
    seen.update(old.lost[GAMES] or (number for (number,) in new.execute("SELECT number FROM records")))
    new.execute("DELETE FROM records WHERE number NOT IN (SELECT number FROM games)")
    saved.games = new.execute("SELECT count(*) FROM games").fetchone()[0]
    saved.lost_games = len(seen) - saved.games
