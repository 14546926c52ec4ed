"""A real `arena serve` on a free port of loopback, and the ways in which the tests talk to it."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import yaml

from tests.waiting import wait_for

TOKEN, ADMIN = "entrants-token-for-tests", "organisers-token-for-tests"
SEED = 918273645546372819918273645
BOTS = Path(__file__).parents[1] / "bots"
RAISES = (BOTS / "faulty" / "raises.py").read_bytes()
PLAIN = (BOTS / "honest" / "plain.py").read_bytes()
QUICK = {"game": "remainder", "options": {"target": "30..40", "divisors": 8}, "rounds": 2, "workers": 1}
NO_PAUSES = """
from arena.web import leaderboard_cache, processes
leaderboard_cache._AGE_PER_CPU_SECOND = 1
processes._IDLE_SECONDS_BEFORE_REPORTS = 0.5
"""
"""A patch that spares the tests the pauses which keep a large league's pages cheap."""
_POLL_SECONDS = 0.1


class Server:
    """A running league. `patch` is Python that its process runs first, such as to lower a limit."""

    def __init__(self, folder, *flags, patch="", env=None, **settings):
        import httpx

        self.file, self.output, self.errors = folder / "league.yaml", folder / "reports" / "league", folder / "errors"
        if settings:
            self.file.write_text(yaml.safe_dump(settings))
        start = ["-c", f"{patch}\nimport arena.cli; arena.cli.main()"] if patch else ["-m", "arena"]
        with self.errors.open("w") as errors:
            self.process = subprocess.Popen(
                [sys.executable, *start, "serve", self.file, "--port", "0", *flags],
                env=os.environ | {"ARENA_TOKEN": TOKEN, "ARENA_ADMIN_TOKEN": ADMIN} | (env or {}),
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                start_new_session=True,
            )
        self.banner = ""
        while "Ctrl-C" not in self.banner:
            line = self.process.stdout.readline()
            assert line, self.errors.read_text()
            self.banner += line
        self.url = re.search(r"http://127\.0\.0\.1:\d+/", self.banner)[0]
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.http.close()
        if self.process.poll() is None:
            self.stop(signal.SIGINT)
        assert "Traceback" not in self.errors.read_text()

    def stop(self, number):
        """Signal it as a terminal would, or kill it alone. Return when all of its processes have gone."""
        family = psutil.Process(self.process.pid).children(recursive=True)
        (os.kill if number == signal.SIGKILL else os.killpg)(self.process.pid, number)
        self.process.communicate(timeout=60)
        wait_for(lambda: not any(map(_is_alive, family)))
        return self.process.returncode

    def web_server(self):
        children = psutil.Process(self.process.pid).children()
        [web] = [child for child in children if any(one.status == "LISTEN" for one in child.net_connections())]
        return web

    def spawner(self):
        children = psutil.Process(self.process.pid).children()
        [spawner] = [
            child for child in children if os.getpgid(child.pid) == child.pid and os.getsid(child.pid) != child.pid
        ]
        return spawner

    def child_processes(self):
        """The processes of the checks and the live games, with their bots."""
        return list(filter(_is_alive, self.spawner().children(recursive=True)))

    def ask(self, method, path, status=200, token=None, key=None, body=None, **query):
        headers = ({"Authorization": f"Bearer {token}"} if token else {}) | ({"Arena-Key": key} if key else {})
        content = {"content": body} if isinstance(body, bytes) else {"json": body}
        response = self.http.request(method, path, params=query, headers=headers, **content)
        assert response.status_code == status, response.text
        return response.json() if response.headers["content-type"] == "application/json" else response.content

    def get(self, path, status=200, **more):
        return self.ask("GET", path, status, **more)

    def submit(self, name, source=PLAIN, status=200, filename="bot.py", token=TOKEN, key=None):
        return self.ask("POST", "bots", status, token, key, source, name=name, filename=filename)

    def wait_for_field(self, *bots):
        """The leaderboard, once these bots and no others have played all their games."""

        return self._wait_for_board(lambda board: {row["bot"] for row in board["standings"]} == set(bots) and board)

    def wait_for_rating(self, bot):
        """Its standing, once the league has caught up."""

        return self._wait_for_board(lambda board: next((row for row in board["standings"] if row["bot"] == bot), None))

    def _wait_for_board(self, find):
        def poll():
            board = self.get("leaderboard.json")
            return (board["complete"] and find(board)) or time.sleep(_POLL_SECONDS)

        return wait_for(poll)

    def socket(self, table, **options):
        from websockets.sync.client import connect

        return connect(f"ws{self.url[4:]}tables/{table}", **options)

    def join(self, table=None, **request):
        return Person(self, self.ask("POST", f"tables/{table}" if table else "tables", body=request))


class Person:
    """One seat, played over its socket. `received` is every message, and `view` the last."""

    def __init__(self, server, seat):
        self.table, self.received = seat["table"], []
        self._server, self._ticket = server, seat["ticket"]
        self.connect()

    def connect(self):
        self.socket = self._server.socket(self.table).__enter__()
        self.send(ticket=self._ticket)
        self.receive()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self):
        self.view = json.loads(self.socket.recv(60))
        self.received.append(self.view)

    def until(self, wanted):
        while not wanted(self.view):
            self.receive()
        return self.view

    def turn(self):
        """The next view in which it must move, or the last."""
        return self.until(lambda view: view["legal"] or view["status"] == "over")

    def move(self, move):
        step = self.view["step"]
        self.send(step=step, move=move)
        self.until(lambda view: view["step"] > step or not view["legal"])

    def finish(self, choose=min):
        while legal := self.turn()["legal"]:
            self.move(choose(legal))
        return self.view


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
