"""Runs the `arena` command in forks of a process that has imported Arena, since imports are most of a short command."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

_READ_BY_COMMANDS = ("XDG_", "ARENA_", "PYTEST_", "NO_COLOR", "TMPDIR")
"""The variables that may differ from the server's, since neither Python's start nor an import reads them."""


class WarmServer:
    """It runs one command at a time. Each is a process of its own, which runs the real `main`."""

    def __init__(self):
        self._process = None
        self._lock = threading.Lock()
        self._fixed = _fixed_part(os.environ)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._stop()

    def can_run(self, env):
        return _fixed_part(env) == self._fixed

    def run(self, words, folder, env):
        """Run a command that has no input."""
        with self._lock, NamedTemporaryFile() as stdout, NamedTemporaryFile() as stderr:
            server = self._process = self._process or self._start(env)
            command = {"words": words, "folder": str(folder), "env": env, "stdout": stdout.name, "stderr": stderr.name}
            try:
                print(json.dumps(command), file=server.stdin, flush=True)
                code = int(server.stdout.readline())
            except BaseException:  # As when the test's time is up. The next command must not get this one's answer.
                self._stop()
                raise
            return subprocess.CompletedProcess(words, code, stdout.read(), stderr.read())

    def _start(self, env):
        command = [sys.executable, "-P", Path(__file__).with_name("warm_server_main.py")]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return subprocess.Popen(command, **pipes, env=_fixed_part(env), text=True, start_new_session=True)

    def _stop(self):
        if process := self._process:
            self._process = None
            with suppress(BrokenPipeError), process:
                os.killpg(process.pid, signal.SIGKILL)


def _fixed_part(env):
    return {name: value for name, value in env.items() if not name.startswith(_READ_BY_COMMANDS)}
