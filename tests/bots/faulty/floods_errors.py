"""Writes 200 MB to standard error."""

import os
import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        for _ in range(2000):
            os.write(2, b"x" * 100_000)
