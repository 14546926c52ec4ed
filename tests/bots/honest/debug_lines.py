"""Prints lines that look a little like answers."""

import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("moves left: 4\nalready moved\nready\nready or not\nmove", moves[0], flush=True)
