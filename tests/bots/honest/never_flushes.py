"""Leaves flushing to Python."""

import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready")
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("move", moves[0])
