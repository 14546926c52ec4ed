"""Runs a command on a real pseudo-terminal, typing only when it is asked."""

import os
import re
import select
import subprocess
import sys
import termios
from pathlib import Path

WIPE = "\x1b[2J"


class Terminal:
    def __init__(self, *words, **env):
        self._keys, self._device = os.openpty()
        termios.tcsetwinsize(self._device, (24, 100))
        usual = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "LINES", "COLUMNS")}
        self.process = subprocess.Popen(
            [sys.executable, *words],
            stdin=self._device,
            stdout=self._device,
            stderr=self._device,
            cwd=Path(__file__).parents[2],
            env=usual | {"TERM": "xterm"} | env,
        )
        self.written = b""
        self._answered = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._keys)
        os.close(self._device)

    @property
    def page(self):
        """The text since the screen was last wiped."""
        return _plain(self.written.decode(errors="replace").rpartition(WIPE)[2])

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._device)[3] & termios.ECHO)

    def wait_for(self, text):
        while text not in _plain(self.written[self._answered :].decode(errors="replace")):
            assert select.select([self._keys], [], [], 60)[0], f"no {text!r} in:\n{self.page}"
            self.written += os.read(self._keys, 65536)
        return self.page

    def answer(self, question, typed):
        self.wait_for(question)
        self._answered = len(self.written)
        os.write(self._keys, typed.encode() + b"\n")


def _plain(text):
    return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]|\r", "", text)
