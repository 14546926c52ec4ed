"""Closes its input, answers once, and exits."""

import os
import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        os.close(0)
        print("last words", file=sys.stderr)
        print("move", moves[0], flush=True)
        os._exit(7)
