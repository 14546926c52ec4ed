"""`arena.log`: what the coordinator and the workers did, with every fault in full."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.games.embedding import is_embedded
from arena.text import printable

FILE = "arena.log"
_DASK_LOGGERS = (
    *("distributed.client", "distributed.core", "distributed.batched", "distributed.comm.core", "distributed.comm.tcp"),
    *("distributed.utils", "tornado.application", "tornado.general", "asyncio"),
)


class _LogFile(logging.FileHandler):
    def format(self, record: logging.LogRecord) -> str:
        """Escape and indent the text, so that a bot can neither control a terminal nor forge a line of the log."""
        return printable(super().format(record), lines=True).replace("\n", "\n    ")

    def handleError(self, record: logging.LogRecord) -> None:
        """Ignore the error. On a full disk, the store stops the run and says why."""


def _is_not_ours(record: logging.LogRecord) -> bool:
    """Dask logs tracebacks, on the thread of Arena's client, for what Arena says in a line."""
    return record.threadName != "arena-cluster"


class _PrivateLogging:
    """Keeps Arena's records out of a program's own logs and off its terminal, while any of its calls is running."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._calls = 0
        self._handler = logging.NullHandler()
        self._before = logging.NOTSET, True

    @contextmanager
    def __call__(self) -> Iterator[None]:
        logger = logging.getLogger("arena")
        with self._lock:
            if not self._calls:
                self._before = logger.level, logger.propagate
                logger.setLevel(logging.INFO)
                logger.propagate = False
                logger.addHandler(self._handler)
                for name in _DASK_LOGGERS:
                    logging.getLogger(name).addFilter(_is_not_ours)
            self._calls += 1
        try:
            yield
        finally:
            with self._lock:
                self._calls -= 1
                if not self._calls:
                    level, logger.propagate = self._before
                    logger.setLevel(level)
                    logger.removeHandler(self._handler)
                    for name in _DASK_LOGGERS:
                        logging.getLogger(name).removeFilter(_is_not_ours)


private_logging = _PrivateLogging()


@contextmanager
def logging_to(folder: Path) -> Iterator[None]:
    """Append the `arena` logger's records to the folder's log. A runner adds those of its workers."""
    handler = _LogFile(folder / FILE, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(process)d %(levelname)s %(message)s"))
    if is_embedded():
        # Another thread may have a run of its own.
        thread = threading.get_ident()
        handler.addFilter(lambda _: threading.get_ident() == thread)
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
