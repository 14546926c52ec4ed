"""Scenes: what a game may draw, what it is told of a mistake, and which `scene` members are called."""

import json

import pytest

from arena.errors import GameError
from arena.games import Chance, Scene
from arena.games.conformance import ConformanceError, check_game
from arena.games.registry import load_game
from arena.games.scene import MAX_THINGS, scene_picture
from tests.games.playing import options_of
from tests.games.raid import Raid

GAME = """
{imports}

class Once(State):
    over = False
    def to_move(self): return [] if self.over else [0]
    def legal(self, seat): return ["go"]
    def view(self, seat): return ["nothing"]
    def apply(self, moves): self.over = True

class Play(Game):
    name = "play"
    def start(self, options, seats, chance): return Once(seats)
    {member}
"""
OLD, NEW = "from arena.games import Game, State", "from arena.games import Game, Scene, State"
EVERYTHING = "from arena.games import *"


def load(folder, imports, member):
    (folder / "game.py").write_text(GAME.format(imports=imports, member=member))
    return load_game(str(folder))


def first_picture(game):
    return game.picture(game.start({}, 2, Chance(0)), 0)


def test_a_scene_is_plain_json_whose_text_is_one_short_line():
    import numpy

    scene = Scene(numpy.int64(2), 1, caption="a\nb")
    scene.circle(numpy.float32(0.5), numpy.int8(0), numpy.int64(1), move="go")
    scene.text(1 / 3, 0, "x" * 999)
    picture = json.loads(json.dumps(scene_picture(scene)))
    assert picture["things"] == [["c", 0.5, 0, 1, 0.8], ["t", 0.333, 0, "ink", 0.5, "x" * 197 + "..."]]
    assert picture["clicks"] == [["go", "", 0.5, 0]]
    assert picture["scene"]["caption"].isprintable()


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda _: Scene(201, 1), "1 to 200 whole cells"),
        (lambda _: Scene(2, 2, grid="hex"), "`grid` is one of"),
        (lambda _: Scene(2, 2, rows=iter(int, 1)), "or 2 labels"),
        (lambda scene: scene.square(0, 0, "url(x)"), "a colour is"),
        (lambda scene: scene.circle(float("nan"), 0), "numbers within"),
        (lambda scene: scene.circle(10**400, 0), "numbers within"),
        (lambda scene: scene.circle((1, 1), 0), "numbers within"),
        (lambda scene: scene.circle(0, 0, size=-1), "negative"),
        (lambda scene: scene.click(3, (0, 0)), "a click's move"),
        (lambda scene: scene.click("go", 0, 0), "a point is a pair"),
        (lambda scene: scene.line(iter(lambda: (0, 0), None)), "at most 50,000"),
        (lambda scene: [scene.text(0, 0, "x" * 200) for _ in range(MAX_THINGS // 10)], "at most 50,000"),
    ],
)
def test_a_mistake_in_a_scene_is_refused_where_it_is_made(mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake(Scene(2, 2))


@pytest.mark.parametrize(
    ("imports", "member"),
    [
        (OLD, "scene = 'a dark wood'"),
        (OLD, "def __init__(self): self.scene = ['act', 'one']"),
        (OLD, "scene = property(lambda self: 1 / 0)"),
        (OLD, "def scene(self): return 1 / 0"),
        (OLD, "def scene(self, state, viewer): return 1 / 0"),
        (EVERYTHING, "def scene(self, state, viewer): return 1 / 0"),
        (OLD, "def scene(self, state, viewer): import textwrap; return textwrap.wrap('a b')"),
        (OLD + "\nclass Scene: pass", "def scene(self, state, viewer): return Scene()"),
    ],
)
def test_a_member_named_scene_from_release_1_is_never_called(tmp_path, imports, member):
    game = load(tmp_path, imports, member)
    assert first_picture(game) == first_picture(game.inner) == {"text": ["nothing"]}
    assert check_game(game.inner, games=1).games == 1


@pytest.mark.parametrize(
    ("imports", "drawn"),
    [
        (NEW, "Scene(3, 2)"),
        (EVERYTHING, "Scene(3, 2)"),
        (OLD + "\nimport arena.games", "arena.games.Scene(3, 2)"),
        (OLD + "\nfrom arena.games import Scene as Board", "Board(3, 2)"),
        (OLD + "\nfrom .art import board", "board()"),
        (OLD + "\nimport art", "art.board()"),
        (OLD + "\nfrom art import Painter", "Painter().paint()"),
    ],
)
def test_a_scene_is_drawn_however_the_game_comes_by_it(tmp_path, imports, drawn):
    art = "from arena.games import Scene\nboard = lambda: Scene(3, 2)\nclass Painter:\n def paint(self): return board()"
    (tmp_path / "art.py").write_text(art)
    game = load(tmp_path, imports, f"def scene(self, state, viewer): return {drawn}")
    assert first_picture(game)["scene"]["size"] == [3, 2]


@pytest.mark.parametrize("line", ["from art import board", "from .art import board", "import art; board = art.board"])
def test_a_scene_is_drawn_by_a_module_that_only_the_method_imports(tmp_path, line):
    (tmp_path / "art.py").write_text("from arena.games import (\n    Game,\n    Scene,\n)\nboard = lambda: Scene(3, 2)")
    game = load(tmp_path, OLD, f"def scene(self, state, viewer): {line}; return board()")
    assert first_picture(game)["scene"]["size"] == first_picture(game.inner)["scene"]["size"] == [3, 2]


@pytest.mark.parametrize(("drawn", "words"), [("Scene(0, 0)", "whole cells"), ("['x']", "must give a Scene")])
def test_a_faulty_scene_is_the_games_bug_and_fails_the_conformance_check(tmp_path, drawn, words):
    game = load(tmp_path, NEW, f"def scene(self, state, viewer): return {drawn}")
    with pytest.raises(GameError, match=rf"(?s)game\.py.*{words}"):
        first_picture(game)
    with pytest.raises(ConformanceError, match=words):
        check_game(game.inner, games=1)


@pytest.mark.parametrize("leak", [lambda scene, cell: scene.circle(*cell), lambda scene, cell: scene.click("0n", cell)])
def test_the_secrecy_check_finds_a_shape_or_a_click_under_the_fog(leak):
    class Leaky(Raid):
        def scene(self, state, viewer):
            scene = super().scene(state, viewer)
            for coin in sorted(state.coins):
                leak(scene, coin)
            return scene

    assert check_game(Raid(), games=2).lookalikes > 0
    with pytest.raises(ConformanceError, match="`scene` tells seat"):
        check_game(Leaky(), games=2)


def test_a_picture_does_not_change_with_a_scene_that_the_game_keeps():
    class Keeping(Raid):
        kept = Scene(3, 3)

        def scene(self, state, viewer):
            self.kept.square(0, 0)
            return self.kept

    game = Keeping()
    state = game.start(options_of(game), 2, Chance(0))
    assert [len(picture["things"]) for picture in [game.picture(state, 0), game.picture(state, 0)]] == [1, 2]
