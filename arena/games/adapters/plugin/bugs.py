"""Runs a plug-in's code so that whatever goes wrong in it is told as the game's bug."""

import signal
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from arena.errors import GameError
from arena.text import shorten

T = TypeVar("T")

LONGEST_CALL = 30.0
"""Seconds of CPU time, after which a call is taken for an endless loop."""


class Stuck(BaseException):
    """Not an Exception, so that the loop which it ends cannot swallow it."""


def bug(game: str, account: str) -> GameError:
    return GameError(f"the game {game} has a bug, and no bot is blamed for it:\n{account}")


def contract_error(game: str, method: object, fault: str) -> GameError:
    """A bug that raised nothing, so has no traceback: `method` returned or left something that cannot be used."""
    code = getattr(method, "__code__", None)
    where = f'  File "{code.co_filename}", line {code.co_firstlineno}, in {code.co_name}\n' if code else ""
    return bug(game, where + shorten(fault, 500))


def call(game: str, function: Callable[..., T], *arguments: Any, refusal: type[Exception] | None = None) -> T:
    """Call the game's code, which may raise `refusal`. What it prints goes to standard error, clear of any results."""
    output, errors = sys.stdout, sys.stderr
    timed = threading.current_thread() is threading.main_thread()
    if timed:
        signal.signal(signal.SIGVTALRM, _give_up)
        signal.setitimer(signal.ITIMER_VIRTUAL, LONGEST_CALL)
    try:
        sys.stdout = errors
        return function(*arguments)
    except BaseException as error:
        if (refusal and isinstance(error, refusal)) or _is_stop_signal(error):
            raise
        inner = error.__traceback__.tb_next if error.__traceback__ else None
        raise bug(game, "".join(traceback.format_exception(type(error), error, inner)).rstrip()) from None
    finally:
        # If another thread had turned it aside already, that one puts it back.
        if output is not errors:
            sys.stdout = output
        if timed:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _is_stop_signal(error: BaseException) -> bool:
    """Ctrl-C, or the exit that a worker makes from its signal handler, wherever it happens to be."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    in_handler = frame.f_globals.get("__name__", "").startswith("arena.") and frame.f_code is not call.__code__
    return isinstance(error, KeyboardInterrupt) or (isinstance(error, SystemExit) and in_handler)


def _give_up(*_: object) -> NoReturn:
    raise Stuck(f"this call has not returned after {LONGEST_CALL:g} s of CPU time")
