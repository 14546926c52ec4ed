"""Prints a run's warnings, for the commands that show no progress."""

from arena.cli._flags import warn
from arena.runners.observer import RunObserver


class PrintWarnings(RunObserver):
    def warn(self, message: str) -> None:
        warn(message)
