"""Runs a plug-in's code so that whatever goes wrong in it is reported as the game's bug."""

import importlib
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from types import TracebackType
from typing import Any, NoReturn, TypeVar

from arena.errors import GameError
from arena.games.embedding import is_embedded
from arena.games.folders.copy import is_in_copy
from arena.text import shorten

T = TypeVar("T")
_Errors = type[Exception] | tuple[type[Exception], ...]

MAX_CALL_SECONDS = 30.0
"""The CPU time after which a call is taken to be an endless loop."""
MAX_LOAD_SECONDS = 45
_TICK_SECONDS = 1.0
_IMPORT_FRAMES = (
    '  File "<frozen importlib',
    f'  File "{importlib.__file__}"',
    f'  File "{Path(__file__).with_name("folder.py")}"',
)


class CallTimeout(BaseException):
    """Ends a call that takes too long. It is not an Exception, so that the game's code cannot catch it."""


def bug(game: str, details: str) -> GameError:
    return GameError(f"the game {game} has a bug, and no bot is blamed for it:\n{details}")


def contract_error(game: str, method: object, problem: str) -> GameError:
    """A bug that raised nothing, so has no traceback: `method` returned or left something that cannot be used."""
    code = getattr(method, "__code__", None)
    where = f'  File "{code.co_filename}", line {code.co_firstlineno}, in {code.co_name}\n' if code else ""
    return bug(game, where + shorten(problem, 500))


def call(game: str, function: Callable[..., T], *arguments: Any, may_raise: _Errors = ()) -> T:
    """Call the game's code, and pass on only `may_raise`.

    In Arena's own processes the call has a time limit, and what it prints goes to standard error.
    """
    own_process = not is_embedded()
    output, errors = sys.stdout, sys.stderr
    timed = own_process and threading.current_thread() is threading.main_thread()
    if timed:
        signal.signal(signal.SIGVTALRM, _time_out)
        signal.setitimer(signal.ITIMER_VIRTUAL, MAX_CALL_SECONDS)
    try:
        if own_process:
            sys.stdout = errors
        return function(*arguments)
    except BaseException as error:
        if isinstance(error, may_raise) or _is_stop_signal(error):
            raise
        inner = error.__traceback__.tb_next if error.__traceback__ else None
        raise bug(game, _describe(error, inner)) from None
    finally:
        # If another thread had redirected it already, that one puts it back.
        if own_process and output is not errors:
            sys.stdout = output
        if timed:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@contextmanager
def loading(game: str) -> Iterator[None]:
    """Limit the time in which a game is loaded, waits included. It counts ticks, so that Ctrl-Z blames no game."""
    if is_embedded() or threading.current_thread() is not threading.main_thread():
        yield
        return
    ticks = count(1)

    def tick(*_: object) -> None:
        if next(ticks) * _TICK_SECONDS >= MAX_LOAD_SECONDS:
            raise CallTimeout(f"it has not loaded after {MAX_LOAD_SECONDS:g} s")

    handler = signal.signal(signal.SIGALRM, tick)
    timer = signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
    try:
        yield
    except CallTimeout as error:
        raise bug(game, str(error)) from None
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)


def _describe(error: BaseException, trace: TracebackType | None) -> str:
    lines = traceback.format_exception(type(error), error, trace)
    text = "".join(line for line in lines if not line.startswith(_IMPORT_FRAMES)).rstrip()
    if isinstance(error, FileNotFoundError) and is_in_copy(error.filename):
        text += (
            "\nThe copy of a game has only what its code imports or names in a string. `arena rules GAME` lists that."
        )
    return text


def _is_stop_signal(error: BaseException) -> bool:
    """Whether it is Ctrl-C, or the exit that a worker makes from its signal handler in the middle of a call."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    in_handler = frame.f_globals.get("__name__", "").startswith("arena.") and frame.f_code is not call.__code__
    return isinstance(error, KeyboardInterrupt) or (isinstance(error, SystemExit) and in_handler)


def _time_out(*_: object) -> NoReturn:
    raise CallTimeout(f"this call has not returned after {MAX_CALL_SECONDS:g} s of CPU time")
