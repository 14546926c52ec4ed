"""A running referee program, under the supervisor that leaves none of its processes behind."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from arena.errors import MachineError
from arena.hosting.soundness import PassingFailure
from arena.referee.limits import MB
from arena.text import printable, quoted

MAX_OUTPUT = 16 * MB
_SHOWN_BYTES = 2000
_READ_BYTES = 65536


class RefereeProcess:
    """It runs in `folder`. If the worker dies, the supervisor removes `leftover`."""

    def __init__(self, words: Sequence[str], folder: Path, leftover: Path) -> None:
        self.stdout = bytearray()
        self._stderr = b""
        self._program = words[0]
        self._control, theirs = socket.socketpair()
        with theirs:
            self._supervisor = subprocess.Popen(
                [sys.executable, "-IS", Path(__file__).with_name("supervisor_main.py"), leftover, *words],
                stdin=theirs.fileno(),
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=folder,
                env=os.environ | {"PWD": str(folder)},
                start_new_session=True,
            )
        assert self._supervisor.stdout
        assert self._supervisor.stderr
        self.pipes = (self._supervisor.stdout.fileno(), self._supervisor.stderr.fileno())
        for pipe in self.pipes:
            os.set_blocking(pipe, False)

    def fileno(self) -> int:
        """A file that becomes readable when the referee has ended."""
        return self._control.fileno()

    def read(self) -> None:
        """Take what is waiting in its pipes."""
        for pipe in self.pipes:
            with suppress(BlockingIOError):
                for _ in range(32):  # The largest pipe holds 16 of these reads.
                    if not (data := os.read(pipe, _READ_BYTES)):
                        break
                    if pipe == self.pipes[0]:
                        self.stdout += data
                    else:
                        self._stderr = (self._stderr + data)[-_SHOWN_BYTES:]

    def end(self) -> int:
        """End it with all that it started, and return its exit code. A MachineError says why there is none."""
        with self._control, self._supervisor:
            with suppress(OSError):
                self._control.shutdown(socket.SHUT_WR)
            report = self._control.recv(4096).decode(errors="replace")
            self.read()
        if not report:
            raise PassingFailure(f"the process that watches the referee was killed or failed. {self.last_words()}")
        if not report.removeprefix("-").isdigit():
            raise MachineError(
                f"the referee's program {quoted(self._program)} cannot be run on this machine: {report}. Install it, "
                "or the interpreter of its #! line. A program in the referee's folder needs ./ before its name."
            )
        return int(report)

    def last_words(self) -> str:
        streams = {"output": bytes(self.stdout[-_SHOWN_BYTES:]), "error": self._stderr}
        texts = {name: printable(data.decode(errors="replace").strip(), lines=True) for name, data in streams.items()}
        told = [f"Its standard {name} ends:\n{text}" for name, text in texts.items() if text]
        return "\n".join(told) or "It wrote nothing."


def describe_exit(code: int) -> str:
    if code >= 0:
        return f"exited with status {code}"
    return f"was ended by signal {-code} ({signal.strsignal(-code)})"
