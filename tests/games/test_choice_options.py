"""The options `Choice` and `Files`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games import Chance, Choice, Files
from tests.games.folders.picks import write

NOISE = Choice(0, choices=[0, 0.05, "lots"])


@pytest.fixture(scope="module")
def maps(tmp_path_factory):
    names = ["big1.txt", "big2.txt", "Small.txt", "twin.a", "twin.b", "a, [b].txt", "README.md", ".hidden", "big1.txt~"]
    folder = write(tmp_path_factory.mktemp("game"), {f"maps/{name}": "\ufeffa\r\nb" for name in names})
    return eval("Files('maps/*')", {"Files": Files, "__file__": str(folder / "game.py")})


@pytest.mark.parametrize(
    ("typed", "setting"),
    [
        ("*", ["Small.txt", "a, [b].txt", "big1.txt", "big2.txt", "twin.a", "twin.b"]),
        ("small", "Small.txt"),
        ("./maps/big1.txt", "big1.txt"),
        ("maps/big*", ["big1.txt", "big2.txt"]),
        ("a, [b].txt", "a, [b].txt"),
        ("[big2, small]", ["big2.txt", "Small.txt"]),
        (["big2", "big2.txt"], "big2.txt"),
    ],
)
def test_files_are_typed_by_name_list_or_pattern(maps, typed, setting):
    assert maps.parse(typed) == setting


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("smal.txt", "did you mean"),
        ("twin", "whole name"),
        ([], "empty"),
        ("../game.py", "there is no"),
        ("*," * 2000, "10,000"),
    ],
    ids=range(5),
)
def test_a_wrong_file_is_refused_with_advice(maps, typed, message):
    with pytest.raises(ValueError, match=message):
        maps.parse(typed)


def test_a_file_is_read_the_same_whichever_system_wrote_it(maps):
    assert maps.read("big1.txt") == "a\nb"


def test_a_pattern_that_matches_nothing_is_an_error():
    with pytest.raises(FileNotFoundError, match="no file matches"):
        Files("no-maps/*")


def test_choices_keep_their_type_and_take_turns():
    setting = NOISE.parse("0.050, LOTS,0.0")
    assert [NOISE.draw(setting, round, Chance(0)) for round in range(1, 5)] == [0.05, "lots", 0, 0.05]
    assert NOISE.parse(NOISE.show(setting)) == setting


@given(st.text("0.5lots*?[]!-, ", max_size=8) | st.lists(st.text(max_size=4), max_size=3))
def test_any_text_gives_choices_or_a_value_error(typed):
    try:
        setting = NOISE.parse(typed)
    except ValueError:
        return
    assert NOISE.draw(setting, 2, Chance(0)) in (0, 0.05, "lots")
