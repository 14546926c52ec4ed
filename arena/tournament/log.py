"""`arena.log`: what the coordinator and the workers did, with every fault in full."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.text import printable

FILE = "arena.log"


class _LogFile(logging.FileHandler):
    def format(self, record: logging.LogRecord) -> str:
        """Escape and indent the text, so that a bot can neither control a terminal nor forge a line of the log."""
        return printable(super().format(record), lines=True).replace("\n", "\n    ")

    def handleError(self, record: logging.LogRecord) -> None:
        """Ignore the error. On a full disk, the store stops the run and says why."""


@contextmanager
def logging_to(folder: Path) -> Iterator[None]:
    """Append the `arena` logger's records to the folder's log. A runner adds those of its workers."""
    handler = _LogFile(folder / FILE, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(process)d %(levelname)s %(message)s"))
    logger = logging.getLogger("arena")
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
        with suppress(OSError):
            handler.close()
