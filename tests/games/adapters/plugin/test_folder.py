"""Loading a game from a folder, with its bots and starters."""

import pickle
import shutil
import sys

import pytest

from arena.authoring.starters.bots import starter_bot, starter_extensions
from arena.config.load import load_config
from arena.config.overrides import config_for
from arena.errors import GameError, SettingError
from arena.games import Chance
from arena.games.adapters.plugin.loading import version_of
from arena.games.builtin.bots import builtin_bots
from arena.games.folders.parts import read_game_folder
from arena.games.registry import GameCode, load_game
from arena.games.stored_rules import load_stored_game
from tests.games.folders.picks import FILES, edit, picks, write


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def seen(game):
    state = game.start({"map": "low.txt"}, 2, Chance(0))
    return state.view(0), state.legal(0), state.bonus


def test_two_versions_in_one_process_keep_their_own_modules_and_data(tmp_path):
    old = load_game(str(picks(tmp_path / "picks")))
    write(tmp_path / "picks", {"engine/words.py": 'VIEW = "new"', "maps/low.txt": "4", "bonus.json": "1"})
    new = load_game(str(tmp_path / "picks"))
    shutil.rmtree(tmp_path / "picks")
    assert (seen(new), seen(old)) == ((["new"], ["4"], 1), (["pick one"], ["1", "2", "3"], 0))
    assert not {"engine", "numbers_of", "game"} & sys.modules.keys()


def test_modules_that_a_game_puts_on_the_path_stay_its_own(tmp_path):
    line = (
        'import sys\nsys.path.insert(0, str(Path(__file__).resolve().parent / "lib"))\nimport numbers_in as numbers_of'
    )
    edit(picks(tmp_path) / "game.py", "import numbers_of", line)
    for number in "45":
        game = load_game(".", write(tmp_path, {"lib/numbers_in.py": f"def parse(text): return ['{number}']"}))
        assert seen(game)[1] == [number]
    assert not [entry for entry in sys.path if str(tmp_path) in entry]


def test_an_edited_game_file_is_loaded_anew(tmp_path):
    source = "from arena.games import Game\nclass One(Game):\n    name = 'one'\n    start = None"
    assert load_game("one.py", write(tmp_path, {"one.py": source})).name == "one"
    edit(tmp_path / "one.py", "'one'", "'two'")
    assert load_game("one.py", tmp_path).name == "two"


@pytest.mark.parametrize("spec", ["picks", "./picks", "picks/", ".\\picks\\", "picks/maps/.."])
def test_a_folder_may_be_spelt_in_any_usual_way(tmp_path, monkeypatch, spec):
    monkeypatch.chdir(picks(tmp_path / "picks").parent)
    assert config_for(spec).game_spec == str(tmp_path / "picks")


def test_a_folder_does_not_take_the_name_of_a_shipped_game(tmp_path):
    picks(tmp_path / "modulo")
    assert [load_game(spec, tmp_path).name for spec in ("modulo", "./modulo")] == ["modulo", "picks"]


def test_the_game_may_be_defined_in_another_module(tmp_path):
    picks(tmp_path, {"rules.py": FILES["game.py"], "game.py": "from rules import Picks"})
    assert seen(load_game(".", tmp_path))[1] == ["1", "2", "3"]


def test_a_folder_that_is_a_bot_is_not_run(tmp_path):
    with pytest.raises(SettingError, match="Is it a bot"):
        load_game("./bot", write(tmp_path, {"bot/game.py": "raise SystemExit"}))


def test_a_bug_names_the_authors_file_and_a_missing_file_says_why(tmp_path):
    with pytest.raises(GameError) as bug:
        load_game("./a", picks(tmp_path / "a", {"numbers_of.py": "1 / 0"}).parent)
    assert f'File "{tmp_path}/a/numbers_of.py", line 1, in <module>\n    1 / 0' in str(bug.value)
    assert "importlib" not in str(bug.value)
    edit(picks(tmp_path / "b", {"README.md": "0"}) / "game.py", '"bonus.json"', '"dm.EMDAER"[::-1]')
    with pytest.raises(GameError, match="has only what its code imports or names"):
        seen(load_game("./b", tmp_path))


def test_a_machine_with_no_folder_and_no_copy_loads_what_it_is_sent(tmp_path):
    game = load_game(spec := str(picks(tmp_path / "picks")))
    sent = pickle.dumps(GameCode.of(game, spec))
    shutil.rmtree(spec)
    shutil.rmtree(tmp_path / "cache")
    assert seen(pickle.loads(sent).load()) == (["pick one"], ["1", "2", "3"], 0)


def test_stored_rules_come_from_the_cache_or_the_unchanged_folder(tmp_path):
    version = read_game_folder(folder := picks(tmp_path / "picks")).version
    assert load_stored_game(str(folder), version).version == version
    shutil.rmtree(folder)
    assert seen(load_stored_game(str(folder), version))[0] == ["pick one"]
    shutil.rmtree(tmp_path / "cache")
    with pytest.raises(SettingError, match="has changed or is gone"):
        load_stored_game(str(picks(folder, {"bonus.json": "1"})), version)


@pytest.mark.parametrize("spec", ["{}/sent/picks", "{}/link", "sent/picks", "link", "{}/sent/picks/game.py"])
def test_code_that_came_with_results_is_never_run(tmp_path, monkeypatch, spec):
    monkeypatch.chdir(tmp_path)
    source = f"import arena.games\nopen({str(tmp_path / 'ran')!r}, 'w')"
    write(tmp_path, {"sent/results.db": "", "sent/picks/game.py": source})
    (tmp_path / "link").symlink_to(tmp_path / "sent/picks")
    version = version_of([source.encode()]) if spec.endswith(".py") else read_game_folder(tmp_path / "link").version
    with pytest.raises(SettingError):
        load_stored_game(spec.format(tmp_path), version)
    assert not (tmp_path / "ran").exists()


def test_the_bots_of_a_folder_are_builtin(tmp_path):
    files = ["Wall.c", "wall", "deep/main.py", "old.tar.gz", "_shared.py", "README.md", "wall.h", "test_wall.py"]
    bots = builtin_bots(load_game(".", picks(tmp_path, {f"bots/{name}": "" for name in files})))
    assert {name: path.name for name, path in bots.items()} == {
        "random": "random_moves.py", "first": "first.py", "wall": "Wall.c", "deep": "deep", "old": "old.tar.gz",
    }  # fmt: skip


def test_the_starters_of_a_folder_take_the_place_of_arenas(tmp_path):
    config = config_for(str(picks(tmp_path, {"starters/starter.py": "# $GAME", "starters/bot.lua": "-- own"})))
    assert [starter_bot(config, ending) for ending in (".py", ".LUA")] == ["# $GAME", "-- own"]
    assert "option map high.txt" in starter_bot(config, ".c")
    assert {".lua", ".c"} < set(starter_extensions(config.game))


@pytest.mark.parametrize(
    ("code", "warned"),
    [
        ('def f(): open("maps/low.txt")', "read maps beside"),
        ('MAPS = Files("maps/*")', "read maps beside"),
        ("def f(name): (Path(__file__).parent / name).read_text()", "read files beside"),
        ('WORD = "maps"', None),
    ],
)
def test_a_lone_file_that_reads_its_neighbours_gets_a_warning(tmp_path, code, warned):
    source = f"from arena.games import *\n{code}\nclass One(Game):\n    name = 'one'\n    start = None"
    picks(tmp_path, {"one.py": source, "cup.yaml": "game: one.py"})
    warnings = load_config(tmp_path / "cup.yaml", need_bots=False).warnings
    assert [warned in warning for warning in warnings] == [True] * bool(warned)
