"""Each hint names the real cause of a failure, and what to do about it."""

import shutil

import pytest

from arena.entries.entry import CannotPlay, Entry
from tests.entries.projects import GO, JAVA, JS, PY, READLINE, RUBY, RUST, C, bot, write


def reason_for(hosted, tmp_path, files, **limits):
    with pytest.raises(CannotPlay) as failure:
        hosted(**limits).admit(Entry("bot", write(tmp_path / "bot", files)))
    return failure.value.reason


@pytest.mark.parametrize(
    ("code", "hint"),
    [
        ("import socket; socket.socket()", "has no network"),
        ("import subprocess; subprocess.run('true')", "raise limits.processes"),
        ("import multiprocessing; multiprocessing.Lock()", "locks, queues and pools of `multiprocessing`"),
        ("open('log.txt', 'w')", "own folder read-only"),
        ("open(OUTSIDE)", "outside the bot's folder"),
        ("import os, shutil; shutil.copy(__file__, os.environ['TMPDIR'])", "`shutil.copyfile`"),
        ("open('book.txt')", "A file was not found"),
    ],
)
def test_a_refusal_is_told_apart_from_the_others(hosted, tmp_path, code, hint):
    write(tmp_path, {"outside": ""})
    code = code.replace("OUTSIDE", repr(str(tmp_path / "outside")))
    assert hint in reason_for(hosted, tmp_path, {"bot.py": code})


def test_a_link_that_was_left_out_is_named(hosted, tmp_path):
    write(tmp_path, {"book.txt": "", "bot/bot.py": ""})
    (tmp_path / "bot/book.txt").symlink_to("../book.txt")
    assert "left out, here book.txt" in reason_for(hosted, tmp_path, {"bot.py": "open('book.txt')"})


@pytest.mark.parametrize(
    ("tool", "files", "told"),
    [
        ("sh", {"bot.py": bot(PY, head="import absent_one")}, "the Python module absent_one"),
        ("node", {"bot.js": bot(JS, head=f'{READLINE}require("absent-one")')}, "the JavaScript package absent-one"),
        ("ruby", {"bot.rb": bot(RUBY, head='require "absent_one"')}, "the Ruby library absent_one"),
        ("gcc", {"bot.c": bot(C, head="#include <absent/one.h>")}, "the header absent/one.h"),
        ("javac", {"Main.java": bot(JAVA, head="import org.absent.One;")}, "the Java package org.absent"),
        ("rustc", {"main.rs": bot(RUST, head="use absent_one::Rng;")}, "the crate or module absent_one"),
        ("go", {"bot.go": bot(GO, head='import _ "example.org/absent"')}, "the Go package example.org/absent"),
        (
            "go",
            {
                "go.mod": "module bot\nrequire example.org/absent v1.0.0",
                "bot.go": bot(GO, head='import _ "example.org/absent"'),
            },
            "the Go package example.org/absent",
        ),
    ],
)
def test_a_missing_package_is_named(hosted, tmp_path, need, tool, files, told):
    need(shutil.which(tool), tool)
    assert f"It needs {told}. " in reason_for(hosted, tmp_path, files)


def test_a_bot_that_sleeps_is_not_asked_whether_it_flushed(hosted, tmp_path):
    write(
        tmp_path,
        {"sleeps.py": bot(PY, "time.sleep(60)", "import time"), "mute.py": bot(PY).replace('print("move"', "(0")},
    )
    hints = [
        hosted(move=0.5).play(Entry(name, tmp_path / f"{name}.py")).players[0].forfeit.hint
        for name in ("sleeps", "mute")
    ]
    assert ["flushed" in hint for hint in hints] == [False, True]
    assert "it slept" in hints[0]
