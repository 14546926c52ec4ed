"""The native fork server: built on first use where there is a C compiler, and cached. It only saves time."""

import hashlib
import os
import platform
import shutil
import struct
import subprocess
import sys
from contextlib import suppress
from itertools import chain
from pathlib import Path

from arena.folders import cache_folder
from arena.hosting.fork_server import ChildRequest, ForkServer, bot_environment, with_length
from arena.hosting.guards import Guards
from arena.hosting.soundness import PassingFailure

SOURCE = Path(__file__).with_name("fork_server_main.c")
_BUILD_SECONDS = 60
_DIGEST_BYTES = 32


class NativeServer(ForkServer):
    """A fork server that can only execute programs. Its fork is far cheaper than one of Python."""

    def __init__(self, program: Path, root: Path, guards: Guards) -> None:
        allow_list = guards.filters.allow_list if guards.filters else b""
        settings = struct.pack("2Q", guards.drops_capabilities, len(allow_list)) + allow_list
        super().__init__([program], {}, with_length(settings))
        self._environment = bot_environment(root)
        self.wait_until_ready()

    def encode(self, request: ChildRequest) -> bytes:
        _, argv, folder, env, limits, bot_filter, has_input = request
        variables = self._environment | dict(env) | {"PYTHONUNBUFFERED": "1"}
        words = [folder, *map(str, argv), *map("=".join, variables.items()), ""]
        numbers = [has_input, len(limits), len(bot_filter), len(argv), len(variables), *chain(*limits)]
        return with_length(struct.pack(f"{len(numbers)}Q", *numbers) + bot_filter + os.fsencode("\0".join(words)))


def start_native_server(root: Path, guards: Guards, scratch: Path) -> NativeServer | None:
    """A native fork server, or None if it cannot be built or run here. Its file lies in `scratch` until it has started.

    It runs from a copy, since the cache may be cleared meanwhile or lie where no program can run.
    """
    if sys.platform != "linux":
        return None
    program = scratch / SOURCE.stem
    with suppress(OSError, PassingFailure, subprocess.SubprocessError):
        cached = _place_in_cache()
        if code := _read_cached(cached):
            program.write_bytes(code)
            program.chmod(0o700)
            return NativeServer(program, root, guards)
        if _build(program):
            server = NativeServer(program, root, guards)
            with suppress(OSError):
                _write_cached(cached, program.read_bytes())
            return server
    return None


def _place_in_cache() -> Path:
    """Machines of several kinds may share one home folder."""
    system = repr((platform.machine(), platform.libc_ver())).encode()
    return cache_folder() / "fork-servers" / hashlib.sha256(SOURCE.read_bytes() + system).hexdigest()[:32]


def _read_cached(cached: Path) -> bytes | None:
    """The program, if it is whole and this user's own: it starts outside the sandbox."""
    with suppress(OSError), cached.open("rb") as file:
        digest, code = file.read(_DIGEST_BYTES), file.read()
        if os.fstat(file.fileno()).st_uid == os.geteuid() and hashlib.sha256(code).digest() == digest:
            return code
    return None


def _write_cached(cached: Path, code: bytes) -> None:
    cached.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    draft = cached.with_name(f"draft-{os.urandom(8).hex()}")
    try:
        draft.touch(0o600)
        draft.write_bytes(hashlib.sha256(code).digest() + code)
        draft.replace(cached)
    finally:
        draft.unlink(missing_ok=True)


def _build(program: Path) -> bool:
    """A static program forks sooner, but not every system has the library for one."""
    compiler = next(filter(None, map(shutil.which, ("gcc", "clang", "cc"))), None)
    return compiler is not None and any(
        subprocess.run(
            [compiler, "-O1", "-s", *flags, SOURCE, "-o", program],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env={"PATH": os.environ.get("PATH", os.defpath), "TMPDIR": str(program.parent)},
            timeout=_BUILD_SECONDS,
        ).returncode
        == 0
        for flags in (["-static"], [])
    )
