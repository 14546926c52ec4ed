"""Compiles a snapshot in the sandbox, or takes the result from the cache."""

import hashlib
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from arena.entries import java
from arena.entries.entry import CannotPlay
from arena.entries.languages import JAVA, LANGUAGES, PYTHON, Language, fill
from arena.entries.snapshot import Snapshot
from arena.entries.tools import find_tool
from arena.errors import MachineError
from arena.folders import cache_folder, publish, remove_tree
from arena.hosting.launcher import Launcher, LaunchSpec
from arena.hosting.usage import ResourceLimits
from arena.referee.fault import Fault
from arena.referee.limits import MB
from arena.text import size

SECONDS = 120
RESOURCES = ResourceLimits(memory=2048 * MB, processes=32, output=16 * MB, scratch=256 * MB)
_UNUSED_DAYS = 30


def build(snapshot: Snapshot, launcher: Launcher) -> None:
    """Make a snapshot ready to run, or raise CannotPlay with the compiler's words."""
    language = LANGUAGES.get(snapshot.suffix)
    if language is None or not (language.build or language is PYTHON) or snapshot.built.exists():
        return
    out = Path(launcher.new_scratch())
    try:
        if language is PYTHON:
            _compile_python(snapshot, out, launcher)
        else:
            tool = find_tool(language.build[0])
            cached = cache_folder() / "builds" / _cache_key(snapshot, language, tool, launcher)
            if not _copy_from_cache(cached, out):
                _compile(snapshot, language, tool, out, launcher)
                _copy_to_cache(out, cached)
        publish(out, snapshot.built)
    finally:
        remove_tree(out)


def _compile_python(snapshot: Snapshot, out: Path, launcher: Launcher) -> None:
    """Compile to bytecode, which names its source's path and so is not cached.

    No code of the bot's runs, so the compiler may write beside the source.
    """
    main, files = snapshot.files / snapshot.main, str(snapshot.files)
    others = [snapshot.files / name for name in _sources(snapshot) if name != Path(snapshot.main)]
    argv = [str(path) for path in (out / "bot", main, *others)]
    _run(LaunchSpec("compile", argv, files, RESOURCES, write=(files, str(out))), launcher, launcher.new_scratch())


def _compile(snapshot: Snapshot, language: Language, tool: str, out: Path, launcher: Launcher) -> None:
    def attempt(sources: tuple[str, ...]) -> None:
        scratch, main = launcher.new_scratch(), f"./{snapshot.main}"
        if language is JAVA:
            source = snapshot.files / main
            main = f"{scratch}/{java.public_class(source)}.java"
            Path(main).write_bytes(source.read_bytes().removeprefix(b"\xef\xbb\xbf"))
        argv = [tool, *fill(language.build[1:], sources, main=main, out=out)]
        files = str(snapshot.files)
        _run(LaunchSpec("execute", argv, files, RESOURCES, (files,), (str(out),), tool), launcher, scratch)

    sources = tuple(f"./{name}" for name in _sources(snapshot))
    try:
        attempt(sources)
    except CannotPlay as first:
        # The main file may include the others, or lie beside older versions of itself.
        if len(sources) == 1 or "{sources}" not in language.build:
            raise
        try:
            attempt((f"./{snapshot.main}",))
        except CannotPlay:
            raise first from None
    # The sandbox refuses a linker's chmod.
    for file in out.iterdir():
        file.chmod(0o755)


def _sources(snapshot: Snapshot) -> list[Path]:
    found = (path for path in snapshot.files.rglob("*") if path.suffix.lower() == snapshot.suffix and path.is_file())
    return sorted(path.relative_to(snapshot.files) for path in found)


def _run(launch: LaunchSpec, launcher: Launcher, scratch: str) -> None:
    process = launcher.start(launch, scratch)
    try:
        process.send(b"")
        in_time = process.run(lambda: process.exited, SECONDS * 10**9, 10 * SECONDS * 10**9) is not None
    except Fault as fault:
        most = f"{size(RESOURCES.memory)} of memory, {size(RESOURCES.scratch)} of files"
        raise CannotPlay(f"does not compile within a build's limits ({most})", process.output.debug_output()) from fault
    finally:
        code = process.end()
    words = process.output.debug_output().replace(f"{launch.folder}/", "").replace(f"{scratch}/", "").strip()
    if not in_time:
        raise CannotPlay(f"does not compile within {SECONDS} s", words)
    if code and shutil.disk_usage(launcher.root).free < MB:
        raise MachineError(f"the disk that holds {launcher.root.parent} is full")
    if code:
        raise CannotPlay("has a syntax error" if launch.job == "compile" else "does not compile", words)


def _cache_key(snapshot: Snapshot, language: Language, tool: str, launcher: Launcher) -> str:
    """A hash of all that a build depends on. The guards count: outside the sandbox, it may have included any file."""
    installed = os.stat(tool)
    parts = (snapshot.version, language.build, tool, installed.st_size, installed.st_mtime, launcher.guards.complete)
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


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
