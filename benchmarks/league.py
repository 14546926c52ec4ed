"""A league's rate with viewers and live games, against its rate alone: `python -m benchmarks.league`.

One real `arena serve` plays throughout, while periods with and without the load take turns. The load comes from this
process, over loopback, so on a small machine its own work counts against the league too.
"""

import asyncio
import gzip
import json
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from statistics import quantiles
from typing import Any

import click
import psutil
from websockets.asyncio.client import connect

from arena.hosting.cores import usable_cores
from arena.store.reader import open_results
from benchmarks.measuring import show

THINKER = Path(__file__).parents[1] / "tests" / "bots" / "honest" / "thinks.py"
MOVE_LIMIT = 0.05
REFRESH = 3
"""As often as the page asks for its overview."""
CLICK_EVERY = 30
WARM_UP = 4


class Load:
    def __init__(self, port: int, bots: list[str], thinking: float) -> None:
        self.counts: Counter[str] = Counter()
        self.waits: list[float] = []
        self._port = port
        self._bots = bots
        self._thinking = thinking

    async def view(self, on_a_bots_page: bool) -> None:
        """Keep a page open, where a bot's also refreshes its list of games. Now and then, watch one of those."""
        bot = random.choice(self._bots)
        await asyncio.sleep(random.uniform(0, REFRESH))
        connection = await asyncio.open_connection("127.0.0.1", self._port)
        with closing(connection[1]):
            await self._fetch(connection, "/")
            while True:
                await self._fetch(connection, "/overview.json")
                clicks = random.random() < REFRESH / CLICK_EVERY
                if clicks or on_a_bots_page:
                    listed = await self._fetch(connection, f"/games.json?bot={bot}")
                if clicks:
                    game = random.choice(json.loads(gzip.decompress(listed))["games"])
                    await self._fetch(connection, f"/games/{game['id']}.json")
                await asyncio.sleep(REFRESH)

    async def play(self, game: str, bot: str) -> None:
        """Play one game after another against a bot."""
        await asyncio.sleep(random.uniform(0, REFRESH))
        while True:
            connection = await asyncio.open_connection("127.0.0.1", self._port)
            with closing(connection[1]):
                seat = json.loads(
                    await self._fetch(connection, "/tables", {"game": game, "against": "bot", "bot": bot})
                )
            async with connect(f"ws://127.0.0.1:{self._port}/tables/{seat['table']}") as socket:
                await socket.send(json.dumps({"ticket": seat["ticket"]}))
                try:
                    await self._play_out(socket)
                finally:
                    await socket.send(json.dumps({"leave": True}))

    async def _play_out(self, socket: Any) -> None:
        while (view := json.loads(await socket.recv()))["status"] != "over":
            if view["legal"]:
                await asyncio.sleep(random.uniform(0, 2 * self._thinking))
                await socket.send(json.dumps({"step": view["step"], "move": random.choice(view["legal"])}))
                self.counts["moves"] += 1
        self.counts["games"] += 1
        self.counts["failed"] += view["result"] is None
        self.counts["forfeits"] += any(seat["forfeit"] for seat in view["result"] or ())

    async def _fetch(self, connection: tuple[Any, Any], path: str, body: object = None) -> bytes:
        """Make one request by hand, since an HTTP library would cost this machine more than the server does."""
        (reader, writer), began = connection, time.monotonic()
        data = json.dumps(body) if body else ""
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n"
        writer.write(f"{head}Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode())
        headers = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.findall(rb"content-length: (\d+)", headers)[0]))
        self.counts["requests"] += 1
        self.counts["failed"] += not headers.startswith(b"HTTP/1.1 200")
        self.waits.append(time.monotonic() - began)
        return answer


@contextmanager
def serving(folder: Path, bots: list[str]) -> Iterator[int]:
    """The `thinker` computes for half of its time on every move. The other bots answer at once."""
    entries = [{"name": name, "path": "builtin:random"} for name in bots if name != "thinker"]
    entries.append({"name": "thinker", "path": str(THINKER), "args": [MOVE_LIMIT / 2]})
    settings = {"game": "remainder", "options": {"target": "60..150"}, "rounds": 10_000, "output": "out"}
    (folder / "league.yaml").write_text(json.dumps(settings | {"limits": {"move": MOVE_LIMIT}, "bots": entries}))
    command = [sys.executable, "-m", "arena", "serve", folder / "league.yaml", "--port", "0"]
    environment = os.environ | {"XDG_CONFIG_HOME": str(folder)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            assert server.stdout
            yield int(re.findall(r":(\d+)/", server.stdout.readline())[0])
        finally:
            server.send_signal(signal.SIGINT)


async def rate(output: Path, seconds: float) -> float:
    def stored() -> int:
        with open_results(output) as results:
            return results.last

    before, began = stored(), time.monotonic()
    await asyncio.sleep(seconds)
    return (stored() - before) / (time.monotonic() - began)


async def loaded_rate(output: Path, seconds: float, load: Load, viewers: int, players: int) -> float:
    """Half of the players meet the thinker, and the rest play the other two games."""
    games = [("remainder", "thinker"), ("modulo", "builtin:expert"), ("remainder", "thinker")]
    games.append(("twoormore", "builtin:expert"))
    people = [load.view(at % 4 == 0) for at in range(viewers)]
    people += [load.play(*games[at % len(games)]) for at in range(players)]
    tasks = list(map(asyncio.create_task, people))
    await asyncio.sleep(WARM_UP)
    measured = await rate(output, seconds)
    for task in tasks:
        task.cancel()
    ends = await asyncio.gather(*tasks, return_exceptions=True)
    load.counts["failed"] += sum(isinstance(end, Exception) for end in ends)
    return measured


def rate_alone(output: Path, seconds: float, shares: list[float]) -> float:
    """Also note the league's share of the cores. If that is not nearly all, something else was running."""

    def used() -> float:
        total = 0.0
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
        return total

    time.sleep(WARM_UP)
    before, began = used(), time.monotonic()
    measured = asyncio.run(rate(output, seconds))
    shares.append((used() - before) / (time.monotonic() - began) / usable_cores())
    return measured


@click.command()
@click.option("--viewers", default=200, show_default=True)
@click.option("--players", default=20, show_default=True, help="Live games at a time.")
@click.option("--bots", "bot_count", default=40, show_default=True)
@click.option("--thinking", default=3.0, show_default=True, help="A person's mean seconds for a move.")
@click.option("--seconds", default=30.0, show_default=True, help="The length of each period.")
@click.option("--turns", default=2, show_default=True, help="Periods with the load, each between two without.")
def main(viewers: int, players: int, bot_count: int, thinking: float, seconds: float, turns: int) -> None:
    """Measure the games that a league stores in a second."""
    bots = ["thinker", *(f"bot{number}" for number in range(1, bot_count))]
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder), bots) as port:
        output, load = Path(folder, "out"), Load(port, bots, thinking)
        shares: list[float] = []
        alone, loaded = [rate_alone(output, seconds, shares)], []
        for _ in range(turns):
            loaded.append(asyncio.run(loaded_rate(output, seconds, load, viewers, players)))
            alone.append(rate_alone(output, seconds, shares))
        with open_results(output) as results:
            thinkers = list(results.newest(["thinker"]))
            forfeits, games = len(list(results.newest(forfeits=True))), results.last
    counts, centiles = load.counts, quantiles(load.waits, n=100)
    kept = (sum(loaded) / len(loaded)) / (sum(alone) / len(alone))
    show("Games a second, alone", " ".join(f"{one:.0f}" for one in alone))
    show("  its share of the cores then", " ".join(f"{share:.0%}" for share in shares))
    show(f"Games a second, with {viewers} viewers and {players} live games", " ".join(f"{one:.0f}" for one in loaded))
    show("  share of its rate that the league keeps", f"{kept:.0%}", "at least 70%", kept >= 0.7)
    show(
        "Requests and live games that failed",
        f"{counts['failed']} of {counts['requests']:,}",
        "0",
        not counts["failed"],
    )
    show("  wait for an answer, median and 99th centile", f"{centiles[49] * 1000:.0f}, {centiles[98] * 1000:.0f} ms")
    show(
        f"Forfeits in the league ({len(thinkers):,} games of the thinker's)",
        f"{forfeits} of {games:,}",
        "0",
        not forfeits,
    )
    live = f"{counts['forfeits']} of {counts['games']:,}"
    show(f"Forfeits in finished live games ({counts['moves']:,} people's moves)", live, "0", not counts["forfeits"])


if __name__ == "__main__":
    main()
