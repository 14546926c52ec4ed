"""The guards, the cores and the folders that a run depends on."""

import errno
import fcntl
import os
import platform
import tempfile
from collections.abc import Iterator
from pathlib import Path

from arena.doctor.finding import Finding
from arena.hosting.cores import allowed_cores, usable_cores
from arena.hosting.cpu_quota import cpu_quota
from arena.hosting.guards import RISKS, Guards, exposed
from arena.hosting.scratch import MAX_SCRATCH_FILES
from arena.hosting.soundness import Room, try_writing
from arena.hosting.usage import SCRATCH_BYTES
from arena.referee.limits import MB
from arena.store.file_system import file_system_of, is_remote
from arena.text import counted, size

MIN_FREE = 256 * MB
"""Room for the largest build."""

_GUARD_CURES = {
    "Landlock": "Use Linux 5.13 or later, with `landlock` in the kernel's `lsm=` list.",
    "seccomp": "Install libseccomp (`apt install libseccomp2`), on a kernel that has seccomp filters.",
}
_USE_LINUX = "Use Linux, in a virtual machine if need be. For bots that you trust, set `sandbox: off`."


def examine_guards(guards: Guards) -> Iterator[Finding]:
    yield Finding("System", f"{platform.system()} {platform.release()}, Python {platform.python_version()}")
    names = [f"{name} {guards.landlock}" if name == "Landlock" else name for name in guards.in_force]
    yield Finding("Guards", ", ".join(names))
    for name in guards.missing:
        cure = _GUARD_CURES.get(name, _USE_LINUX) if platform.system() == "Linux" else _USE_LINUX
        if guards.sandboxed:
            yield Finding(name, f"missing, so {RISKS[name]}", cure)
        else:
            yield Finding(name, f"turned off by `sandbox: off`, so {RISKS[name]}")
    if not guards.fair_clock:
        yield Finding(
            "Fair clock",
            "missing, so bots are timed by the wall clock and a busy machine can cost them games",
            "Use Linux with /proc mounted. Otherwise keep the machine idle, and leave a margin in limits.move.",
        )


def examine_cores(workers: int | None) -> Finding:
    quota, usable = cpu_quota(), usable_cores()
    text = f"{allowed_cores()}, with {'no CPU quota' if quota is None else f'a CPU quota of {quota:.3g}'}"
    text += f"; a run has {counted(workers or usable, 'worker')}"
    if workers and workers > usable:
        return Finding("Cores", f"{text}, so games wait for a core", f"Set `workers` to {usable}, or to `auto`.")
    return Finding("Cores", text)


def examine_folder(subject: str, folder: Path, needed: int, setting: str, files: int = MAX_SCRATCH_FILES) -> Finding:
    """Whether `folder` can be made and written, and has room for `needed` bytes in `files`. `setting` moves it."""
    existing = _nearest_existing(folder)
    try:
        free, inodes, _ = Room.at(existing)
        if not existing.is_dir():
            raise OSError(errno.ENOTDIR, f"{existing} is a file")
        if free >= needed and inodes >= files:
            try_writing(existing, SCRATCH_BYTES)
    except OSError as error:
        return Finding(subject, f"{folder} cannot be written ({error.strerror})", f"Choose another with {setting}.")
    text = f"{folder}, on {file_system_of(existing) or 'an unknown file system'}, has {size(free)} free"
    cure = f"Make room, or choose another with {setting}."
    if free < needed:
        return Finding(subject, f"{text}, and may need {size(needed)}", cure)
    if inodes < files:
        return Finding(subject, f"{text} but only {counted(inodes, 'free inode')}, and may need {files:,}", cure)
    return Finding(subject, text)


def examine_temporary(bots: int) -> Iterator[Finding]:
    """The temporary folder, with room for `bots` that play at once."""
    used, chosen = tempfile.gettempdir(), os.environ.get("TMPDIR")
    if chosen and os.path.abspath(chosen) != used:
        text = f"$TMPDIR is {chosen}, which is missing or cannot be written, so {used} is used instead"
        yield Finding("Temporary", text, "Make that folder, or choose another with $TMPDIR.")
    needed = max(MIN_FREE, bots * SCRATCH_BYTES)
    yield examine_folder("Temporary", Path(used), needed, "$TMPDIR", bots * MAX_SCRATCH_FILES)


def examine_output(folder: Path) -> Iterator[Finding]:
    setting = "`output` or --output"
    yield (found := examine_folder("Output", folder, MIN_FREE, setting))
    if found.cure:
        return
    existing, local = _nearest_existing(folder), f"Choose a folder on a local disk with {setting}."
    try:
        with tempfile.TemporaryFile(dir=existing) as file:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        yield Finding("Output", f"its file system cannot lock files ({error.strerror}), so no run can start", local)
        return
    if is_remote(file_system_of(existing)):
        yield Finding("Output", "its file system is remote, so storing is slower. Use it from one machine at a time")
    if file_system_of(existing) in ("tmpfs", "ramfs"):
        yield Finding("Output", "it is held in memory, so the results will not outlast a restart")
    if exposed([folder]):
        yield Finding("Output", "bots can read it, since it lies among installed libraries", "Move it elsewhere.")


def _nearest_existing(folder: Path) -> Path:
    return next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))
