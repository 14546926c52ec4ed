"""Takes all of the target, writes no line end, and exits at once."""

import os
import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        os.write(1, f"move {moves[-1]}".encode())
        os._exit(0)
