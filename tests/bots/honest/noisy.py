"""Writes 300 KB to standard error before and after its first answer."""

import sys

noise = "x" * 300_000


for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print(noise, file=sys.stderr)
        print("move", moves[0], flush=True)
        print(noise, file=sys.stderr)
        noise = ""
