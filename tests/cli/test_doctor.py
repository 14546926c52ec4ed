"""`arena doctor`, on a sound machine and on ones that are made to lack something."""

import os
import re
import subprocess
import sys

from arena.hosting.guards import find_guards
from tests.tournament.cups import Cup, dice


def doctor(tmp_path, *words, patch="", tools=None):
    """Its exit code and its lines by subject. Only `tools` are on the PATH, since compilers take seconds."""
    (folder := tmp_path / "bin").mkdir()
    for name, script in (tools or {}).items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    narrow = f"import shutil; which = shutil.which; shutil.which = lambda name, **_: which(name, path={str(folder)!r})"
    done = subprocess.run(
        [sys.executable, "-c", f"{narrow}\n{patch}\nfrom arena.cli import main; main()", "doctor", *words],
        cwd=tmp_path,
        env=os.environ | {"HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.stderr == ""
    rows = re.findall(r"^(ok|PROBLEM) +(.{13}) (.*(?:\n .*)*)", done.stdout, re.M)
    assert all(("Cure: " in text) == (mark == "PROBLEM") for mark, _, text in rows)
    problems = {subject.strip(): text for mark, subject, text in rows if mark == "PROBLEM"}
    assert done.returncode == bool(problems)
    return problems, {subject.strip(): text for mark, subject, text in rows if mark == "ok"}


def test_a_sound_machine_has_no_problem_and_a_language_that_nobody_needs_may_be_missing(tmp_path, need):
    need(find_guards("auto").complete, "the full sandbox")
    problems, sound = doctor(tmp_path)
    assert problems == {}
    assert (sound["Python"], sound["Rust"]) == ("the starter gets ready to play", "not installed")
    assert {"Guards", "Cores", "Temporary", "Build cache", "Output"} <= sound.keys()


def test_each_problem_of_a_tournament_comes_with_its_cure_and_nothing_is_written(tmp_path, need):
    need(find_guards("auto").complete, "the full sandbox")
    (tmp_path / "mine.rs").write_text("fn main() {}")
    bots = [*dice("a"), "mine.rs"]
    cup = Cup(tmp_path, bots=bots, workers=os.cpu_count() + 1, limits={"processes": 2}, sandbox="required")
    patch = "from arena.sandbox import landlock; landlock.version = lambda: 0\n"
    patch += "from arena.hosting.soundness import Room\n"
    patch += "at = Room.at; Room.at = lambda path: at(path)._replace(free=250 * 2**20)"
    broken = {"node": "echo no ICU data >&2; exit 9", "gcc": "echo no stdio.h >&2; exit 1"}
    problems, _ = doctor(tmp_path, cup.path, patch=patch, tools=broken)
    assert problems.keys() == {
        "Landlock",
        "Cores",
        "Temporary",
        "Build cache",
        "Output",
        "JavaScript",
        "C",
        "Rust",
        "Signals",
    }
    assert "bots can read and change your files" in problems["Landlock"]
    assert "no ICU data" in problems["JavaScript"]
    assert "no stdio.h" in problems["C"]
    assert "needed by mine" in problems["Rust"]
    assert "has 250 MB free" in problems["Output"]
    assert not cup.output.exists()


def test_a_file_that_is_no_store_cannot_be_repaired_and_is_left_alone(tmp_path):
    (tmp_path / "results.db").write_bytes(b"not a database" * 1000)
    problems, _ = doctor(tmp_path, tmp_path, "--repair")
    assert "--fresh" in problems["Results"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bin", "results.db"]
