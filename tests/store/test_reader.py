"""Opening a store: a newer one, a damaged one, and one in a folder that cannot be written."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from arena.errors import SettingError
from arena.store.reader import open_results
from tests.tournament.cups import Cup

NOBODY = 65534


@pytest.fixture
def folder(tmp_path, pytestconfig):
    """A copy of what release 1.0.0 wrote for the `cup.yaml` in it. Never write that store anew."""
    return shutil.copytree(pytestconfig.rootpath / "tests/compatibility/format-1", tmp_path / "copy")


@pytest.mark.parametrize("fresh", [False, True])
def test_a_newer_format_is_refused_untouched(folder, fresh):
    path = folder / "out" / "results.db"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 3")
    before = path.read_bytes()
    with pytest.raises(SettingError, match="newer Arena"):
        open_results(path.parent)
    with pytest.raises(SettingError, match="newer Arena"):
        Cup(folder).run(fresh=fresh)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("content", [b"", b"not a database" * 100])
def test_a_file_that_is_no_store_is_refused_and_fresh_keeps_it(tmp_path, content):
    cup = Cup(tmp_path)
    cup.output.mkdir()
    (cup.output / "results.db").write_bytes(content)
    with pytest.raises(SettingError, match="damaged, or is not Arena's"):
        cup.run()
    assert len(cup.run(fresh=True)) == 6
    assert [path.read_bytes() for path in cup.output.glob("earlier-*/results.db")] == [content]


def test_a_folder_with_no_results_is_a_wrong_setting(tmp_path):
    with pytest.raises(SettingError, match="there are no results"):
        open_results(tmp_path)


@pytest.mark.parametrize("side_files", [[], ["-wal"], ["-wal", "-shm"]])
def test_a_read_only_folder_is_read_with_whatever_a_killed_run_left(folder, side_files):
    path = folder / "out" / "results.db"
    with tempfile.TemporaryDirectory() as public, closing(sqlite3.connect(path)) as database:
        with database:
            database.execute("UPDATE games SET aside = 1 WHERE round = 2")
        for suffix in ("", *side_files):
            os.chmod(shutil.copy(f"{path}{suffix}", public), 0o444)
        os.chmod(public, 0o555)
        user = os.geteuid()
        # Permissions do not bind root.
        os.seteuid(user or NOBODY)
        try:
            with open_results(Path(public)) as results:
                assert results.count() == (2 if side_files else 4)
        finally:
            os.seteuid(user)
