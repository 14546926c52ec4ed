"""What every call of the API shares: whose process it runs in, its errors, its output folder and its warnings."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path

from arena.errors import MachineError, SettingError
from arena.games.embedding import embedded, is_embedded
from arena.runners.observer import RunObserver
from arena.text import printable
from arena.tournament.log import private_logging

_is_command = ContextVar("is_command", default=False)
_folders_in_use: set[str] = set()
_folders_lock = threading.Lock()


@contextmanager
def as_command() -> Iterator[None]:
    """Make calls for an `arena` command. It owns its process, and prints warnings even when it is quiet."""
    token = _is_command.set(True)
    try:
        yield
    finally:
        _is_command.reset(token)


@contextmanager
def api_call() -> Iterator[None]:
    """Run one call of the API. Unless a command makes it, the process is left as it was found."""
    with ExitStack() as stack:
        if not _is_command.get():
            stack.enter_context(embedded())
            stack.enter_context(private_logging())
        with machine_errors():
            yield


@contextmanager
def machine_errors() -> Iterator[None]:
    """Raise the system's errors as MachineError. A closed standard output is the caller's own affair."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        raise MachineError(f"{error.strerror or error}{where}") from error


@contextmanager
def reserving(folder: Path | None) -> Iterator[None]:
    """Keep other threads out of an output folder. Its lock file keeps out only other processes."""
    if folder is None:
        yield
        return
    real = os.path.realpath(folder)
    with _folders_lock:
        if real in _folders_in_use:
            raise SettingError(f"another thread is already using {folder}. Wait for it, or give another output.")
        _folders_in_use.add(real)
    try:
        yield
    finally:
        _folders_in_use.remove(real)


class WarningCollector(RunObserver):
    """Keeps a run's warnings, and prints them on standard error unless a program has asked for quiet."""

    def __init__(self, quiet: bool = False) -> None:
        self.warnings: list[str] = []
        self._silent = quiet and is_embedded()

    def warn(self, message: str) -> None:
        self.warnings.append(message)
        self.tell(f"Warning: {message}")

    def tell(self, message: str) -> None:
        """Print what even a quiet command says."""
        if not self._silent:
            print(printable(message, lines=True), file=sys.stderr, flush=True)
