"""Writes `grades.csv` and a folder for each entrant."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from arena.authoring.starters.writing import write_new
from arena.reports.championship import render_championship
from arena.reports.exporting.contest import Contest, open_contest
from arena.reports.exporting.destination import Destination
from arena.reports.exporting.feedback import Feedback
from arena.reports.exporting.folder_names import folder_names
from arena.reports.exporting.grades import Grade, grades_csv, read_grades
from arena.text import printable

ENTRANTS = "entrants"


class HandedBack(NamedTuple):
    """What was written, and what the organiser should know. `earlier` is where an earlier export is now."""

    grades: list[Grade]
    warnings: list[str]
    earlier: Path | None


def hand_back(results: Path, folder: Path, output: Path | None = None) -> HandedBack:
    """Export the contest that the file or output folder `results` stands for. Its results are only read."""
    with ExitStack() as stack:
        contest = open_contest(results, output, stack)
        destination = Destination(folder, [results.resolve(), *contest.outputs])
        warnings = [*destination.check_private(contest.outputs), *contest.warnings]
        grades = read_grades(contest)
        folders = folder_names([grade.bot for grade in grades])
        with destination.writing(private=True) as draft:
            write_new(draft / "grades.csv", grades_csv(contest, grades, folders))
            if identical := list(_identical(contest)):
                write_new(draft / "identical.txt", "".join(f"{line}.\n" for line, _ in identical).encode())
                warnings += [line for line, are_copies in identical if are_copies]
            warnings += _write_feedback(contest, {bot: draft / ENTRANTS / name for bot, name in folders.items()})
    return HandedBack(grades, warnings, destination.earlier)


def _write_feedback(contest: Contest, folders: dict[str, Path]) -> list[str]:
    """With several tournaments, each has a folder within an entrant's. Return what had to be left out."""
    several, warnings = contest.championship is not None or len(contest.stages) > 1, []
    names = [stage.name for stage in contest.stages]
    labels = [name if names.count(name) == 1 else f"{name} {number}" for number, name in enumerate(names, 1)]
    parts = folder_names(labels)
    for label, stage in zip(labels, contest.stages, strict=True):
        feedback = Feedback(stage)
        for bot in stage.statuses:
            for name, text in feedback.files(bot).items():
                write_new(folders[bot] / (parts[label] if several else "") / name, text.encode(errors="replace"))
        warnings += sorted(feedback.warnings)
    if contest.championship:
        standings = render_championship(contest.championship, "table").encode(errors="replace")
        for folder in folders.values():
            write_new(folder / "championship.txt", standings)
    return warnings


def _identical(contest: Contest) -> Iterator[tuple[str, bool]]:
    for stage in contest.stages:
        for group in stage.results.metadata.identical:
            yield f"In {printable(stage.name)}, {group.sentence}", group.likeness == "copies"
