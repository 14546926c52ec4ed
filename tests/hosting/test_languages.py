"""Builds and runs bots of every kind in the sandbox."""

import os
import shutil
import sys
import zipfile
from dataclasses import replace

import pytest

from arena.entries.entry import CannotPlay, Entry, MissingTool
from arena.folders import cache_folder
from arena.hosting import build
from arena.hosting.workspace import Workspace
from tests.hosting.hosted import PLAIN, HostedGames, forfeits, honest

C_MAIN = r"""
#include <stdio.h>
#include <string.h>
int main(void) {
    char line[9999], move[99];
    while (fgets(line, sizeof line, stdin)) {
        if (!strcmp(line, "start\n")) puts(READY);
        sscanf(line, "legal %98s", move);
        if (!strncmp(line, "go ", 3)) printf("move %s\n", move);
        fflush(stdout);
    }
}
"""
JAVA = """\ufeff// public class Decoy {
package school.year9;
import java.util.*;
class Words { public static class Inner {} static String ready() { return "ready"; } }
public final class MyBot {
    public static void main(String[] args) throws Exception {
        java.io.File.createTempFile("notes", null);
        Scanner in = new Scanner(System.in);
        for (String move = ""; in.hasNextLine(); ) {
            String[] words = in.nextLine().split(" ");
            if (words[0].equals("start")) System.out.println(Words.ready());
            if (words[0].equals("legal")) move = words[1];
            if (words[0].equals("go")) System.out.println("move " + move);
        }
    }
}
"""
SHELL = """#!/bin/sh
while read -r word first rest; do
    case $word in
        start) echo hello > /dev/stderr; echo ready | cat | tee "$TMPDIR/said" ;;
        legal) move=$(echo "$first" | tr -d x) ;;
        go) echo "move $move" ;;
    esac
done
"""
MODULE_JS = """import readline from "node:readline";
import fs from "node:fs";
fs.writeFileSync(process.env.TMPDIR + "/notes", "x");
let move;
for await (const line of readline.createInterface({ input: process.stdin })) {
    const [word, first] = line.split(" ");
    if (word === "start") console.log("ready");
    if (word === "legal") move = first;
    if (word === "go") console.log("move " + move);
}
"""
PYTHON = PLAIN.read_text()


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize(
    ("tool", "path", "files"),
    [
        ("javac", "-my bot.java", {"-my bot.java": JAVA}),
        ("gcc", "-é.c", {"-é.c": '#define READY "ready"' + C_MAIN}),
        ("gcc", "bot", {"bot/main.c": "extern char *READY;" + C_MAIN, "bot/lib/word.c": 'char *READY = "ready";'}),
        ("gcc", "bot", {"bot/main.c": '#include "word.c"' + C_MAIN, "bot/word.c": 'char *READY = "ready";'}),
        ("node", "bot", {"bot/main.js": MODULE_JS, "bot/package.json": '{"type": "module"}'}),
        ("sh", "bot.sh", {"bot.sh": SHELL}),
        ("sh", "bot", {"bot": SHELL}),
        ("env", "bot", {"bot": "#!/usr/bin/env python3\n" + PYTHON.replace(", flush=True", "")}),
    ],
)
def test_a_bot_builds_and_plays(hosted, tmp_path, need, tool, path, files):
    need(shutil.which(tool), tool)
    write(tmp_path, files)
    record = hosted().play(Entry("bot", tmp_path / path))
    assert forfeits(record) == [None, None], record.players[0]


def test_a_zip_of_a_folder_plays(hosted, tmp_path):
    with zipfile.ZipFile(tmp_path / "bot.zip", "w") as archive:
        archive.writestr("my bot/main.py", "import other\n" + PYTHON)
        archive.writestr("my bot/other.py", "")
        archive.writestr("__MACOSX/my bot/._main.py", "junk")
    assert forfeits(hosted().play(Entry("bot", tmp_path / "bot.zip"))) == [None, None]


@pytest.mark.parametrize(
    ("command", "path"),
    [
        (("python3", "engine/bot.py"), None),
        ((sys.executable, "{base}/engine/bot.py"), None),
        (("python", "bot.py"), "engine"),
        (("python", "{base}/engine/bot.py"), "engine"),
        (("./run",), "engine"),
        (("run",), "engine"),
        (("engine/run",), None),
        (("sh", "engine/run"), None),
    ],
)
def test_a_command_runs_from_its_snapshot(hosted, tmp_path, command, path):
    write(tmp_path, {"engine/bot.py": PYTHON, "engine/run": SHELL})
    entry = Entry("bot", path and tmp_path / path, tuple(word.format(base=tmp_path) for word in command), base=tmp_path)
    games = hosted()
    games.admit(entry)
    shutil.rmtree(tmp_path / "engine")
    assert forfeits(games.play(entry)) == [None, None]


@pytest.mark.parametrize(
    ("name", "text", "reason", "detail"),
    [
        ("bot.c", "int main() { oops }", "does not compile", "oops"),
        ("bot.py", "def (:", "has a syntax error", 'File "bot.py", line 1'),
        ("bot.py", "import absent_module", "crashes before it says ready", "ModuleNotFoundError"),
        ("bot.py", "import time; time.sleep(60)", "never says ready", ""),
        ("bot.py", "print('move 1')", "moves before it says ready", '"1"'),
        ("bot", "#!/no/such/interpreter", "crashes before it says ready", "#! line"),
    ],
)
def test_a_bot_that_cannot_start_is_unfit_with_the_reason(hosted, tmp_path, need, name, text, reason, detail):
    need(shutil.which("gcc"), "gcc")
    write(tmp_path, {name: text})
    with pytest.raises(CannotPlay) as failure:
        hosted(startup=0.1 if "never" in reason else 10).admit(Entry("bot", tmp_path / name))
    assert failure.value.reason.startswith(reason)
    assert detail in failure.value.detail
    assert not detail or detail not in failure.value.reason


def test_a_missing_interpreter_is_named(hosted, tmp_path):
    with pytest.raises(MissingTool, match="needs no-such-ruby, which is not installed"):
        hosted().admit(Entry("bot", None, ("no-such-ruby", "bot.rb"), base=tmp_path))


def test_a_bot_gets_three_tries_to_start(hosted, tmp_path):
    tries = tmp_path / "tries"
    count = f"with open({str(tries)!r}, 'a') as tries:\n    print(file=tries)\n    assert tries.tell() == 3\n"
    write(tmp_path, {"bot.py": count + PYTHON})
    hosted(sandbox="off").admit(Entry("bot", tmp_path / "bot.py"))
    assert tries.read_text() == "\n\n\n"


def test_a_build_cannot_include_another_bots_file_even_from_the_cache(hosted, tmp_path, need):
    need(shutil.which("gcc"), "gcc")
    write(tmp_path, {"rival.h": '#define READY "ready"', "bot.c": f'#include "{tmp_path}/rival.h"' + C_MAIN})
    entry = Entry("bot", tmp_path / "bot.c")
    with Workspace() as other:
        unguarded = HostedGames(other.root, sandbox="off")
        with unguarded.host:
            unguarded.admit(entry)
    with pytest.raises(CannotPlay, match="Permission denied"):
        hosted().admit(entry)


def test_a_build_is_held_to_its_limits(hosted, tmp_path, need, monkeypatch):
    need(shutil.which("gcc"), "gcc")
    monkeypatch.setattr(build, "RESOURCES", replace(build.RESOURCES, memory=2**20))
    write(tmp_path, {"bot.c": '#define READY "ready" /* too large */' + C_MAIN})
    with pytest.raises(CannotPlay, match="within a build's limits"):
        hosted().admit(Entry("bot", tmp_path / "bot.c"))


def test_a_build_is_cached_by_content(hosted, tmp_path, need, monkeypatch):
    need(shutil.which("gcc"), "gcc")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    write(tmp_path, {f"{folder}/bot.c": '#define READY "ready"' + C_MAIN for folder in ("here", "there")})
    with Workspace() as earlier:
        first = HostedGames(earlier.root)
        with first.host:
            first.admit(Entry("bot", tmp_path / "here/bot.c"))
    assert len(os.listdir(cache_folder() / "builds")) == 1
    games = hosted()
    games.admit(honest("plain"))
    monkeypatch.setattr(build, "SECONDS", 0)
    assert forfeits(games.play(Entry("bot", tmp_path / "there/bot.c"))) == [None, None]
