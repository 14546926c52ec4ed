"""Drives whichever Arena this interpreter imports, from outside: by its command and over HTTP."""

import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.caches import share_fork_servers

PATIENCE = 120
TOKEN, ADMIN_TOKEN = "entrants-token-for-tests", "organisers-token-for-tests"


class Arena:
    """The `arena` command, run in `folder`, which also holds its cache and its remembered keys."""

    def __init__(self, folder, warm=None):
        self.folder, self._warm = folder, warm
        share_fork_servers(folder / "cache")
        self.env = os.environ | {
            "XDG_CACHE_HOME": str(folder / "cache"),
            "XDG_CONFIG_HOME": str(folder / "config"),
            "ARENA_TOKEN": TOKEN,
            "ARENA_ADMIN_TOKEN": ADMIN_TOKEN,
            "NO_COLOR": "1",
        }

    def __call__(self, *words):
        """The standard output of a command that must succeed."""
        return self.python("-m", "arena", *words)

    def python(self, *words):
        done = self._run(*words)
        assert done.returncode == 0, f"{words}: exit {done.returncode}\n{done.stderr.decode()}"
        return done.stdout.decode()

    def attempt(self, *words):
        """The exit code and standard output of a command that may fail."""
        done = self._run("-m", "arena", *words)
        return done.returncode, done.stdout.decode()

    def games(self, results, *flags):
        return [json.loads(line) for line in self("games", results, *flags, "--format", "jsonl").splitlines()]

    def report(self, results):
        return json.loads(self("report", results, "--format", "json"))

    @contextmanager
    def running(self, *words):
        """A command that is interrupted when the block ends."""
        command = [sys.executable, "-P", "-m", "arena", *words]
        with subprocess.Popen(command, cwd=self.folder, env=self.env, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield process
            finally:
                process.send_signal(signal.SIGINT)
                try:
                    process.communicate(timeout=PATIENCE)
                finally:
                    process.kill()

    @contextmanager
    def serving(self, file):
        """An HTTP client of a league on a free port of loopback."""
        import httpx

        with self.running("serve", file, "--port", "0") as process:
            url = next(filter(None, (re.search(r"http://127\.0\.0\.1:\d+", line) for line in process.stdout)), None)
            assert url, "the league did not start"
            with httpx.Client(base_url=url[0], timeout=PATIENCE, trust_env=False) as http:
                yield http

    def _run(self, *words):
        if self._warm and words[:2] == ("-m", "arena"):
            return self._warm.run([*map(str, words[2:])], self.folder, self.env)
        command = [sys.executable, "-P", *map(str, words)]
        return subprocess.run(command, cwd=self.folder, env=self.env, input=b"", capture_output=True, timeout=PATIENCE)


def credentials(token=TOKEN, key=None):
    return {"Authorization": f"Bearer {token}"} | ({"Arena-Key": key} if key else {})


def for_each(items, observe):
    """What `observe` gives for each item, by item. Two run at a time, since each waits for a command."""
    with ThreadPoolExecutor(2) as pool:
        return dict(zip(items, pool.map(observe, items), strict=True))
