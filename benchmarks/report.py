"""What the reports cost in time, and how large the page gets: `python -m benchmarks.report`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import json
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from arena.store.reader import open_results
from benchmarks.made_up import store_made_up
from benchmarks.measuring import BOT, arena

FIELD = 200
ONE_ROUND = FIELD * (FIELD - 1)


@click.command()
@click.option("--game", default="remainder", show_default=True, help="The game of the timed runs.")
@click.option("--played", default=10_000, show_default=True, help="Games in each timed run.")
@click.option("--stored", default=1_000_000, show_default=True, help=f"Made-up games among {FIELD} bots.")
def main(game: str, played: int, stored: int) -> None:
    with TemporaryDirectory() as scratch:
        for reuse in (False, True):
            run, reports = _time_run(Path(scratch, f"reuse-{reuse}"), game, played, reuse)
            kind, target = ("kept", "") if reuse else ("new", " (target: under 5%)")
            click.echo(
                f"{played:,} games of {game} with {kind} processes: the reports take {reports:.2f} s of {run:.1f} s, "
                f"and add {reports / (run - reports):.1%}{target}"
            )

        folder = Path(scratch, "short")
        store_made_up(folder, "remainder", FIELD, stored)
        seconds = _in_new_process(folder)
        click.echo(f"{stored:,} games of remainder, {FIELD} bots: the reports take {seconds:.1f} s; {_size(folder)}")

        # A million of these would fill gigabytes, so one round is stored and counted again and again.
        folder, times = Path(scratch, "long"), max(1, stored // ONE_ROUND)
        store_made_up(folder, "twoormore", FIELD, ONE_ROUND)
        _write_counted_again(folder, times)
        click.echo(f"{ONE_ROUND:,} long games of twoormore counted {times} times, {FIELD} bots: {_size(folder)}")


def _time_run(folder: Path, game: str, games: int, reuse: bool) -> tuple[float, float]:
    """Seconds for the whole command, and for writing its reports again."""
    bots = [{"name": f"bot-{number}", "path": str(BOT)} for number in range(5)]
    settings = {"game": game, "bots": bots, "rounds": max(1, games // 20), "reuse": reuse, "output": "."}
    folder.mkdir()
    (folder / "cup.yaml").write_text(json.dumps(settings))
    return arena("tournament", "--quiet", folder / "cup.yaml").seconds, _in_new_process(folder)


def _in_new_process(folder: Path) -> float:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_time_reports, folder).result()


def _time_reports(folder: Path) -> float:
    """Seconds to write the reports, with the imports (NumPy's among them), the ratings and the solver's marks."""
    start = time.perf_counter()
    from arena.reports.files import write_reports

    write_reports(folder)
    return time.perf_counter() - start


def _write_counted_again(folder: Path, times: int) -> None:
    from arena.reports.files import write_files
    from arena.reports.summary import ResultSummary

    with open_results(folder) as results:
        write_files(results, ResultSummary(list(results.results()) * times))


def _size(folder: Path) -> str:
    page = (folder / "index.html").read_bytes()
    replays = page.count(b'"whole":')
    return f"index.html is {len(page) / 1e6:.2f} MB with {replays:,} replays (target: under 10 MB)"


if __name__ == "__main__":
    main()
