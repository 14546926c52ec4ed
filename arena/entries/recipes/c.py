"""C and C++ projects: which files are compiled together, and where their headers are."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from arena.entries.leftovers import Kind
from arena.entries.project import Project
from arena.entries.recipes import Build, Command, Recipe, relative

CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++")
HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".inc")
_INCLUDE = re.compile(r'^[ \t]{0,80}#[ \t]{0,80}include[ \t]{0,80}(["<])([^">\n\0]{1,200})[">]', re.M)
_MAX_INCLUDE_FOLDERS = 200
# The link must fail wherever a static program could behave differently:
# - the linker warns of calls that need shared libraries, such as `dlopen`, and `--wrap` leaves `dlsym` undefined;
# - with `-lc` first, a bot's own `strcmp` or `malloc` clashes with the library's and does not replace it;
# - `_Fork` came with glibc 2.34, and before that static programs with threads crashed.
NEEDS_RECENT_LIBRARY = "-Wl,--undefined=_Fork,--defsym=arena_fork=_Fork"
_STATIC = ("-static", "-s", "-Wl,--fatal-warnings,--wrap=dlsym", NEEDS_RECENT_LIBRARY, "-lc")


class CRecipe(Recipe):
    needs_main = True
    main_function = re.compile(r"\bmain\s{0,80}\([^(){};]{0,200}\)[^(){};]{0,80}\{")

    def attempts(self, build: Build) -> Iterator[Sequence[Command]]:
        """The whole project, then more or less of it, since it may hold old copies or generated code."""
        project, main = build.project, build.main
        flags, included = _find_includes(build)
        sources = project.find(".c", *CPP_SUFFIXES, up_to=Kind.LIKELY_LEFTOVER)
        sources = [name for name in sources if name != main and name not in included]
        others = [name for name in sources if not self.has_main(project, name)]
        own = [name for name in others if project.kinds[name] is Kind.OWN]
        guarded = [name for name in sources if not project.kinds[name] and self._has_guarded_main(project, name)]
        yield _commands(build, [main, *own, *guarded], flags)
        yield _commands(build, [main, *own], flags)
        yield _commands(build, [main, *(name for name in others if name.suffix == main.suffix)], flags)
        yield _commands(build, [main, *(name for name in own if name.parent == main.parent)], flags)
        yield _commands(build, [main], flags)

    def _has_guarded_main(self, project: Project, name: PurePosixPath) -> bool:
        """Whether its `main` lies under an `#if`, as a helper's own test does."""
        found = self.main_function.search(code := project.code(name))
        return found is not None and code.count("#if", 0, found.start()) > code.count("#endif", 0, found.start())


def stack_source(build: Build) -> list[str]:
    """The words that link `stack.c` into a program, where the linker can."""
    if sys.platform != "linux":
        return []
    return [str(shutil.copy(Path(__file__).with_name("stack.c"), build.work / "arena-stack.c")), "-Wl,--wrap=main"]


def _commands(build: Build, sources: list[PurePosixPath], flags: list[str]) -> list[Command]:
    """The files of the language that `main` is not in become one object first."""
    in_c = build.main.suffix.lower() == ".c"
    same = [name for name in sources if (name.suffix.lower() == ".c") == in_c]
    words = [*flags, *relative(same), *stack_source(build)]
    if len(same) == len(sources):
        return [build.command(*words)._replace(static_flags=_STATIC)]
    compiler = ["g++|clang++|c++", "-std=gnu++20", "-x", "c++"] if in_c else ["gcc|clang|cc", "-x", "c"]
    rest, partial = relative(name for name in sources if name not in same), str(build.work / "other.o")
    return [
        Command([*compiler, "-O2", "-pthread", "-fPIC", "-r", "-nostdlib", *flags, *rest, "-o", partial]),
        build.command(*words, "-x", "none", partial, *["-lstdc++"] * in_c)._replace(static_flags=_STATIC),
    ]


def _find_includes(build: Build) -> tuple[list[str], set[PurePosixPath]]:
    """The flags that let every `#include` find its file, and the files that are included."""
    project = build.project
    files = project.find(".c", *CPP_SUFFIXES, *HEADERS, up_to=Kind.LIKELY_LEFTOVER)
    files.sort(key=lambda name: (project.kinds[name], {"include", "inc"}.isdisjoint(name.parts), len(name.parts)))
    by_ending: dict[str, PurePosixPath] = {}
    for name in files:
        for ending in ("/".join(name.parts[first:]) for first in range(len(name.parts))):
            by_ending.setdefault(ending, name)
            by_ending.setdefault(f"any case:{ending.lower()}", name)
    flags: dict[str, None] = {}
    included: set[PurePosixPath] = set()
    for source in files:
        is_own = project.kinds[source] is Kind.OWN or source == build.main
        for bracket, written in _INCLUDE.findall(project.text(source)) if is_own or source in included else ():
            beside = project.resolve(source.parent, written) if bracket == '"' else None
            if beside and "\\" not in written:
                included.add(beside)
                continue
            parts = [part for part in PurePosixPath(written.replace("\\", "/")).parts if part not in ("..", "/")]
            found = by_ending.get("/".join(parts)) or by_ending.get(f"any case:{'/'.join(parts).lower()}")
            if not found or (bracket == "<" and os.path.exists(f"/usr/include/{written}")):
                continue
            included.add(found)
            if str(found).endswith(written):
                flags[f"{'-I' if bracket == '<' else '-iquote'}./{found.parents[len(parts) - 1]}"] = None
            elif _forward(build, written, found):
                flags[f"-I{build.work}/include"] = None
    return list(flags)[:_MAX_INCLUDE_FOLDERS], included


def _forward(build: Build, written: str, header: PurePosixPath) -> bool:
    """Write a header that includes `header`, under a name that only Windows would take for it."""
    if written.startswith("/") or ".." in written.split("/"):
        return False
    path = build.work / "include" / written
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b'#include "%s"\n' % os.fsencode(build.project.root / header))
    except (FileExistsError, NotADirectoryError, IsADirectoryError):
        return False
    return True
