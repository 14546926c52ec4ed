"""Sleeps before it says ready, for as many seconds as its argument says."""

import sys
import time

time.sleep(float(sys.argv[1]) if sys.argv[1:] else 0.5)


for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("move", moves[0], flush=True)
