"""A compiled bot is linked statically, so that it starts sooner, unless that could change what it does."""

import os
import shutil
import subprocess

import pytest

from arena.entries.entry import CannotPlay, Entry
from arena.entries.languages import STARTERS
from arena.entries.recipes import c
from arena.hosting import build
from tests.hosting.hosted import forfeits

C_BOT = (STARTERS / "starter.c").read_text()
RUST_BOT = (STARTERS / "starter.rs").read_text()
# Two of its names are also those of functions that the C library calls.
OWN_FUNCTIONS = """
extern int puts(const char *), fflush(void *), getchar(void);
int strlen;
int strcmp(int first, int second) { return first == second; }
int main(void) {
    for (int now, before = 0; (now = getchar()) > 0; before = now, fflush(0)) {
        if (strcmp(before, 'r') && strcmp(now, 't')) puts("ready");
        if (strcmp(before, 'g') && strcmp(now, 'o')) puts((const char *[]){"move 2", "move 7", "move 6"}[strlen++]);
    }
}
"""
LOADS_A_LIBRARY = """#include <dlfcn.h>
__attribute__((constructor)) static void load(void) { if (!dlsym(dlopen("libm.so.6", RTLD_NOW), "cos")) abort(); }
"""
FINDS_A_FUNCTION = """#include <dlfcn.h>
__attribute__((constructor)) static void find(void) { if (!dlsym(0, "rand")) abort(); }
"""
LARGE_THREAD_LOCAL = """use std::cell::Cell;
thread_local!(static TABLE: Cell<[u8; 4_000_000]> = const { Cell::new([0; 4_000_000]) });
fn main() {
    std::thread::spawn(|| TABLE.with(|table| { std::hint::black_box(table); })).join().unwrap();
    play()
}
"""
THREADS_AND_EXCEPTIONS = """#include <future>
static int answer = [] {
    try { std::async(std::launch::async, [] { throw 42; }).get(); } catch (int number) { return number; }
    std::abort();
}();
"""


@pytest.fixture(scope="module", autouse=True)
def static_library(need):
    need(shutil.which("gcc"), "gcc")
    found = subprocess.run(["gcc", "-print-file-name=libc.a"], capture_output=True, text=True).stdout.strip()
    version = os.confstr("CS_GNU_LIBC_VERSION").split()[1].split(".")
    need(os.path.isabs(found) and [*map(int, version)] >= [2, 34], "a static glibc of 2.34 or later")


def plays_and_is_static(games, path, code):
    path.write_text(code)
    bot = Entry("bot", path)
    assert forfeits(games.play(bot)) == [None, None]
    return b"/ld-linux" not in (games.admit(bot).built / "bot").read_bytes()[:4096]


@pytest.mark.parametrize(
    ("suffix", "tool", "more"),
    [("c", "gcc", ""), ("cpp", "g++", THREADS_AND_EXCEPTIONS), ("rs", "rustc", "")],
    ids=["C", "C++", "Rust"],
)
def test_an_ordinary_bot_is_static(hosted, tmp_path, need, suffix, tool, more):
    need(shutil.which(tool), tool)
    assert plays_and_is_static(
        hosted(), tmp_path / f"bot.{suffix}", (STARTERS / f"starter.{suffix}").read_text() + more
    )


@pytest.mark.parametrize(
    ("suffix", "tool", "code"),
    [
        ("c", "gcc", OWN_FUNCTIONS),
        ("c", "gcc", C_BOT + LOADS_A_LIBRARY),
        ("c", "gcc", C_BOT + FINDS_A_FUNCTION),
        ("rs", "rustc", RUST_BOT.replace("fn main", "fn play") + LARGE_THREAD_LOCAL),
    ],
    ids=["own strcmp", "dlopen", "dlsym", "thread_local"],
)
def test_a_bot_that_needs_the_shared_library_gets_it(hosted, tmp_path, need, suffix, tool, code):
    need(shutil.which(tool), tool)
    assert not plays_and_is_static(hosted(), tmp_path / f"bot.{suffix}", code)
    assert build._cannot_link_statically == set()


@pytest.mark.parametrize(
    ("words", "lacks"),
    [
        ("/usr/bin/ld: cannot find -lstdc++: No such file or directory", True),
        ("rust-lld: error: unable to find library -lc\n", True),
        ("rust-lld: error: --defsym:1: symbol not found: _Fork", True),
        ("/usr/bin/ld: cannot find -lcurl: No such file or directory", False),
        (f'note: "cc" "{c.NEEDS_RECENT_LIBRARY}"\nrust-lld: error: undefined symbol: lost', False),
    ],
)
def test_one_bots_mistake_is_not_taken_for_a_missing_static_library(words, lacks):
    assert bool(build._NO_STATIC_LIBRARY.search(words)) == lacks


def test_a_compiler_with_no_static_library_is_asked_only_once(hosted, tmp_path, monkeypatch):
    commands, execute = [], build._Builder._execute
    monkeypatch.setattr(
        build._Builder, "_execute", lambda self, command: commands.append(command) or execute(self, command)
    )
    monkeypatch.setattr(build, "_cannot_link_statically", set())
    monkeypatch.setattr(c, "_STATIC", ("-static", "-Wl,--defsym=arena_fork=_Fork", "-nostdlib"))
    games = hosted()
    for name in ("first", "second"):
        assert not plays_and_is_static(games, tmp_path / f"{name}.c", f"{C_BOT}// {name}")
    assert ["-static" in command.words for command in commands] == [True, False, False]


def test_a_link_that_fails_either_way_is_explained_without_the_static_flags(hosted, tmp_path):
    (tmp_path / "bot.c").write_text("int strlen; int lost(void); int main(void) { return lost(); }")
    with pytest.raises(CannotPlay) as refusal:
        hosted().admit(Entry("bot", tmp_path / "bot.c"))
    assert "undefined reference to `lost'" in refusal.value.detail
    assert "multiple definition" not in refusal.value.detail
