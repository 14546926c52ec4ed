import errno
import os
from pathlib import Path

import pytest

from arena.authoring.submit import FileSubmission
from arena.config.load import load_config
from arena.errors import SettingError

CUP = Path("cup.yaml")


@pytest.fixture
def submit(place):
    def run(bot, listed=None, name=None, replace=False):
        if listed:
            CUP.write_text(f"game: remainder\nbots: {listed}\n")
        FileSubmission(bot, CUP, name, replace).enter()
        return {entry.name: os.path.relpath(entry.path) for entry in load_config(CUP).entries}

    return run


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def test_no_line_is_added_where_a_glob_finds_the_copy(submit):
    assert submit("bots/alice.py", "[entries/*]", name="007") == {"007": "entries/007.py"}
    assert CUP.read_text() == "game: remainder\nbots: [entries/*]\n"


def test_a_folder_is_copied_without_its_junk(submit, place):
    place("v1.2/main.py", "v1.2/data/book.txt", "v1.2/.git/config")
    assert submit("v1.2", "[]") == {"v1.2": "entries/v1.2"}
    assert sorted(path.name for path in Path("entries").rglob("*")) == ["book.txt", "data", "main.py", "v1.2"]


@pytest.mark.parametrize("listed", ["[entries/*]", "[entries/ann.py]", "[{name: ann, path: entries/ann.py}]"])
def test_a_taken_name_needs_replace_which_keeps_the_old_copy_even_in_another_language(submit, place, listed):
    place("entries/ann.py", "ann.c")
    Path("entries/ann.py").write_text("old")
    with pytest.raises(SettingError, match=r"taken.*--replace"):
        submit("ann.c", listed)
    assert submit("ann.c", replace=True) == {"ann": "entries/ann.c"}
    assert [path.read_text() for path in Path("entries").rglob("ann.py")] == ["old"]


def test_every_replaced_version_is_kept(submit):
    submit("bots/bob.py", "[]")
    for version in "123":
        Path("bots/bob.py").write_text(version)
        submit("bots/bob.py", replace=True)
    assert len({path.read_text() for path in Path("entries").rglob("bob.py")}) == 4
    assert CUP.read_text() == "game: remainder\nbots: [entries/bob.py]\n"


@pytest.mark.parametrize(
    "listed",
    [
        "[bots/*]",
        "[bots/alice.py, bots/bob.py]",
        "[bots/bob.py, entries/*, bots/alice.py]",
        "[bots/alice.py, entries/*, bots/bob.py]",
        "\n- entries/*\n- name: bob\n  path: bots/bob.py\n- bots/alice.py",
    ],
)
def test_a_bot_listed_elsewhere_is_replaced_too(submit, place, listed):
    place("new/bob.py")
    assert submit("new/bob.py", listed, replace=True) == {"alice": "bots/alice.py", "bob": "entries/bob.py"}
    assert len(list(Path().rglob("bob.py"))) == 3


def test_a_replacement_is_checked_with_the_arguments_that_it_will_get(place):
    CUP.write_text("game: remainder\nbots: [{name: bob, path: bots/alice.py, args: -x}]")
    assert FileSubmission("bots/bob.py", CUP, None, True).entry.args == ("-x",)


def test_a_bot_that_is_already_listed_is_not_entered_twice(submit):
    assert submit("bots/bob.py", "[bots/*]") == {"alice": "bots/alice.py", "bob": "bots/bob.py"}
    assert not Path("entries").exists()


@pytest.mark.parametrize("name", ["../up", "a/b", ".hidden", "..", "", "a\nb", "é" * 200])
def test_a_name_that_is_no_file_name_is_refused(submit, name):
    with pytest.raises(SettingError, match="--name"):
        submit("bots/bob.py", "[]", name=name)


def test_a_full_disk_at_the_last_step_undoes_every_other(submit, place, monkeypatch):
    place("entries/ann.py", "ann.c")
    CUP.write_text("game: remainder\nbots: [entries/ann.py]\n")
    before = everything()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        submit("ann.c", replace=True)
    assert everything() == before


def test_a_submission_that_ended_meanwhile_is_not_lost(submit):
    CUP.write_text("game: remainder\nbots: []\n")
    slow = FileSubmission("bots/alice.py", CUP, None, False)
    submit("bots/bob.py")
    slow.enter()
    assert [entry.name for entry in load_config(CUP).entries] == ["bob", "alice"]
