"""A file from which a language's runtime starts sooner, such as Node's start-up snapshot.

It is made from Arena's own script alone, so all bots that run with the same flags can share it. It only saves time: a
bot starts without it wherever it cannot be made, or fails its trial.
"""

import os
import shutil
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from arena.entries.recipes import StartupFile, fill
from arena.folders import empty_folder
from arena.hosting.build_cache import copy_from_cache, copy_to_cache, runtime_place_in_cache
from arena.hosting.launcher import Launcher, LaunchSpec
from arena.hosting.soundness import CONTENTS, is_whole, write_contents
from arena.referee.fault import Fault
from arena.referee.limits import MB

_MIN_MEMORY = 256 * MB
"""The file adds a few megabytes to what a bot holds, which a small limit has no room for."""
_NANOSECONDS = 20 * 10**9
_CHECKSUM = "checksum"


class RuntimeCache:
    """One bot's use of its runtime's start-up file. The first `words` of its command are the runtime and its flags."""

    def __init__(self, launcher: Launcher, startup: StartupFile, words: int) -> None:
        self._launcher = launcher
        self._startup = startup
        self._words = words
        self._folder: Path | None = None
        self._found_whole: tuple[Path, int] | None = None
        """The folder that was last found whole, and its time of change."""

    def added_to(self, launch: LaunchSpec) -> LaunchSpec:
        """`launch` with the file, which is made first if it is not there."""
        if launch.resources.memory < _MIN_MEMORY:
            return launch
        runtime, folders = tuple(map(str, launch.argv[: self._words])), self._launcher.runtime_folders
        if runtime not in folders or ((folder := folders[runtime]) and not self._is_still_whole(folder)):
            try:
                folders[runtime] = self._make(launch, runtime)
            except (OSError, Fault):
                folders[runtime] = None
        self._folder = folders[runtime]
        return self._with(self._folder, launch) if self._folder else launch

    def was_lost(self) -> bool:
        """Whether the file with which the bot was last started has gone since."""
        self._found_whole = None
        return self._folder is not None and not is_whole(self._folder)

    def _is_still_whole(self, folder: Path) -> bool:
        """A check that is quick enough for every game. Damage inside a file is left to `was_lost`."""
        try:
            state = folder, os.stat(folder).st_mtime_ns
        except OSError:
            return False
        if state != self._found_whole and is_whole(folder):
            self._found_whole = state
        return state == self._found_whole

    def _with(self, folder: Path, launch: LaunchSpec) -> LaunchSpec:
        argv = [*launch.argv[: self._words], *fill(self._startup.use, out=folder), *launch.argv[self._words :]]
        return replace(launch, argv=argv, read=(*launch.read, str(folder)))

    def _make(self, launch: LaunchSpec, runtime: Sequence[str]) -> Path | None:
        folder = Path(self._launcher.lasting_scratch())
        script = str(folder / self._startup.script.name)
        # Nothing of the bot's may be read.
        own = LaunchSpec("execute", [*runtime, script], str(folder), launch.resources, tool=launch.tool)
        trial = self._with(folder, own)
        cached = runtime_place_in_cache(runtime)
        if copy_from_cache(cached, folder) and _is_undamaged(folder) and self._succeeds(trial, "started\n"):
            return folder
        empty_folder(folder)
        shutil.rmtree(cached, ignore_errors=True)
        shutil.copyfile(self._startup.script, script)
        making = replace(own, argv=[*runtime, *fill(self._startup.make, out=folder), script], write=(str(folder),))
        if not (self._succeeds(making) and self._succeeds(trial, "started\n")):
            return None
        (folder / _CHECKSUM).write_bytes(_checksum(folder))
        write_contents(folder, folder)
        copy_to_cache(folder, cached)
        return folder

    def _succeeds(self, launch: LaunchSpec, output: str | None = None) -> bool:
        process = self._launcher.start(launch, self._launcher.new_scratch())
        try:
            process.send(b"")
            process.close_input()
            process.await_exit(_NANOSECONDS)
        finally:
            code = process.end()
        return code == 0 and output in (None, process.output.debug_output())


def _is_undamaged(folder: Path) -> bool:
    """A runtime may run its file unchecked, and the trial uses only a part of it."""
    return (folder / _CHECKSUM).exists() and (folder / _CHECKSUM).read_bytes() == _checksum(folder)


def _checksum(folder: Path) -> bytes:
    files = sorted(path for path in folder.iterdir() if path.is_file() and path.name not in (_CHECKSUM, CONTENTS))
    return b" ".join(b"%08x" % zlib.crc32(path.read_bytes()) for path in files)
