"""Answers each `go` with two moves."""

import os
import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        os.write(1, f"move {moves[0]}\nmove {moves[-1]}\n".encode())
