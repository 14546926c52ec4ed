"""The native fork servers: built on first use where there is a C compiler, and cached. They only save time."""

import hashlib
import marshal
import os
import platform
import shutil
import struct
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from arena.folders import cache_folder
from arena.hosting.fork_server import (
    ChildRequest,
    ForkServer,
    PythonServer,
    bot_environment,
    encode_variables,
    with_length,
)
from arena.hosting.guards import Guards
from arena.hosting.soundness import PassingFailure

SOURCE = Path(__file__).with_name("fork_server_main.c")
_BUILD_SECONDS = 60
_DIGEST_BYTES = 32
# The flags to try. A static program forks sooner, but not every system has the library for one.
_PROGRAM = (("-static",), ())
_LIBRARY = (("-shared", "-fPIC", "-Wl,-z,now"),)


class NativeServer(ForkServer):
    """A fork server that can only execute programs. Its fork is far cheaper than one of Python."""

    def __init__(self, program: Path, root: Path, guards: Guards) -> None:
        allow_list = guards.filters.allow_list if guards.filters else b""
        settings = struct.pack("2Q", guards.drops_capabilities, len(allow_list)) + allow_list
        super().__init__([program], {}, with_length(settings))
        self._environment = bot_environment(root)
        self.wait_until_ready()

    def encode(self, request: ChildRequest) -> bytes:
        variables = self._environment | dict(request.env) | {"PYTHONUNBUFFERED": "1"}
        return _encode(request, request.argv, variables.items(), b"")


class NativePythonServer(PythonServer):
    """A fork server in Python that forks in native code, and so copies far fewer pages."""

    def __init__(self, library: Path, root: Path, guards: Guards, preloaded: tuple[str, ...]) -> None:
        super().__init__(root, guards, preloaded, library)
        self.wait_until_ready()

    def encode(self, request: ChildRequest) -> bytes:
        values: Any = (request.action, request.argv, encode_variables(request.env))
        return _encode(request, (), request.env, marshal.dumps(values))


def _encode(request: ChildRequest, argv: Sequence[object], env: Iterable[tuple[str, str]], for_python: bytes) -> bytes:
    limits, bot_filter, variables = request.rlimits, request.bot_filter, list(map("=".join, env))
    counts = [request.has_input, len(limits), len(bot_filter), len(argv), len(variables), len(for_python)]
    numbers = struct.pack(f"{len(counts) + 2 * len(limits)}Q", *counts, *chain(*limits))
    words = os.fsencode("\0".join([request.folder, *map(str, argv), *variables, ""]))
    return with_length(numbers + bot_filter + words + for_python)


def start_native_server(
    root: Path, guards: Guards, preloaded: tuple[str, ...] | None, scratch: Path
) -> ForkServer | None:
    """A native fork server: of Python with the modules `preloaded`, or else of programs. None if it cannot run here.

    It starts from a copy in `scratch`, since the cache may be cleared meanwhile or lie where no program can run.
    """
    if sys.platform != "linux":
        return None
    file = scratch / SOURCE.stem
    start = NativeServer if preloaded is None else partial(NativePythonServer, preloaded=preloaded)
    attempts = _PROGRAM if preloaded is None else _LIBRARY
    with suppress(OSError, PassingFailure, subprocess.SubprocessError):
        cached = _place_in_cache(attempts)
        if code := _read_cached(cached):
            file.write_bytes(code)
            file.chmod(0o700)
            return start(file, root, guards)
        if _build(file, attempts):
            code, server = file.read_bytes(), start(file, root, guards)
            with suppress(OSError):
                _write_cached(cached, code)
            return server
    return None


def _place_in_cache(attempts: object) -> Path:
    """Machines of several kinds may share one home folder."""
    system = repr((platform.machine(), platform.libc_ver(), attempts)).encode()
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


def _build(program: Path, attempts: Iterable[Sequence[str]]) -> bool:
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
        for flags in attempts
    )
