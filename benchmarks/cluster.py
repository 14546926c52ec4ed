"""A Dask cluster against a local run, and how much one coordinator can take in: `python -m benchmarks.cluster`.

The scheduler, the worker and the coordinator all share the two cores that the local run has to itself.
"""

import os
import pickle
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import click
import psutil
from distributed import Client

from arena.config.load import load_config
from arena.hosting.guards import find_guards
from arena.runners.cluster.address import parse_address
from arena.runners.cluster.messages import BatchResult
from arena.runners.cluster.session import WorkerSession
from arena.runners.job import Job
from arena.store.codec import pack
from arena.store.reader import open_results
from arena.tournament.coordinator import Coordinator, TournamentObserver
from benchmarks.measuring import WORKERS, arena, show, show_ratio, write_file
from tests.runners.cluster.clusters import Cluster

PARTS = ("new", "kept", "intake")
GAME_SECONDS = (0.001, 0.01, 0.1, 1.0)
THREADS = 16


def seconds_for(folder: Path, games: int, reuse: bool, *flags: object) -> float:
    """The time of the whole command, so connecting, sending the bots and writing the reports all count."""
    return arena(
        "tournament", write_file(folder / "rate.yaml", 2, games // 2, reuse), "--quiet", "--fresh", *flags
    ).seconds


def against_local(folder: Path, reuse: bool, seconds: float, laps: int) -> None:
    """Compare a cluster with a local run. Each lap starts the cluster second, since an idle Dask slows a run."""
    here = ("--workers", WORKERS)
    trial = 2000 if reuse else 500
    games = 2 * round(
        seconds * trial / 2 / (seconds_for(folder, trial, reuse, *here) - seconds_for(folder, 2, reuse, *here))
    )
    whole, playing, starts = [], [], []
    for lap in range(laps):
        local, local_start = (seconds_for(folder, many, reuse, *here) for many in (games, 2))
        with Cluster(folder / f"cluster-{lap}") as cluster:
            cluster.worker("--nthreads", WORKERS).wait_until_joined()
            remote, start = (seconds_for(folder, many, reuse, "--cluster", cluster.address) for many in (games, 2))
        whole.append((games / remote, games / local))
        playing.append((games / (remote - start), games / (local - local_start)))
        starts.append(start - local_start)
    click.echo(f"{games:,} games with {'kept' if reuse else 'new'} processes, cluster to local")
    show_ratio("The whole command", whole, 0.8)
    show_ratio("Less a run of two games", playing, 0.8)
    show("A run of two games takes longer by", f"{median(starts):.1f} s")


def answer_at_once(records: bytes, seconds: float) -> None:
    """Make a worker answer with real records, claiming that each game took `seconds`, which sizes the batches."""
    games = cycle(pickle.loads(records))

    def play(session: WorkerSession, jobs: Sequence[Job], send_ahead: Callable[[BatchResult], None]) -> BatchResult:
        return BatchResult(list(islice(games, len(jobs))), (), seconds * len(jobs))

    WorkerSession.play = play


def take_in(cluster: Cluster, path: Path) -> tuple[float, float, float]:
    """Games stored a second, and the CPU seconds that one costs the coordinator and the scheduler."""
    scheduler, counter = psutil.Process(cluster.scheduler.process.pid), GameCounter()

    def play_for(span: float) -> list[float]:
        until = time.perf_counter() + span
        while time.perf_counter() < until:
            coordinator.step()
        return [counter.games, time.perf_counter(), time.process_time(), sum(scheduler.cpu_times()[:2])]

    with Coordinator(load_config(path), counter, fresh=True, cluster=parse_address(cluster.address)) as coordinator:
        before, after = play_for(1), play_for(5)
    games, wall, ours, schedulers = (end - start for start, end in zip(before, after, strict=True))
    return games / wall, ours / games, schedulers / games


class GameCounter(TournamentObserver):
    games = 0

    def stored(self, games: Sequence[object]) -> None:
        self.games += len(games)


def intake(folder: Path) -> None:
    seconds_for(folder, 200, True)
    with open_results(folder / "rate") as results:
        records = pickle.dumps([pack(record) for record in results.records()])
    path = write_file(folder / "intake.yaml", 20, 10_000)
    with Cluster(folder) as cluster:
        cluster.worker("--nthreads", THREADS).wait_until_joined()
        for game in GAME_SECONDS:
            with Client(cluster.address) as client:
                client.run(answer_at_once, records, game)
            stored, ours, schedulers = take_in(cluster, path)
            show(f"Batches for games of {game * 1000:,.0f} ms: taken in", f"{stored:,.0f} /s")
            show("  CPU for one game, coordinator", f"{ours * 1e6:,.0f} µs")
            show("  CPU for one game, scheduler", f"{schedulers * 1e6:,.0f} µs")
            show("  cores fed at the rate above", f"{stored * game:,.0f}")
            show("  cores fed if each had a core of its own", f"{game / max(ours, schedulers):,.0f}")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--seconds", default=25.0, show_default=True, help="About how long each local run plays.")
@click.option("--laps", default=3, show_default=True)
def main(parts: tuple[str, ...], seconds: float, laps: int) -> None:
    """Measure a cluster on loopback with every guard on, on two cores. By default, all of the PARTS."""
    find_guards("required")
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:WORKERS])
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            if part == "intake":
                intake(Path(scratch))
            else:
                against_local(Path(scratch), part == "kept", seconds, laps)


if __name__ == "__main__":
    main()
