import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from arena.errors import SettingError


@pytest.fixture
def names(load):
    return lambda bots: [entry.name for entry in load(f"game: remainder\nbots: {bots}").entries]


@pytest.mark.parametrize("name", ["007", "no", "1e3", "null", "1:30", "a|b", "=1+1", "<script>", "机器人"])
def test_a_name_stays_as_typed(load, name):
    config = load(f"game: remainder\nbots:\n- name: {name}\n  path: bots/bob.py\ndisqualified:\n- {name}")
    assert (config.entries[0].name, config.disqualified, config.warnings) == (name, (name,), ())


def test_a_name_is_the_file_less_its_extension_or_the_whole_folder(place, names):
    place("v1.2/main.py", "deep.blue.cpp", "odd[1].py", "Zoe\u0308.py")
    assert names("[v1.2/, deep.blue.cpp, 'odd[1].py', Zoe*, builtin:greedy, 'builtin: Random']") == [
        *("v1.2", "deep.blue", "odd[1]", "Zoë", "greedy", "random")
    ]


@pytest.mark.parametrize(("stored", "typed"), [("Zoe\u0308", "Zoë"), ("Zoë", "Zoe\u0308")])
def test_a_path_is_found_whichever_way_its_accents_are_stored(place, names, stored, typed):
    place(f"{stored}.py")
    assert names(f"{typed}.py") == ["Zoë"]


def test_a_file_name_that_is_not_utf8_gives_a_name_that_is(place, names):
    place(os.fsdecode(b"odd/caf\xe9.py"))
    assert names("odd/*") == ["caf\\udce9"]


def test_a_glob_skips_junk_quietly_and_lists_other_non_bots_in_one_warning(place, load):
    place("bots/.DS_Store", "bots/__MACOSX/x.py", "bots/__pycache__/y.py", "bots/README.md", "bots/notes/a.txt")
    place("bots/carol/Main.java", "bots/carol/Board.java")
    with zipfile.ZipFile("bots/dan.zip", "w") as archive:
        archive.writestr("dan.js", "")
    config = load("game: remainder\nbots: bots/*")
    assert [entry.name for entry in config.entries] == ["alice", "bob", "carol", "dan", "notes"]
    assert config.warnings == ('cup.yaml:2: "bots/*" skips 1 match that is no bot: bots/README.md',)


@pytest.mark.parametrize("bots", ["[bots/*, {path: bots/bob.py, args: -x}]", "[{path: bots/bob.py, args: -x}, bots/*]"])
def test_a_bot_that_is_listed_alone_takes_the_place_of_its_match(place, load, bots):
    place("bots/alice.py", "bots/bob.py")
    entries = load(f"game: remainder\nbots: {bots}").entries
    assert sorted((entry.name, entry.args) for entry in entries) == [("alice", ()), ("bob", ("-x",))]


def test_files_of_one_name_in_different_folders_take_their_folders_names(place, names):
    place("in/ann/bot.py")
    assert names("in/*/bot.py") == ["ann"]
    place("in/ben/bot.cpp", "in/cat/own.py", "deep/ann/src/bot.py", "deep/ben/src/bot.py")
    assert names("in/*/*") == ["ann", "ben", "own"]
    assert names("deep/*/src/*.py") == ["ann", "ben"]
    assert names("'in/**/*.py'") == ["bot", "own"]


def test_two_files_of_one_name_in_one_folder_are_both_shown(place, names):
    place("bots/alice.cpp")
    with pytest.raises(SettingError, match=r"bots/alice.cpp \(line 2\) and bots/alice.py \(line 2\)"):
        names("bots/*")


@pytest.mark.parametrize("output", ["", "output: out", "output: deep/out"])
@pytest.mark.parametrize("glob", ["'*'", "'**/*.py'"])
def test_a_glob_takes_neither_the_output_nor_the_tournament_file(place, load, output, glob):
    text = f"game: remainder\nbots: {glob}\n{output}"
    place("bots/main.py")
    before = load(text)
    place(before.output / "left.py", before.output / "index.html")
    after = load(text)
    assert after.entries == before.entries != ()
    assert after.warnings == ()


def test_a_glob_works_where_the_output_is_the_files_own_folder(load):
    assert len(load("game: remainder\nbots: bots/*\noutput: .").entries) == 2


def test_the_folder_that_submit_fills_need_not_exist_yet(load):
    assert "matches nothing" in load("game: remainder\nbots: entries/*").warnings[0]


def test_a_glob_does_not_go_round_a_loop_of_links(names):
    for link in ("bots/a", "bots/b"):
        Path(link).symlink_to(".")
    assert names("'**/*.py'") == ["alice", "bob"]


def test_a_command_is_a_list_or_a_string_and_is_never_expanded(load, tmp_path):
    config = load(
        "game: remainder\nreuse: true\nbots:\n"
        "- {name: one, command: [ruby, a b.rb, 007], path: bots, reuse: no}\n"
        "- command: python3 -u bots/bob.py '$HOME *' ;\n  args: --depth 9\n"
    )
    assert [(entry.name, entry.path, entry.command, entry.args, entry.reuse) for entry in config.entries] == [
        ("one", tmp_path / "bots", ("ruby", "a b.rb", "007"), (), False),
        ("bob", None, ("python3", "-u", "bots/bob.py", "$HOME *", ";"), ("--depth", "9"), True),
    ]


def test_too_many_bots_are_refused(names):
    with pytest.raises(SettingError, match="too many bots: the limit is 2,000"):
        names("[" + "a.py," * 2001 + "]")


def test_names_and_paths_are_the_same_under_an_ascii_locale(place, load):
    place("é/Zoë.py")
    load("name: 机\ngame: remainder\nbots: [é/*, {name: b, path: é/Zoë.py}]")
    show = "c = load_config(Path('cup.yaml')); print(ascii((c.entries[0].name, bytes(c.output)[-3:])))"
    script = f"from pathlib import Path; from arena.config.load import load_config; {show}"
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    shown = subprocess.check_output([sys.executable, "-c", script], env=os.environ | locale, text=True)
    assert shown.strip() == ascii(("Zoë", "机".encode()))
