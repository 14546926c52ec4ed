"""Ends a process in which a plug-in game's own code hangs, at no cost to a move.

A thread looks at the main thread once in each poll. If that stays in one call of the game, it is interrupted with an
exception. A call into C may not heed that, and may even keep the thread from running. So the thread also sends a
heartbeat to a second process, which ends this one with STUCK_STATUS when the beats stop.

Both count their polls and read no clock, so Ctrl-Z and a sleeping laptop blame no game.
"""

import ctypes
import faulthandler
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType

from arena.errors import GameError
from arena.games.adapters.plugin.bugs import CallTimeout, bug, call
from arena.games.embedding import is_embedded

POLL_SECONDS = 1.0
MAX_POLLS = 45
"""Longer than the CPU time that a call may take, so that a busy machine does not make a slow call a hung one."""
STUCK_STATUS = GameError.exit_code
_POLLS_TO_HEED = 3


def stuck(game: str) -> GameError:
    return bug(game, _not_returned())


@contextmanager
def watching(game: str, announce: bool) -> Iterator[None]:
    """Watch the main thread, if this is it and the process is Arena's own.

    With `announce`, the error is printed before the process is ended.
    """
    if is_embedded() or threading.current_thread() is not threading.main_thread():
        yield
        return
    watchdog = _Watchdog(f"Error: {stuck(game)}\n" if announce else "")
    handlers = {number: signal.getsignal(number) for number in (signal.SIGUSR2, signal.SIGQUIT)}
    signal.signal(signal.SIGUSR2, watchdog.interrupt)
    # No handler in Python can run during a call into C. `_exit` can, and is given the signal's number, which is 3.
    libc = ctypes.CDLL(None)
    libc.signal(signal.SIGQUIT, libc._exit)
    faulthandler.register(signal.SIGQUIT, file=2, all_threads=False, chain=True)
    watchdog.start()
    try:
        yield
    finally:
        watchdog.done.set()
        watchdog.join()
        faulthandler.unregister(signal.SIGQUIT)
        for number, handler in handlers.items():
            signal.signal(number, handler or signal.SIG_DFL)


class _Watchdog(threading.Thread):
    def __init__(self, message: str) -> None:
        super().__init__(name="arena-watchdog", daemon=True)
        self.done = threading.Event()
        self._message = message
        self._call: FrameType | None = None
        self._listener = self._start_listener()

    def run(self) -> None:
        # Signals are for the main thread, whose waits they must break.
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        main, polls = threading.main_thread().ident or 0, 0
        while not self.done.wait(POLL_SECONDS):
            current = _call_of(sys._current_frames().get(main))
            polls = polls + 1 if current and current is self._call else 0
            self._call = current
            if polls == MAX_POLLS:
                signal.pthread_kill(main, signal.SIGUSR2)
            self._send(b"!" if polls > MAX_POLLS + _POLLS_TO_HEED else b".")
        with self._listener:
            self._listener.kill()

    def interrupt(self, _: int, frame: FrameType | None) -> None:
        if self._call and _call_of(frame) is self._call:
            raise CallTimeout(_not_returned())

    def _send(self, beat: bytes) -> None:
        assert self._listener.stdin
        try:
            self._listener.stdin.write(beat)
        except BrokenPipeError:
            with suppress(OSError), self._listener:
                self._listener = self._start_listener()

    def _start_listener(self) -> "subprocess.Popen[bytes]":
        script = Path(__file__).with_name("watchdog_main.py")
        return subprocess.Popen(
            [sys.executable, "-P", script, str(POLL_SECONDS), str(MAX_POLLS), self._message],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )


def _call_of(frame: FrameType | None) -> FrameType | None:
    """The call of the game's code that `frame` is part of, if any."""
    outermost = None
    while frame:
        if frame.f_code is call.__code__:
            outermost = frame
        frame = frame.f_back
    return outermost


def _not_returned() -> str:
    return f"a call of its code has not returned after {MAX_POLLS * POLL_SECONDS:g} s"
