"""Compiles a snapshot in the sandbox, or takes the result from the cache."""

import hashlib
import os
import shutil
import time
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

from arena.entries import recipes
from arena.entries.entry import CannotPlay
from arena.entries.languages import Language
from arena.entries.missing import explain_missing
from arena.entries.project import Project
from arena.entries.recipes import Build, Command, Recipe, fill
from arena.entries.snapshot import Snapshot, with_links
from arena.entries.tools import find_tool
from arena.errors import MachineError
from arena.folders import cache_folder, empty_folder, publish, remove_tree
from arena.hosting.launcher import Launcher, LaunchSpec
from arena.hosting.program import language_env, placeholders
from arena.hosting.usage import ResourceLimits
from arena.referee.fault import Fault
from arena.referee.limits import MB
from arena.text import size

SECONDS = 120
RESOURCES = ResourceLimits(memory=2048 * MB, processes=32, output=16 * MB, scratch=256 * MB)
_UNUSED_DAYS = 30


def build(snapshot: Snapshot, launcher: Launcher) -> None:
    """Make a snapshot ready to run, or raise CannotPlay with the compiler's words."""
    language = snapshot.language
    if language is None or not (language.build or language.is_forked) or snapshot.built.exists():
        return
    out, work = Path(launcher.new_scratch()), Path(launcher.new_scratch())
    try:
        builder = _Builder(snapshot, language, launcher, out, work)
        if language.is_forked:
            builder.compile_python()
        else:
            cached = cache_folder() / "builds" / _cache_key(snapshot, find_tool(language.build[0]), launcher)
            if not _copy_from_cache(cached, out):
                builder.compile()
                _copy_to_cache(out, cached)
        publish(out, snapshot.built)
    finally:
        remove_tree(out)
        remove_tree(work)


class _CompileError(CannotPlay):
    """A compiler has refused the code, so another way of building it may still work."""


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
                        self._execute(command)
                    return self._finish()
                except _CompileError as error:
                    errors.append(error)
                    empty_folder(self._build.out)
        first = errors[0]
        if (missing := explain_missing(first.detail)) and not self._snapshot.links_left_out:
            raise CannotPlay(f"{first.reason}. {missing}", first.detail)
        raise with_links(CannotPlay(first.reason, first.detail), self._snapshot.links_left_out)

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
        if code and shutil.disk_usage(self._launcher.root).free < MB:
            raise MachineError(f"the disk that holds {self._launcher.root.parent} is full")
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


def _cache_key(snapshot: Snapshot, tool: str, launcher: Launcher) -> str:
    """A hash of all that a build depends on. The guards count: outside the sandbox, it may have included any file."""
    installed = os.stat(tool)
    parts = (snapshot.home.name, _recipes_hash(), tool, installed.st_size, installed.st_mtime, launcher.guards.complete)
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@cache
def _recipes_hash() -> str:
    files = sorted(path for path in Path(recipes.__file__).parent.iterdir() if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def _copy_from_cache(cached: Path, out: Path) -> bool:
    try:
        shutil.copytree(cached, out, dirs_exist_ok=True)
    except OSError:
        return False
    with suppress(OSError):
        os.utime(cached)
    return True


def _copy_to_cache(out: Path, cached: Path) -> None:
    """Add a build to the cache, and drop the old ones. The cache only saves time, so a failure is no error."""
    draft = cached.with_name(f"draft-{os.urandom(8).hex()}")
    with suppress(OSError):
        cached.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        try:
            shutil.copytree(out, draft)
            publish(draft, cached)
        finally:
            remove_tree(draft)
        for old in cached.parent.iterdir():
            if time.time() - old.stat().st_mtime > _UNUSED_DAYS * 86_400:
                remove_tree(old)
