"""Starts a fork server, and asks it to fork and to reap."""

import marshal
import os
import socket
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from arena.hosting.guards import Guards
from arena.hosting.soundness import PassingFailure
from arena.sandbox import readable


class ChildRequest(NamedTuple):
    """What a fork server's child is to become. It reads this first on its standard input."""

    action: str
    argv: Sequence[object]
    folder: str
    env: Sequence[tuple[str, str]]
    rlimits: Sequence[tuple[int, int]]
    bot_filter: bytes
    has_input: bool
    """Whether the last of its files then takes the place of its standard input."""


def with_length(data: bytes) -> bytes:
    return len(data).to_bytes(4) + data


def encode_variables(env: Sequence[tuple[str, str]]) -> list[tuple[bytes, bytes]]:
    return [(name.encode(), value.encode(errors="surrogateescape")) for name, value in env]


def bot_environment(root: Path) -> dict[str, str]:
    """The variables that are the same for every bot."""
    return {
        "PATH": f"{root}/lib/bin:{readable.PATH}",
        "LANG": "C.UTF-8",
        "PYTHONPATH": str(root / "lib"),
        "PYTHONHASHSEED": "0",
        "OMP_NUM_THREADS": "1",
    }


class ForkServer(ABC):
    """One fork server, which ends when its socket closes. Its own session keeps Ctrl-C and Ctrl-Z from the bots."""

    def __init__(self, command: Sequence[str | Path], environment: Mapping[str, str], settings: bytes) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            try:
                self._process = subprocess.Popen(
                    [*command, str(theirs.fileno())],
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    pass_fds=[theirs.fileno()],
                    cwd="/",
                    env=environment,
                    start_new_session=True,
                )
            except OSError:
                self._control.close()
                raise
        assert self._process.stdin
        with suppress(BrokenPipeError), self._process.stdin as pipe:
            pipe.write(settings)
        self.broken = False

    @abstractmethod
    def encode(self, request: ChildRequest) -> bytes: ...

    def wait_until_ready(self) -> None:
        """Take the reply that a fork server may send unasked, once it has started."""
        self._ask(None, [])

    def fork(self, files: list[int]) -> int:
        """Make a child that has `files` and waits for its request."""
        return self._ask(0, files)

    def reap(self, pid: int) -> int:
        """End a child and all that it started. Return its exit code, or minus the signal that ended it."""
        return os.waitstatus_to_exitcode(self._ask(pid, []))

    def close(self) -> str:
        """End the fork server and every bot, and return whatever it complained of."""
        self.broken = True
        if self._control.fileno() < 0:
            return ""
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)  # Forks of this process may hold the socket too.
        self._control.close()
        with self._process as process:
            assert process.stderr
            return process.stderr.read().decode(errors="replace").strip()

    def _ask(self, request: int | None, files: list[int]) -> int:
        reply = b""
        if not self.broken:
            # An interrupt between a request and its reply would leave the two out of step.
            self.broken = True
            with suppress(ConnectionError):
                if files:
                    socket.send_fds(self._control, [bytes(4)], files)
                elif request:
                    self._control.send(request.to_bytes(4))
                reply = self._control.recv(4)
        if not reply:
            raise PassingFailure(f"bots cannot be started: {self.close() or 'the process that starts them was killed'}")
        self.broken = False
        return int.from_bytes(reply)


class PythonServer(ForkServer):
    """A fork server that is a Python with the modules `preloaded`. It can start any bot."""

    def __init__(self, root: Path, guards: Guards, preloaded: tuple[str, ...], *words: Path) -> None:
        # Without LD_BIND_NOW, each child would look up again the C functions that only children call.
        environment = bot_environment(root) | {"LD_BIND_NOW": "1"}
        settings = (preloaded, guards.drops_capabilities, guards.filters.allow_list if guards.filters else b"")
        command = [sys.executable, str(Path(__file__).with_name("fork_server_main.py")), *map(str, words)]
        super().__init__(command, environment, with_length(marshal.dumps(settings)))

    def encode(self, request: ChildRequest) -> bytes:
        action, argv, folder, env, *rest = request
        values: Any = (action, argv, folder, encode_variables(env), *rest)
        return with_length(marshal.dumps(values))
