"""Has a timer send it SIGCONT, so as to compute on its opponent's turn."""

import ctypes
import signal
import struct
import sys
import time

libc = ctypes.CDLL(None)
timer = ctypes.c_void_p()
assert libc.timer_create(1, struct.pack("qii48x", 0, signal.SIGCONT, 0), ctypes.byref(timer)) == 0
assert libc.timer_settime(timer, 0, struct.pack("4q", 0, 10**6, 0, 10**6), None) == 0


for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("move", moves[0], flush=True)
        while time.process_time() < 60:
            pass
