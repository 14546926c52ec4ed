"""Writes the reports after an interrupt, with few replays, so that the organiser is not kept waiting."""

import signal
import sys
from contextlib import suppress
from pathlib import Path

from arena.errors import ArenaError

_REPORTS_TIMEOUT = 10.0


def write_reports_if_quick(folder: Path) -> None:
    """A second Ctrl-C, or the time-out, leaves the files that are not yet written as they were."""
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    # An alarm that lands in a finaliser is swallowed there, so it must ring again.
    hook, sys.unraisablehook = sys.unraisablehook, lambda _: signal.setitimer(signal.ITIMER_REAL, 0.01)
    with suppress(KeyboardInterrupt, ArenaError, ImportError):
        try:
            signal.setitimer(signal.ITIMER_REAL, _REPORTS_TIMEOUT)
            # The import is slow, so it must count against the time-out.
            from arena.reports.files import write_reports
            from arena.reports.sample import Occasion

            write_reports(folder, Occasion.INTERRUPT)
        finally:
            sys.unraisablehook = hook
            signal.setitimer(signal.ITIMER_REAL, 0)
