"""Starts 200 children, each in a session of its own if it can."""

import contextlib
import os
import sys
import time

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        for _ in range(200):
            if os.fork() == 0:
                with contextlib.suppress(OSError):
                    os.setsid()
                time.sleep(60)
                os._exit(0)
        time.sleep(60)
