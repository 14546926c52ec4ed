"""How each language is built and run. A new language is one row of LANGUAGES."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any, TypeAlias

from arena.entries.entry import MissingTool
from arena.entries.recipes import Recipe
from arena.entries.recipes.c import CPP_SUFFIXES, CRecipe
from arena.entries.recipes.go import GoRecipe
from arena.entries.recipes.java import JarRecipe, JavaRecipe
from arena.entries.recipes.javascript import JavaScriptRecipe
from arena.entries.recipes.python import PythonRecipe
from arena.entries.recipes.ruby import RubyRecipe
from arena.entries.recipes.rust import RustRecipe
from arena.entries.tools import find_tool

SHELL_PROCESSES = 16
STARTERS = Path(__file__).with_name("starters")


@dataclass(frozen=True)
class Language:
    """One row. The first word of `build` and of `run` is a tool on the PATH, or a choice of them: `gcc|clang`.

    docs/entries.md lists the placeholders of the other words. A row's `recipe` may have more of its own.
    """

    name: str
    run: tuple[str, ...]
    build: tuple[str, ...] = ()
    recipe: Recipe = field(default_factory=Recipe, compare=False, repr=False)
    """What it takes to build a project of several files."""
    more_suffixes: tuple[str, ...] = ()
    processes: int = 1
    env: tuple[tuple[str, str], ...] = ()
    read: tuple[str, ...] = ()
    """Paths that its tools need, besides their own libraries."""
    needs_utf8: bool = True
    needs_lf: bool = False
    changes: tuple[tuple[str, Any], ...] = ()
    """The fields that a tournament file has set. They are part of a bot's version."""

    @property
    def is_forked(self) -> bool:
        """Whether its bots are forks of Arena's own Python."""
        return self.run == PYTHON.run and not self.build

    def changed(self, changes: Mapping[str, Any], name: str, read: tuple[str, ...]) -> "Language":
        """This row as a tournament file has it. Its name and paths change no game, and so no version."""
        return replace(self, **changes, changes=tuple(sorted(changes.items())), name=name, read=read)


Languages: TypeAlias = Mapping[str, Language]
"""Rows by the suffix of their files."""


def _row(name: str, run: str, build: str = "", **more: Any) -> Language:
    return Language(name, tuple(shlex.split(run)), tuple(shlex.split(build)), **more)


# -Xss sizes the main thread's stack, and the flag after it gives the other threads their usual one.
# Relocating the archive of classes, and compiling methods that only start-up calls, would take a third of a start.
# Hot methods are compiled as always, after 1,024 calls and not 256. An old Java lacks some of these flags.
_JAVA = (
    "java -Xmx{heap}m -Xss{stack}m -XX:ThreadStackSize=2048 -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 "
    "-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 "
    "-XX:Tier0InvokeNotifyFreqLog=10 -XX:Tier0BackedgeNotifyFreqLog=12 "
    "-Djava.io.tmpdir={scratch} -cp {classpath} {main}"
)
_STACK_SIZE = (("ARENA_STACK_MB", "{memory}"),)

PYTHON = _row("Python", "python {main}", recipe=PythonRecipe(), more_suffixes=(".pyw",))
LANGUAGES = {
    ".py": PYTHON,
    ".js": _row(
        "JavaScript",
        "node|nodejs --max-old-space-size={heap} --max-semi-space-size={young} --stack-size={stack_kb} "
        "--v8-pool-size={v8_threads} {main}",
        recipe=JavaScriptRecipe(),
        more_suffixes=(".mjs", ".cjs"),
    ),
    ".c": _row(
        "C",
        "{out}/bot",
        "gcc|clang|cc -O2 -pthread -x c {sources} -lm -o {out}/bot",
        recipe=CRecipe(),
        env=_STACK_SIZE,
        needs_utf8=False,
    ),
    ".cpp": _row(
        "C++",
        "{out}/bot",
        "g++|clang++|c++ -O2 -std=gnu++20 -pthread -x c++ {sources} -o {out}/bot",
        recipe=CRecipe(),
        more_suffixes=CPP_SUFFIXES[1:],
        env=_STACK_SIZE,
        needs_utf8=False,
    ),
    ".rs": _row("Rust", "{out}/bot", "rustc -O -C strip=debuginfo {sources}", recipe=RustRecipe(), env=_STACK_SIZE),
    ".java": _row(
        "Java",
        _JAVA,
        "javac -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Xmx1g -encoding UTF-8 -proc:none "
        "-XDstringConcat=inline -d {out} {sources}",
        recipe=JavaRecipe(),
    ),
    ".sh": _row(
        "shell", "bash|sh {main}", more_suffixes=(".bash",), processes=SHELL_PROCESSES, needs_utf8=False, needs_lf=True
    ),
    ".go": _row(
        "Go", "{out}/bot", "go build -o {out}/bot {sources}", recipe=GoRecipe(), env=(("GOMEMLIMIT", "{heap}MiB"),)
    ),
    ".rb": _row(
        "Ruby",
        "ruby -I lib -I . -e 'STDOUT.sync = true; load($0 = ARGV.shift)' {main}",
        recipe=RubyRecipe(),
        env=(("RUBY_THREAD_VM_STACK_SIZE", "{stack_kb}000"),),
        needs_lf=True,
    ),
    ".jar": _row("Java jar", _JAVA, recipe=JarRecipe()),
}

OTHER_LANGUAGES = {
    suffix: name
    for name, suffixes in {
        "C#": ".cs",
        "Dart": ".dart",
        "Elixir": ".ex .exs",
        "F#": ".fs",
        "Fortran": ".f90",
        "Haskell": ".hs",
        "Julia": ".jl",
        "Kotlin": ".kt .kts",
        "Lisp": ".lisp .clj .rkt .scm",
        "Lua": ".lua",
        "MATLAB or Objective-C": ".m",
        "Nim": ".nim",
        "OCaml": ".ml",
        "Pascal": ".pas",
        "Perl": ".pl",
        "PHP": ".php",
        "R": ".r",
        "Scala": ".scala",
        "Swift": ".swift",
        "TypeScript": ".ts",
        "Visual Basic": ".vb",
        "Zig": ".zig",
        "a Jupyter notebook": ".ipynb",
        "a form for Windows": ".exe .bat .cmd .ps1",
        "compiled Java with no jar": ".class",
    }.items()
    for suffix in suffixes.split()
}
"""Files that are surely meant as bots. With no row for them they are excluded, with a reason, and not passed over."""


def language_of(name: PurePath, languages: Languages) -> Language | None:
    suffix = name.suffix.lower()
    return languages.get(suffix) or next((row for row in languages.values() if suffix in row.more_suffixes), None)


def starter_of(language: Language) -> Path | None:
    """The starter bot of a builtin language, which plays any game at random."""
    paths = (STARTERS / f"starter{suffix}" for suffix, row in LANGUAGES.items() if row.name == language.name)
    return next(filter(Path.is_file, paths), None)


def is_installed(language: Language) -> bool:
    """Whether this machine has the tools that the row names."""
    try:
        return all(find_tool(words[0]) for words in (language.build, language.run) if words and words[0][:1] != "{")
    except MissingTool:
        return False
