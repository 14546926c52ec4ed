"""Writes into a buffer that it never flushes."""

import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        sys.stdout.buffer.write(f"move {moves[0]}\n".encode())
