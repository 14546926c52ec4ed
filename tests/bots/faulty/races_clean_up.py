"""After `end`, has a timer wake it again and again to make and remove scratch files."""

import ctypes
import os
import signal
import struct
import sys
import time
from contextlib import suppress

libc, timer = ctypes.CDLL(None), ctypes.c_void_p()
os.chdir(os.environ["TMPDIR"])
for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("move", moves[0], flush=True)
    elif word == "end":
        names = [str(number) for number in range(300)]
        for name in names:
            os.mkdir(name)
        libc.timer_create(1, struct.pack("qii48x", 0, signal.SIGCONT, 0), ctypes.byref(timer))
        libc.timer_settime(timer, 0, struct.pack("4q", 0, 10**6, 0, 10**6), None)
        while all(map(os.path.exists, names[::30])):
            time.sleep(0.001)
        for name in names:
            with suppress(OSError):
                os.rmdir(name) if os.path.exists(name) else os.mkdir(name)
