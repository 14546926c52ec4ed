"""The ordinary ways in which a game reads its data: each works, and an edit to the data changes the game."""

import pytest

from arena.config.overrides import config_for
from arena.games.folders.parts import read_game_folder
from arena.games.registry import load_game
from tests.games.folders.picks import write
from tests.games.folders.test_parts import KEPT_BESIDE

GAME = """import json, os, pathlib
from arena.games import Files, Game
name = "".join("a")
{}
class One(Game):
    name, start, summary = "one", None, text
"""
HERE = "HERE = pathlib.Path(__file__).resolve().parent\n"
NOT_DATA = dict.fromkeys(set(KEPT_BESIDE) - {"class.csv"}, "other") | {
    "a.out": "\x7fELF",
    "cup.yaml": "game: ./\nbots: [mine.py]",
    "class/bo/weights.json": "",
    "requirements.txt": "",
}


@pytest.mark.parametrize(
    ("code", "file"),
    [
        (HERE + 'text = (HERE / (name + ".map")).read_text()', "a.map"),
        (HERE + "text = (HERE / min(os.listdir(HERE), key=len)).read_text()", "a"),
        (HERE + 'text = next(path for path in HERE.iterdir() if path.stem == "b").read_text()', "b.dat"),
        (HERE + 'text = next(HERE.glob("?")).read_text()', "b"),
        (HERE + 'text = (HERE / json.loads((HERE / "index.json").read_text())[0]).read_text()', "deep/b.dat"),
        (HERE + 'text = (HERE / "test" / name).read_text()', "test/a"),
        (HERE + 'text = (HERE / "data" / "tests" / name).read_text()', "data/tests/a"),
        ("from paths import HERE\ntext = (HERE / name).read_text()", "a"),
        ('text = open(os.path.join(os.path.dirname(__file__), "data", name)).read()', "data/a"),
        ('text = open(os.path.join(os.path.dirname(__file__), "%s.txt" % name)).read()', "a.txt"),
        ('text = open("maps/a.txt").read()', "maps/a.txt"),
        ('text = open(json.load(open("index.json"))[0]).read()', "deep/b.dat"),
        ('text = Files("test/*").read(name)', "test/a"),
        ("from importlib.resources import files\ntext = (files(__package__) / name).read_text()", "a"),
        ('from importlib import resources\ntext = resources.files(__package__).joinpath("b.c").read_text()', "b.c"),
        ("import pkgutil\ntext = pkgutil.get_data(__package__, name).decode()", "a"),
    ],
)
def test_data_is_read_from_the_copy_and_nothing_else_beside_it_counts(tmp_path, code, file):
    files = {"game.py": GAME.format(code), "index.json": '["deep/b.dat"]', "paths.py": f"import pathlib\n{HERE}"}
    first = load_game(".", write(tmp_path, files | {file: "first"}))
    assert read_game_folder(write(tmp_path, NOT_DATA)).differences(first.copy) == []
    second = load_game(".", write(tmp_path, {file: "second"}))
    assert (first.summary, second.summary, second.copy.differences(first.copy)) == ("first", "second", [file])


def test_code_that_writes_out_its_names_takes_no_other_data(tmp_path):
    code = HERE + 'text = (HERE / f"data/{name}").read_text() + HERE.joinpath("b.txt").read_text()'
    code += "\nsys.path.insert(0, str(HERE))"
    write(tmp_path, {"game.py": GAME.format(code), "data/a": "", "b.txt": "", "standings.csv": ""})
    assert [file.name for file in read_game_folder(tmp_path).files] == ["b.txt", "data/a", "game.py"]


@pytest.mark.parametrize(
    ("code", "warned"),
    [
        ('pathlib.Path("maps/a").read_text()', True),
        ('os.listdir("./maps")', True),
        ('open("maps/a")', False),
        ('pathlib.Path(__file__).parent / pathlib.Path("maps/a")', False),
    ],
)
def test_a_path_that_misses_the_copy_gets_a_warning(tmp_path, code, warned):
    write(tmp_path, {"game.py": GAME.format(f"text = ''\ndef read(): {code}"), "maps/a": ""})
    assert ["from the working folder" in each for each in config_for(str(tmp_path)).warnings] == [True] * warned


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_map_is_read_as_windows_saves_it(tmp_path, encoding):
    write(tmp_path, {"game.py": GAME.format('text = Files("maps/*").read(name)'), "maps/a": ""})
    (tmp_path / "maps/a").write_bytes("é.\r\n.#\r\n".encode(encoding))
    assert load_game(".", tmp_path).summary == "é.\n.#\n"
