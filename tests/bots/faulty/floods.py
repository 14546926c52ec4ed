"""Writes 200 MB of lines."""

import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        for _ in range(2000):
            print("chatter, chatter, chatter\n" * 4000)
