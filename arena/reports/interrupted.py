"""Writes the reports after an interrupt, if that is quick enough not to keep the organiser waiting."""

import signal
import sys
from contextlib import suppress
from pathlib import Path

from arena.errors import ArenaError

_REPORTS_TIMEOUT = 0.8


def write_reports_if_quick(folder: Path) -> None:
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    # An alarm that lands in a finaliser is swallowed there, so it must ring again.
    hook, sys.unraisablehook = sys.unraisablehook, lambda _: signal.setitimer(signal.ITIMER_REAL, 0.01)
    with suppress(KeyboardInterrupt, ArenaError, ImportError):
        try:
            signal.setitimer(signal.ITIMER_REAL, _REPORTS_TIMEOUT)
            # The import is slow, so it must count against the time-out.
            from arena.reports.files import write_reports

            write_reports(folder)
        finally:
            sys.unraisablehook = hook
            signal.setitimer(signal.ITIMER_REAL, 0)
