"""Writes the files of an output folder that are for publishing."""

import os
from pathlib import Path

from arena.errors import GameError, MachineError
from arena.reports.page import report_page
from arena.reports.published import Published, read_published
from arena.reports.render import render
from arena.reports.report import Report, read_report
from arena.reports.sample import Occasion
from arena.reports.summary import ResultSummary
from arena.store.reader import Results, open_results

LEADERBOARDS = {"leaderboard.json": "json", "leaderboard.csv": "csv", "leaderboard.md": "markdown"}


def write_reports(folder: Path, occasion: Occasion = Occasion.END_OF_RUN) -> Report:
    """Write `leaderboard.md`, `.csv` and `.json` and `index.html` from the results in `folder`."""
    published = read_published(folder / "index.html")
    with open_results(folder) as results:
        return write_files(results, ResultSummary(results.results(), published=published), occasion, published)


def write_files(
    results: Results,
    summary: ResultSummary,
    occasion: Occasion = Occasion.END_OF_RUN,
    published: Published | None = None,
) -> Report:
    """Write the same files, for a caller that has already read the results."""
    folder, report = results.path.parent, read_report(results, summary.tally)
    for name, format in LEADERBOARDS.items():
        write_atomically(folder / name, render(report, format))
    page = report_page(results, report, summary, occasion, published)
    write_atomically(folder / "index.html", page.text)
    if page.bug:
        raise GameError(f"{page.bug}\nThe games are stored, and the reports are written without its replays.")
    return report


def write_atomically(path: Path, text: str) -> None:
    """Write a file atomically: a reader finds the old one or the new one, and never a part of either."""
    # One run at a time holds an output folder. With a fixed name, the next run overwrites a killed run's draft.
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        os.replace(draft, path)
    except OSError as error:
        raise MachineError(
            f"{path} could not be written: {error.strerror}. The stored games are safe: fix that, and run again."
        ) from error
    finally:
        draft.unlink(missing_ok=True)
