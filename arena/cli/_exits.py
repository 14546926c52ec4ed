"""Turns whatever ends a command into a plain message and its exit code."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

from arena.errors import ArenaError, MachineError
from arena.text import printable

INTERRUPTED = 130


@contextmanager
def plain_exits() -> Iterator[None]:
    """End on an error or an interrupt with a message and an exit code.

    SIGTERM and SIGHUP arrive as KeyboardInterrupt, whose notes (`add_note`) are printed.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, signal.default_int_handler)
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        _drop_output()
        sys.exit(0)
    except (KeyboardInterrupt, click.Abort) as interrupt:
        # After Ctrl-C in an `exec`, as in a dataclass, `python -m` ends by SIGINT unless another `exec` has run.
        exec("")
        _exit(" ".join(["Interrupted.", *getattr(interrupt, "__notes__", [])]), INTERRUPTED)
    except ArenaError as error:
        _exit("\n".join([f"Error: {error}", *getattr(error, "__notes__", [])]), error.exit_code)
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        _exit(f"Error: {error.strerror or error}{where}", MachineError.exit_code)


def _exit(message: str, code: int) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:
        _drop_output()
    click.echo(printable(message, lines=True), err=True)
    sys.exit(code)


def _drop_output() -> None:
    """Keep Python's last flush from failing again on output that nobody can take."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
