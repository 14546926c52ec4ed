"""Writes the files of an output folder that are for publishing."""

import os
from pathlib import Path

from arena.errors import GameError, MachineError
from arena.reports.digest import Digest
from arena.reports.page import report_page
from arena.reports.render import render
from arena.reports.report import Report, read_report
from arena.store.reader import Results, open_results

_LEADERBOARDS = {"leaderboard.json": "json", "leaderboard.csv": "csv", "leaderboard.md": "markdown"}
PAGE = "index.html"


def write_reports(folder: Path) -> Report:
    """Write `leaderboard.md`, `.csv` and `.json` and `index.html` from the results in `folder`."""
    with open_results(folder) as results:
        digest = Digest(results.results())
        report = read_report(results, digest.tally)
        write_files(results, report, digest)
    return report


def write_files(results: Results, report: Report, digest: Digest) -> None:
    """The same files, for a caller that has already read the results."""
    folder = results.path.parent
    for name, format in _LEADERBOARDS.items():
        _replace(folder / name, render(report, format))
    page = report_page(results, report, digest)
    _replace(folder / PAGE, page.text)
    if page.bug:
        raise GameError(f"{page.bug}\nThe games are stored, and the reports are written without its replays.")


def _replace(path: Path, text: str) -> None:
    """A reader finds the old file or the new one, and never a part of either."""
    # One run at a time holds an output folder. With a fixed name, the next run takes up a killed run's draft.
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        os.replace(draft, path)
    except OSError as error:
        raise MachineError(
            f"{path} could not be written: {error.strerror}. The stored games are safe: mend that, and run again."
        ) from error
    finally:
        draft.unlink(missing_ok=True)
