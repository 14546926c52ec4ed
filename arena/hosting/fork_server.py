"""Starts a fork server, and asks it to fork and to reap."""

import marshal
import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from arena.hosting.guards import Guards
from arena.hosting.soundness import PassingFailure
from arena.sandbox import readable


def encode_request(*values: Any) -> bytes:
    """The request that the fork server, or a child of it, reads first on its standard input."""
    data = marshal.dumps(values)
    return len(data).to_bytes(4) + data


class ForkServer:
    """One fork server, which ends when its socket closes. Its own session keeps Ctrl-C and Ctrl-Z from the bots."""

    def __init__(self, root: Path, guards: Guards, preloaded: tuple[str, ...]) -> None:
        environment = {
            "PATH": f"{root}/lib/bin:{readable.PATH}",
            "LANG": "C.UTF-8",
            "PYTHONPATH": str(root / "lib"),
            "PYTHONHASHSEED": "0",
            "OMP_NUM_THREADS": "1",
            "LD_BIND_NOW": "1",  # Or each child would look up again the C functions that only children call.
        }
        self._control, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, Path(__file__).with_name("fork_server_main.py"), str(theirs.fileno())],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                cwd="/",
                env=environment,
                start_new_session=True,
            )
        assert self._process.stdin
        with suppress(BrokenPipeError), self._process.stdin as pipe:
            pipe.write(
                encode_request(
                    preloaded, guards.drops_capabilities, guards.filters.allow_list if guards.filters else b""
                )
            )
        self.broken = False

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

    def _ask(self, request: int, files: list[int]) -> int:
        reply = b""
        if not self.broken:
            # An interrupt between a request and its reply would leave the two out of step.
            self.broken = True
            with suppress(ConnectionError):
                if files:
                    socket.send_fds(self._control, [request.to_bytes(4)], files)
                else:
                    self._control.send(request.to_bytes(4))
                reply = self._control.recv(4)
        if not reply:
            raise PassingFailure(f"bots cannot be started: {self.close() or 'the process that starts them was killed'}")
        self.broken = False
        return int.from_bytes(reply)
