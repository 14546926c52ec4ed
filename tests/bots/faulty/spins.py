"""Ignores SIGTERM, and computes without answering."""

import signal
import sys
import time

signal.signal(signal.SIGTERM, signal.SIG_IGN)


for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        while time.process_time() < 60:
            pass
