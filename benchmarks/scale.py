"""How `arena tournament` grows with its games and its bots: `python -m benchmarks.scale`.

The million games are not played. A few hundred real records are repeated along the real schedule and written by
the real coordinator and store; continuing and reporting are then the real commands.
"""

import json
import random
import resource
import tempfile
import time
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import click

from arena.config.load import load_config
from arena.entries.snapshot import Snapshot
from arena.hosting.cores import usable_cores
from arena.runners.job import FinishedJob, Job
from arena.runners.runner import POLL_SECONDS, Runner
from arena.store.codec import PackedGame, pack
from arena.store.reader import open_results
from arena.tournament.coordinator import Coordinator
from benchmarks.measuring import OPEN_FILES, arena, show, write_file

_LARGE_FORMATS = ("swiss", "adaptive")


class CannedRunner(Runner):
    """Answers each job at once with one of `games`."""

    workers = 1

    def __init__(self, games: list[PackedGame]) -> None:
        self._games = games
        self._jobs: list[Job] = []

    def admit(self, snapshots: Iterable[Snapshot]) -> Iterator[tuple[Snapshot, None]]:
        return ((snapshot, None) for snapshot in snapshots)

    def accept(self, snapshot: Snapshot) -> None:
        pass

    def retain(self, versions: Collection[str]) -> list[Snapshot]:
        return []

    def feed(self, jobs: Iterator[Job]) -> None:
        self._jobs += islice(jobs, 256)

    def collect(self, timeout: float = POLL_SECONDS) -> list[FinishedJob]:
        jobs, self._jobs = self._jobs, []
        return list(map(FinishedJob, jobs, random.choices(self._games, k=len(jobs))))

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def close(self) -> None:
        pass


def coordinate(path: Path, games: list[PackedGame] | None = None) -> tuple[float, float, float]:
    """Play, or repeat `games`. Return the seconds of play, the coordinator's CPU seconds, and its peak megabytes."""
    patched = (
        patch("arena.runners.local.LocalRunner", lambda context, workers: CannedRunner(games))
        if games
        else nullcontext()
    )
    with patched, Coordinator(load_config(path)) as coordinator:
        began, used = time.perf_counter(), time.process_time()
        coordinator.play()
        seconds, used = time.perf_counter() - began, time.process_time() - used
    return seconds, used, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def coordinate_in_subprocess(*arguments: object) -> tuple[float, float, float]:
    """`coordinate`, in a process whose memory is its own."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(coordinate, *arguments).result()


def ten_times(folder: Path, games: int) -> float:
    """Return the seconds that one game costs with new processes."""
    small = arena("tournament", write_file(folder / "small.yaml", 2, games // 20), "--quiet").seconds
    large = arena("tournament", write_file(folder / "large.yaml", 2, games // 2), "--quiet").seconds
    show(f"{games:,} games with new processes, under ulimit -n {OPEN_FILES}", f"{large:.1f} s")
    show("  against a tenth as many", f"{large / small:.1f} x", "at most 11", large <= 11 * small)
    return large / games


def coordinators_share(folder: Path, games: int) -> None:
    seconds, used, _ = coordinate_in_subprocess(write_file(folder / "new.yaml", 2, games // 20))
    share = used / (seconds * usable_cores())
    show("The coordinator's share of the cores, new processes", f"{share:.1%}", "under 10%", share < 0.1)
    seconds, used, _ = coordinate_in_subprocess(write_file(folder / "kept.yaml", 2, games // 2, reuse=True))
    show("Its CPU for one game, kept processes", f"{used / games * 1e6:.0f} µs")
    show("  workers that it could feed from a core of its own", f"{(seconds * usable_cores() - used) / used:.0f}")


def million(folder: Path, rounds: int, game_seconds: float) -> None:
    with open_results(folder / "small") as results:
        real = [pack(record) for record in results.records()]
    path, games = write_file(folder / "million.yaml", 200, rounds), 200 * 199 * rounds
    seconds, _, megabytes = coordinate_in_subprocess(path, real)
    show(f"{games:,} made-up games among 200 bots: schedule and store", f"{seconds:.0f} s")
    show("  the coordinator's memory", f"{megabytes:.0f} MB", "under 300", megabytes < 300)
    show("  stored for a game", f"{(folder / 'million' / 'results.db').stat().st_size / games:.0f} bytes")
    with open_results(folder / "million") as results:
        began = time.perf_counter()
        counted = sum(1 for _ in results.results())
        show("  reading one result", f"{(time.perf_counter() - began) / counted * 1e6:.1f} µs")
    for words in (["tournament", path, "--quiet"], ["report", path]):
        cost = arena(*words)
        share = cost.seconds / (games * game_seconds)
        show(
            f"  arena {words[0]} on them: {cost.seconds:.1f} s, against playing",
            f"{share:.2%}",
            "under 2%",
            share < 0.02,
        )
        show("    memory", f"{cost.megabytes:.0f} MB", "under 300", cost.megabytes < 300)


def large_field(folder: Path, bots: int, format: str) -> None:
    """Admit, play and report a field in which each bot has about 20 games, with new processes."""
    path = write_file(folder / f"{format}.yaml", bots, 10)
    keys = json.loads(path.read_text()) | {"format": format}
    if format == "adaptive":
        keys["games"] = keys.pop("rounds") * bots
    path.write_text(json.dumps(keys))
    whole = arena("tournament", path, "--quiet")
    show(f"{bots:,} bots, {format}, {10 * bots:,} games: the whole command", f"{whole.seconds:.0f} s")
    show("  memory", f"{whole.megabytes:.0f} MB", "under 300", whole.megabytes < 300)
    reports = arena("report", path, "--format", "html")
    share = reports.seconds / (whole.seconds - reports.seconds)
    show(f"  its report: {reports.seconds:.1f} s, against the rest", f"{share:.0%}", "under 100%", share < 1)


@click.command()
@click.option("--games", default=10_000, show_default=True, help="Games that are really played, in the larger run.")
@click.option("--rounds", default=26, show_default=True, help="Made-up rounds of 39,800 games.")
@click.option("--bots", default=2_000, show_default=True, help="The bots of the large field.")
@click.option("--only", type=click.Choice(["games", *_LARGE_FORMATS]), help="Measure only the games, or one field.")
def main(games: int, rounds: int, bots: int, only: str | None) -> None:
    """Measure ten times the games, the coordinator's own cost, a million games, and a large field."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if only in (None, "games"):
            game_seconds = ten_times(folder, games)
            coordinators_share(folder, games)
            million(folder, rounds, game_seconds)
        for format in _LARGE_FORMATS:
            if only in (None, format):
                large_field(folder, bots, format)


if __name__ == "__main__":
    main()
