"""A program with handlers, timers, logging and threads of its own, and no `__main__` guard, that calls the API."""

import faulthandler
import gc
import logging
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from arena import api


def handlers():
    return {number: signal.getsignal(number) for number in signal.valid_signals()}, sys.stdout, sys.stderr


def state():
    os.umask(mask := os.umask(0))
    loggers = [logging.getLogger(name) for name in ("", "arena", "asyncio")]
    return {
        "handlers": handlers(),
        "blocked": signal.pthread_sigmask(signal.SIG_BLOCK, ()),
        "timers": [signal.getitimer(timer)[0] > 100 for timer in (signal.ITIMER_REAL, signal.ITIMER_VIRTUAL)],
        "logging": [(one.level, one.propagate, [*one.handlers], [*one.filters]) for one in loggers],
        "python": (faulthandler.is_enabled(), gc.get_freeze_count(), [*sys.path], sys.unraisablehook),
        "process": (mask, os.getcwd(), dict(os.environ), getattr(os, "sched_getaffinity", str)(0)),
        "held": (psutil.Process().num_fds(), psutil.Process().children(recursive=True), threading.active_count()),
    }


def check():
    changed = {key: (before[key], now) for key, now in state().items() if now != before[key]}
    assert not changed, changed


def cup(name, **keys):
    keys = {"game": "auction.py", "name": name, "rounds": 1, "bots": BOTS, "limits": {"move": 30}} | keys
    return api.tournament(keys, workers=1)


logging.basicConfig(level=logging.DEBUG)
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 1000)
signal.setitimer(signal.ITIMER_VIRTUAL, 1000)
BOTS = ["builtin:random", {"name": "other", "path": "builtin:random"}]
before = state()

# The game calls this in the middle of each of its steps.
seen = []
sys.during_step = lambda: seen.append(handlers())
whole = api.match("auction.py", *BOTS, seed=1, move_time=30)
assert seen
assert all(one == before["handlers"] for one in seen)
check()

source = Path("auction.py").read_text()
Path("auction.py").write_text(source.replace("self.lots -= 1", "self.lots = 0"))
assert len(list(api.match("auction.py", *BOTS, seed=1, move_time=30).moves())) == 2 < len(list(whole.moves()))

with ThreadPoolExecutor() as pool:
    first, second = pool.map(cup, ["first", "second"])
assert len(list(first.games())) == len(list(second.games())) == 2
assert "second" not in (first.path / "arena.log").read_text().replace(os.getcwd(), "")
assert (first.path / "arena.log").read_text().count("worker started") == 1
next(first.moves())
check()


def interrupt():
    try:
        while not (Path("reports/long/results.db").exists() and any(api.results("reports/long").games())):
            time.sleep(0.05)
        cup("long")
    except api.SettingError as error:
        refusals.append(str(error))
    finally:
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)


refusals = []
(thread := threading.Thread(target=interrupt)).start()
try:
    cup("long", rounds=50_000)
except KeyboardInterrupt as error:
    thread.join()
    print(*refusals, *error.__notes__, sep="\n")
assert not api.results("reports/long").complete
check()
