"""Answers at once, while a thread computes for as long as it is let."""

import sys
import threading
import time


def ponder():
    while True:
        pass


threading.Thread(target=ponder, daemon=True).start()


for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("move", moves[0], time.process_time(), flush=True)
