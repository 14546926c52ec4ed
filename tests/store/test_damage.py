"""A damaged store is noticed and named, and what is whole in it is saved."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from arena.errors import SettingError
from arena.store.database import NotAStore
from arena.store.reader import open_results
from arena.store.repair import find_damage, repair
from arena.store.submissions import Submission, Submissions
from tests.store.damaging import Damager, as_read, rows
from tests.tournament.cups import Cup, dice

PAGE = 4096


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A store with rows in every table, games that were set aside among them."""
    cup = Cup(tmp_path_factory.mktemp("played"), format="swiss", bots=dice("abcd"), rounds=3)
    cup.run()
    cup.run(redo=["a"])
    league = Submissions(cup.output)
    league.set("submissions", "closed")
    for name in ("xenia", "yusuf"):
        league.put(Submission(name, "hash", "2030-01-01", True, "bot.py", f"source of {name}".encode(), b"packed"))
    return cup


@pytest.fixture
def cup(played, tmp_path):
    shutil.copytree(played.output, tmp_path / "out")
    return Cup(tmp_path, **played.keys)


@pytest.fixture
def first_release(tmp_path, pytestconfig):
    return shutil.copytree(pytestconfig.rootpath / "tests/compatibility/format-1", tmp_path / "old")


def damage(folder, part):
    """Flip the lowest bit in the middle of each place where the file has `part`."""
    data, middle = (folder / "results.db").read_bytes(), len(part) // 2
    assert part in data
    changed = part[:middle] + bytes([part[middle] ^ 1]) + part[middle + 1 :]
    (folder / "results.db").write_bytes(data.replace(part, changed))


def test_a_damaged_byte_is_harmless_or_noticed_and_a_repair_keeps_only_what_is_right(played, tmp_path):
    damager, draw = Damager(played.output, tmp_path / "damaged"), random.Random(1)
    used = [at for at, byte in enumerate(damager.data) if byte]
    page_headers = [page + at for page in range(PAGE, len(damager.data), PAGE) for at in (0, 4, 9)]
    places = [0, 16, 18, 31, 47, 60, 68, 100, *draw.sample(page_headers, 12), *draw.sample(used, 20)]
    lost = [damager.try_byte(at, draw.choice([1, 128, 255])) for at in places]
    assert {0, 1} <= set(lost)


def test_a_damaged_score_is_named_and_after_a_repair_only_that_game_is_played_again(cup, arena):
    games = cup.games()
    number, id, _, _, summary, *_ = max(rows(cup.output)["games"])
    damage(cup.output, summary)
    said = arena("report", cup.output, code=2).stderr
    assert f"the result of game number {number} is missing or changed" in said
    with pytest.raises(NotAStore, match="--repair"):
        cup.run()
    before = (cup.output / "results.db").read_bytes()
    account = f"Whole: {number - 1} games and 2 submitted bots. Known to be lost: 1 game."
    assert account in arena("doctor", cup.output, code=1).stdout
    assert (cup.output / "results.db").read_bytes() == before
    assert account in arena("doctor", cup.output, "--repair").stdout
    assert [path.read_bytes() for path in cup.output.glob("earlier-*/results.db")] == [before]
    assert not cup.metadata.complete
    assert [setup.id for setup in cup.run()] == [id.hex()]
    assert cup.games() == games


def test_a_game_that_was_set_aside_stays_so_when_its_moves_are_lost(cup):
    stored, counting = rows(cup.output), cup.games()
    number, id, *_ = min(game for game in stored["games"] if game[-1])
    damage(cup.output, dict(stored["records"])[number])
    repair(cup.output)
    assert cup.run() == []
    assert cup.games() == counting
    with open_results(cup.output) as results, pytest.raises(SettingError, match="its moves were then lost"):
        results.record(id.hex())


def test_fresh_keeps_the_submitted_bots_that_are_whole(cup):
    damage(cup.output, b"source of xenia")
    assert find_damage(cup.output) == 'the submitted bot "xenia" is missing or changed'
    assert cup.run(fresh=True)
    assert list(Submissions(cup.output).summaries()) == ["yusuf"]
    assert 'the submitted bot "xenia" was damaged' in (cup.output / "arena.log").read_text()


def test_a_file_that_was_cut_short_keeps_its_first_pages(cup):
    path, stored = cup.output / "results.db", rows(cup.output)
    path.write_bytes(path.read_bytes()[:-PAGE])
    assert find_damage(cup.output)
    repair(cup.output)
    assert rows(cup.output)["bots"] == stored["bots"]


def test_what_sql_changes_is_no_damage(cup):
    """This is how the first release, which knows of no checksums, continues a store."""
    with closing(sqlite3.connect(cup.output / "results.db")) as database, database:
        database.execute("INSERT OR REPLACE INTO facts SELECT key, value || ' ' FROM facts WHERE key = 'info'")
        database.execute("UPDATE games SET aside = 1 WHERE number = (SELECT max(number) FROM games)")
        database.execute("DELETE FROM submissions WHERE name = 'xenia'")
    assert find_damage(cup.output) is None
    assert len(cup.run()) == 1


def test_a_store_of_the_first_release_gains_checksums_and_keeps_its_games(first_release):
    folder, cup = first_release / "out", (first_release / "cup.yaml").read_text()
    before = rows(folder)
    old = Cup(first_release)
    old.path.write_text(cup)
    old.run()
    assert all(before[table] <= rows(folder)[table] for table in ("games", "records", "bots"))
    damage(folder, min(before["games"])[4])
    assert find_damage(folder) == "the result of game number 1 is missing or changed"


def test_a_store_with_no_checksums_that_drops_a_game_is_noticed(first_release):
    path = first_release / "out" / "results.db"
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games'").fetchone()
    stored, data = rows(path.parent)["games"], bytearray(path.read_bytes())
    data[(page - 1) * PAGE + 4] -= 1  # How many rows the page has.
    path.write_bytes(data)
    assert as_read(path.parent)[:2] == [None, None]
    saved, _ = repair(path.parent)
    assert (saved.games, saved.lost_games) == (len(stored) - 1, 1)
