"""Which files of a folder are the game, and their copy."""

import os

import pytest

from arena.errors import SettingError
from arena.games.folders.copy import FolderCopy
from arena.games.folders.parts import read_game_folder
from tests.games.folders.picks import FILES, picks, write

KEPT_BESIDE = [
    *["mine.py", "random.py", "json.py", "mine.cpp", "a.out", "README.md", "notes.txt", "class.csv", "cup.yaml"],
    *["test_game.py", "tests/data.json", "bots/first.py", "starters/starter.py", "entries/ann.zip", "class/bo/main.py"],
    *["reports/cup/results.db", "out/results.db", "out/index.html", "maps/out/results.db", "maps/out/index.html"],
    *[".git/HEAD", "env/pyvenv.cfg", "env/lib/x.py", "engine/__pycache__/state.pyc", "engine/test_state.py"],
    *["maps/.DS_Store", "maps/low.txt~", "maps/README.md"],
]


def names(folder):
    return [file.name for file in read_game_folder(folder).files]


def test_what_people_keep_beside_a_game_is_no_part_of_it(tmp_path):
    before = read_game_folder(picks(tmp_path)).version
    write(tmp_path, dict.fromkeys(KEPT_BESIDE, "other") | {"maps/cup.yaml": "game: ../\nbots: [a.py]"})
    assert names(tmp_path) == sorted(FILES)
    assert read_game_folder(tmp_path).version == before


@pytest.mark.parametrize("name", [*FILES, "maps/new.txt"])
def test_an_edit_to_any_file_of_the_game_makes_a_new_version(tmp_path, name):
    before = read_game_folder(picks(tmp_path))
    after = read_game_folder(write(tmp_path, {name: FILES.get(name, "") + "\n"}))
    assert (after.version != before.version, after.differences(before)) == (True, [name])


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ('open(f"{HERE}/level{n}.txt")', ["level1.txt"]),
        ('open(HERE + "/data/b.txt")', ["data/b.txt"]),
        ('HERE / (name + ".map")', ["a.map"]),
        ('"%s.map" % name', ["a.map"]),
        ('HERE.glob("**/b.txt")', ["data/b.txt"]),
        ('DATA = HERE / "data"\nDATA.glob("*.txt")\nHERE / "data" / f"{name}.txt"', ["data/b.txt"]),
        ('(HERE / "README.md").read_text()', ["README.md"]),
        ('import_module(".level1", __package__)', ["level1.py"]),
        ("from . import random", ["random.py"]),
        ('import random, data\nmarks = "*", "?", ".", "..", "/", f"level{n}", "bots", "../../a"', []),
    ],
)
def test_code_names_its_files_in_many_ways(tmp_path, code, named):
    beside = ["level1.txt", "level1.py", "random.py", "a.map", "data/b.txt", "README.md", "bots/b.txt"]
    write(tmp_path, dict.fromkeys(beside, "") | {"game.py": code})
    assert names(tmp_path) == sorted(["game.py", *named])


def test_links_are_followed_but_not_in_a_circle_and_a_pipe_is_left_out(tmp_path):
    game = picks(tmp_path / "game")
    (game / "maps/shared").symlink_to(write(tmp_path / "shared", {"far.txt": "4"}))
    (game / "maps/again").symlink_to(game)
    (game / "maps/broken").symlink_to("nowhere")
    os.mkfifo(game / "maps/pipe")
    assert names(game) == sorted([*FILES, "maps/shared/far.txt"])


def test_a_folder_past_a_limit_or_with_no_game_is_refused(tmp_path):
    with pytest.raises(SettingError, match=r"has no game\.py"):
        read_game_folder(tmp_path)
    os.truncate(picks(tmp_path) / "maps/low.txt", 2**33)
    with pytest.raises(SettingError, match=r"limit of 32 MB, counting up to maps/low\.txt"):
        read_game_folder(tmp_path)
    with pytest.raises(SettingError, match="limit of 2,000 files"):
        read_game_folder(picks(tmp_path, {f"maps/{number}": "" for number in range(2000)}))


def test_a_damaged_copy_is_not_used_and_is_written_again(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    copy = read_game_folder(picks(tmp_path / "game"))
    home = copy.write()
    (home / "bonus.json").unlink()
    write(home, {"bonus.json": "5"})
    assert FolderCopy.cached(copy.version) is None
    copy.write()
    assert FolderCopy.cached(copy.version) == copy


def test_without_a_cache_the_copy_goes_to_the_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(picks(tmp_path) / "game.py"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    copy = read_game_folder(tmp_path)
    assert copy.write().is_relative_to(tmp_path / f"arena.games.{os.getuid()}")
    assert FolderCopy.cached(copy.version) == copy
