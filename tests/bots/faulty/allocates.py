"""Takes 300 MB."""

import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        held = [b"x" * 2**20 for _ in range(300)]
        print("move", moves[0], flush=True)
