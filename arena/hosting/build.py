"""Compiles a snapshot in the sandbox, or takes the result from the cache."""

import re
import sys
from pathlib import Path, PurePosixPath

from arena.entries.entry import CannotPlay
from arena.entries.languages import Language
from arena.entries.missing import explain_missing
from arena.entries.project import Project
from arena.entries.recipes import Build, Command, Recipe, fill
from arena.entries.snapshot import Snapshot, with_links
from arena.entries.tools import find_tool
from arena.folders import empty_folder, publish, remove_tree
from arena.hosting.build_cache import copy_from_cache, copy_to_cache, place_in_cache
from arena.hosting.faults import NO_SPACE, was_killed
from arena.hosting.launcher import Launcher, LaunchSpec
from arena.hosting.program import language_env, placeholders
from arena.hosting.soundness import check_files, check_space, list_files, needs_build, write_contents
from arena.hosting.usage import ResourceLimits
from arena.referee.fault import Fault
from arena.referee.limits import MB
from arena.text import size

SECONDS = 120
RESOURCES = ResourceLimits(memory=2048 * MB, processes=32, output=16 * MB, scratch=256 * MB)
# How GCC, its linker, Clang, rustc and Go say that a program of theirs was killed.
_KILLED = re.compile(
    r"(Killed|Terminated) signal|with signal (9|15)\b|command: Killed|signal: (9|15|killed|terminated)\b"
)
_LINK_FAILED = re.compile(r"\bld returned|linker command failed|linking with .{1,200} failed|\bld(\.\w+)?: ")
# The linker's own words. rustc also quotes its command, which always names `_Fork`.
_NO_STATIC_LIBRARY = re.compile(
    r"(cannot find|unable to find library) -l(c|m|stdc\+\+|gcc_eh|pthread|dl|rt|util)(?![\w+-])"
    r"|(undefined symbol `|symbol not found: )_Fork\b"
)
_cannot_link_statically: set[str] = set()
"""The compilers that have been found to lack their static libraries."""


def build(snapshot: Snapshot, launcher: Launcher) -> None:
    """Make a snapshot ready to run, or raise CannotPlay with the compiler's words."""
    language = snapshot.language
    list_files(snapshot)
    check_files(snapshot, built=snapshot.built.exists())
    if language is None or not needs_build(snapshot) or snapshot.built.exists():
        return
    try:
        _build(snapshot, language, launcher)
    except _Interrupted:
        _build(snapshot, language, launcher)


def _build(snapshot: Snapshot, language: Language, launcher: Launcher) -> None:
    out, work = Path(launcher.new_scratch()), Path(launcher.new_scratch())
    try:
        builder = _Builder(snapshot, language, launcher, out, work)
        cached = None if language.is_forked else place_in_cache(snapshot, find_tool(language.build[0]), launcher.guards)
        if not (cached and copy_from_cache(cached, out)):
            builder.compile_python() if language.is_forked else builder.compile()
            write_contents(out, out)
            check_files(snapshot, built=False)
            if cached:
                copy_to_cache(out, cached)
        publish(out, snapshot.built)
    except CannotPlay:
        empty_folder(out)
        empty_folder(work)
        check_files(snapshot, built=False)
        check_space(launcher.root)
        raise
    finally:
        remove_tree(out)
        remove_tree(work)


class _CompileError(CannotPlay):
    """A compiler has refused the code, so another way of building it may still work."""


class _Interrupted(CannotPlay):
    """A compiler was killed, found the disk full or lost its folder, which may not happen again."""


class _Builder:
    """Runs the commands of one build, which share its time."""

    def __init__(self, snapshot: Snapshot, language: Language, launcher: Launcher, out: Path, work: Path) -> None:
        self._snapshot = snapshot
        self._language = language
        self._launcher = launcher
        self._build = Build(Project(snapshot.files), PurePosixPath(snapshot.main), language.build, out, work)
        self._ns_left = SECONDS * 10**9

    def compile_python(self) -> None:
        """Compile to bytecode, which names its source's path and so is not cached.

        No code of the bot's runs, so the compiler may write beside the source.
        """
        project, main, _, out, _ = self._build
        sources = [project.root / name for name in dict.fromkeys([main, *project.find(".py")])]
        argv, files = [str(path) for path in (out / "bot", *sources)], str(project.root)
        spec = LaunchSpec("compile", argv, files, RESOURCES, write=(files, str(out)))
        self._run(spec, self._launcher.new_scratch(), "has a syntax error")

    def compile(self) -> None:
        """Try each of the recipe's ways to build. If all fail, the first one's error stands."""
        # A recipe knows only the compiler of its own row.
        recipe = Recipe() if "build" in dict(self._language.changes) else self._language.recipe
        tried, errors = [], []
        for commands in recipe.attempts(self._build):
            if commands not in tried:
                tried.append(commands)
                try:
                    for command in commands:
                        if not self._link_statically(command):
                            self._execute(command)
                    return self._finish()
                except _CompileError as error:
                    errors.append(error)
                    empty_folder(self._build.out)
        first = errors[0]
        if (missing := explain_missing(first.detail)) and not self._snapshot.links_left_out:
            raise CannotPlay(f"{first.reason}. {missing}", first.detail)
        raise with_links(CannotPlay(first.reason, first.detail), self._snapshot.links_left_out)

    def _link_statically(self, command: Command) -> bool:
        """Try a command with its static flags, and return whether that made the program. A failure costs no time."""
        compiler, *rest = command.words
        if not command.static_flags or sys.platform != "linux" or compiler in _cannot_link_statically:
            return False
        ns_left = self._ns_left
        try:
            self._execute(command._replace(words=[compiler, *command.static_flags, *rest]))
        except _CompileError as error:
            if not _LINK_FAILED.search(error.detail):
                raise
            if _NO_STATIC_LIBRARY.search(error.detail):
                _cannot_link_statically.add(compiler)
            self._ns_left = ns_left
            return False
        return True

    def _execute(self, command: Command) -> None:
        build, tool, scratch = self._build, find_tool(command.words[0]), self._launcher.new_scratch()
        values = placeholders(RESOURCES, scratch) | {"out": str(build.out), "main": f"./{build.main}"}
        spec = LaunchSpec(
            "execute",
            [tool, *fill(command.words[1:], **values)],
            str(build.project.root / command.folder),
            RESOURCES,
            read=(str(build.project.root), *self._language.read),
            write=(str(build.out), str(build.work)),
            tool=tool,
            env=(*language_env(self._language, values), *command.env),
        )
        self._run(spec, scratch, "does not compile")

    def _run(self, spec: LaunchSpec, scratch: str, reason: str) -> None:
        process = self._launcher.start(spec, scratch)
        try:
            process.send(b"")
            used = process.run(lambda: process.exited, self._ns_left, 10 * SECONDS * 10**9)
        except Fault as fault:
            raise _over_limits(process.output.debug_output()) from fault
        finally:
            code = process.end()
        words = process.output.debug_output()
        for folder in (self._build.project.root, self._build.work / "java", self._build.work, scratch):
            words = words.replace(f"{folder}/", "")
        if used is None:
            raise CannotPlay(f"does not compile within {SECONDS} s", words.strip())
        self._ns_left -= used
        if code and (was_killed(code) or _KILLED.search(words)):
            raise _Interrupted("does not compile: its compiler was killed", words.strip())
        if code and NO_SPACE.search(words):
            raise _Interrupted("does not compile: its compiler ran out of disk space", words.strip())
        if code and process.scratch_was_gone:
            raise _Interrupted("does not compile: its compiler's temporary folder was deleted", words.strip())
        if code:
            raise _CompileError(reason, words.strip())

    def _finish(self) -> None:
        files = [path for path in self._build.out.rglob("*") if path.is_file() and not path.is_symlink()]
        if sum(path.stat().st_size for path in files) > RESOURCES.scratch:
            raise _over_limits("")
        # The sandbox refuses a linker's chmod.
        for path in files:
            path.chmod(0o755)


def _over_limits(output: str) -> CannotPlay:
    limits = f"{size(RESOURCES.memory)} of memory, {size(RESOURCES.scratch)} of files"
    return CannotPlay(f"does not compile within a build's limits ({limits})", output)
