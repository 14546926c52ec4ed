"""Stops its own process."""

import os
import signal
import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        os.kill(os.getpid(), signal.SIGSTOP)
