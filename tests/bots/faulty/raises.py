"""Fails when it is asked for a move."""

import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        raise ValueError("my-secret-plan")
