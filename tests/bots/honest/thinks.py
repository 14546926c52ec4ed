"""Computes for each move, for as many seconds of CPU time as its argument says."""

import sys
import time


def think():
    until = time.process_time() + (float(sys.argv[1]) if sys.argv[1:] else 0.01)
    while time.process_time() < until:
        pass


for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        think()
        print("move", moves[0], flush=True)
