"""Breaks the machine under a tournament at random moments, and compares its games with those of an unbroken run.

It kills only processes that descend from the runs that it starts. It deletes and fills only a small file system of its
own, which it mounts in a private namespace with `unshare`.
"""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import click
import psutil

from arena.entries.languages import LANGUAGES, is_installed
from arena.store.reader import open_results
from benchmarks.measuring import ENVIRONMENT, WORKERS, show

TEST_BOTS = Path(__file__).parents[1] / "tests" / "bots"
FAULTY = ("raises", "illegal", "sleeps")
DISK = "256m"
ARENA = (sys.executable, "-m", "arena")
# Finished, the machine's failure, interrupted, and killed.
EXPECTED_EXITS = (0, 3, 130, -signal.SIGKILL, -signal.SIGTERM)
MAX_RUN_SECONDS = 600

Game = tuple[list[tuple[str, str | None]], list[tuple[int, str]]]
"""Each seat's bot and its reason to forfeit, and the moves."""


class Chaos:
    """The faults that can strike a run whose files are all on `disk`. Each returns whether it found a target."""

    def __init__(self, disk: Path, seed: int) -> None:
        self.disk = disk
        self.chance = random.Random(seed)
        self.struck: Counter[str] = Counter()
        self.exits: Counter[int] = Counter()
        kinds = ("coordinator", "worker", "fork server", "bot or compiler", "cleaner")
        self._faults: dict[str, Callable[[psutil.Process], bool]] = {
            **{f"killed a {kind}": partial(self._kill, kind) for kind in kinds},
            "deleted all temporary files": partial(self._delete, "tmp", "**/*", every=True),
            "deleted one file of a bot": partial(self._delete, "tmp", "*/bots/**/*", every=False),
            "deleted the cache's files": partial(self._delete, "cache", "**/*", every=True),
            "deleted one file of the cache": partial(self._delete, "cache", "**/*", every=False),
            "filled the disk": self._fill,
        }

    def play(self, cup: Path, faults: int) -> None:
        """Run the tournament again and again until it finishes, with faults until there have been so many."""
        environment = ENVIRONMENT | {"TMPDIR": str(self.disk / "tmp"), "XDG_CACHE_HOME": str(self.disk / "cache")}
        while True:
            with (
                tempfile.TemporaryFile("w+") as errors,
                psutil.Popen([*ARENA, "tournament", cup], env=environment, stdout=errors, stderr=errors) as run,
            ):
                try:
                    struck = self._disturb(run, faults)
                    code = run.wait(MAX_RUN_SECONDS)
                finally:
                    if run.poll() is None:
                        run.kill()
                errors.seek(0)
                words = errors.read()
            self.exits[int(code)] += 1
            if code not in EXPECTED_EXITS or (code and not struck) or "is excluded" in words:
                sys.exit(f"after {struck}, a run ended with {code}:\n{words}")
            if code == 0:
                return

    def _disturb(self, run: psutil.Popen, faults: int) -> list[str]:
        struck = []
        pause = self.chance.uniform(0.2, 3)
        while self.struck.total() < faults:
            time.sleep(pause)
            if run.poll() is not None:
                break
            name = self.chance.choice(list(self._faults))
            if self._faults[name](run):
                struck.append(name)
                self.struck[name] += 1
                pause = self.chance.uniform(0.1, 0.6)
        return struck

    def _kill(self, kind: str, run: psutil.Process) -> bool:
        with suppress(psutil.Error):
            children = run.children()
            workers = [child for child in children if child.name() == "arena-worker"]
            fork_servers = [child for worker in workers for child in worker.children()]
            victims = {
                "coordinator": [run],
                "worker": workers,
                "fork server": fork_servers,
                "bot or compiler": [child for server in fork_servers for child in server.children(recursive=True)],
                "cleaner": [child for child in children if child.name() == "sh"],
            }[kind]
            if alive := [victim for victim in victims if victim.status() != psutil.STATUS_ZOMBIE]:
                self.chance.choice(alive).send_signal(self.chance.choice([signal.SIGKILL, signal.SIGTERM]))
                return True
        return False

    def _delete(self, folder: str, pattern: str, _: psutil.Process, every: bool) -> bool:
        """Delete files and leave their folders, the oldest first, as a cleaner does."""
        ages = {}
        with suppress(FileNotFoundError):
            for path in (self.disk / folder).glob(pattern):
                with suppress(FileNotFoundError):
                    if path.is_file():
                        ages[path] = path.stat().st_ctime
        for path in sorted(ages, key=ages.__getitem__) if every or not ages else [self.chance.choice(sorted(ages))]:
            path.unlink(missing_ok=True)
        return bool(ages)

    def _fill(self, _: psutil.Process) -> bool:
        with tempfile.TemporaryFile(dir=self.disk, buffering=0) as filler:
            until = time.monotonic() + self.chance.uniform(0.2, 1.5)
            while time.monotonic() < until:
                with suppress(OSError):
                    end = os.fstat(filler.fileno()).st_size
                    os.posix_fallocate(filler.fileno(), end, shutil.disk_usage(self.disk).free)
                time.sleep(0.02)
        return True


def write_cup(folder: Path, output: Path, rounds: int) -> Path:
    bots: list[dict[str, object]] = []
    for suffix in (".py", ".c", ".js", ".sh"):
        if is_installed(LANGUAGES[suffix]):
            path = folder / f"starter-{suffix[1:]}{suffix}"
            subprocess.run([*ARENA, "new", "remainder", path], stdout=subprocess.DEVNULL, check=True)
            bots.append({"path": str(path), "reuse": suffix == ".js"})
    bots += [{"path": str(TEST_BOTS / "honest" / name)} for name in ("takes_notes.py", "with_data")]
    bots += [{"path": str(TEST_BOTS / "faulty" / f"{name}.py")} for name in FAULTY]
    keys = {"game": "remainder", "options": {"target": 1000, "divisors": "2..7"}, "limits": {"move": "150ms"}}
    cup = folder / "cup.yaml"
    cup.write_text(
        json.dumps(keys | {"bots": bots, "rounds": rounds, "seed": 1, "workers": WORKERS, "output": str(output)})
    )
    return cup


def take_games(output: Path) -> dict[str, Game]:
    """Read the games of a finished tournament, and remove it."""
    with open_results(output) as results:
        games = {
            record.id: (
                [(seat.bot, seat.forfeit.reason if seat.forfeit else None) for seat in record.players],
                [(move.seat, move.move) for move in record.moves],
            )
            for record in results.records()
        }
    shutil.rmtree(output)
    return games


def measure(folder: Path, faults: int, rounds: int, seed: int) -> bool:
    disk = folder / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK}", "chaos", disk], check=True)
    for name in ("tmp", "cache"):
        (disk / name).mkdir()
    cup = write_cup(folder, disk / "out", rounds)
    Chaos(disk, seed).play(cup, 0)
    whole, chaos = take_games(disk / "out"), Chaos(disk, seed)
    played = lost = false_forfeits = changed = 0
    while chaos.struck.total() < faults:
        chaos.play(cup, faults)
        games = take_games(disk / "out")
        played += len(games)
        lost += len(whole.keys() - games.keys())
        for id, game in games.items():
            if game != whole.get(id):
                click.echo(f"game {id} was {whole.get(id)}, and is {game}")
                changed += 1
                false_forfeits += any(why and bot not in FAULTY for bot, why in game[0])
        click.echo(f"{chaos.struck.total()} faults, {played:,} games", err=True)
    for name, count in sorted(chaos.struck.items()):
        show(name, str(count))
    for code, count in sorted(chaos.exits.items()):
        show(f"runs that ended with {code}", str(count))
    show("games", f"{played:,}")
    for what, count in ("false forfeits", false_forfeits), ("lost games", lost), ("games that differ", changed):
        show(what, str(count), "0", not count)
    return not (lost or changed)


@click.command()
@click.option("--faults", default=200)
@click.option("--rounds", default=4, help="The rounds of each tournament.")
@click.option("--seed", default=1, help="It fixes the draws of faults and pauses, but not what they find running.")
@click.option("--inside", type=click.Path(path_type=Path), hidden=True)
def main(faults: int, rounds: int, seed: int, inside: Path | None) -> None:
    if inside:
        sys.exit(0 if measure(inside, faults, rounds, seed) else 1)
    with tempfile.TemporaryDirectory() as folder:
        again = [sys.executable, "-m", "benchmarks.chaos", *sys.argv[1:], "--inside", folder]
        sys.exit(subprocess.run(["unshare", "--map-root-user", "--mount", *again], check=False).returncode)


if __name__ == "__main__":
    main()
