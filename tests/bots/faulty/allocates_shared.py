"""Takes 300 MB as a shared mapping."""

import mmap
import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        held = mmap.mmap(-1, 300 * 2**20)
        for _ in range(300):
            held.write(b"x" * 2**20)
        print("move", moves[0], flush=True)
