"""The commands, keys and Python names of any release are still there, and its builtin bots are unchanged."""

import pytest

from tests.compatibility import observing
from tests.compatibility.fixtures import assert_kept, each, read, unpack


def recorded_in(name):
    return pytest.mark.parametrize("file", each(f"interface/{name}.json"))


@pytest.fixture
def arena(file, tmp_path, warm):
    return unpack(file.parents[1] / "stores/gauntlet", tmp_path, warm)


@recorded_in("flags")
def test_every_command_has_its_flags(arena, file):
    assert_kept(read(file), observing.flags(arena, read(file)))


@recorded_in("exit-codes")
def test_commands_exit_with_the_same_codes(arena, file):
    assert_kept(read(file), observing.exit_codes(arena, read(file)))


@recorded_in("outputs")
def test_json_has_its_keys_and_csv_its_columns(arena, file):
    assert_kept(read(file), observing.outputs(arena, read(file)))


@recorded_in("output-files")
def test_a_run_writes_every_output_file(arena, file):
    arena("tournament", "cup.yaml")
    assert_kept(read(file), observing.output_files(arena.folder / "out"))


@recorded_in("file-keys")
def test_the_tournament_file_has_its_keys(arena, file):
    assert_kept(read(file), observing.file_keys(arena))


@recorded_in("python-names")
def test_python_names_have_their_members_and_signatures(arena, file):
    assert_kept(read(file), observing.python_names(arena, read(file)))


@recorded_in("builtin-bots")
def test_builtin_bots_are_the_same_byte_for_byte(arena, file):
    assert_kept(read(file), observing.builtin_bots(arena))
