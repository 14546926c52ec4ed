"""Exits as soon as it hears `end`."""

import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("move", moves[0], flush=True)
    elif word == "end":
        sys.exit(3)
