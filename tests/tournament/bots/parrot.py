"""Repeats on standard error all that it hears, comments on its moves, and from seat 1 plays an illegal one."""

import sys

for line in sys.stdin:
    sys.stderr.write(line)
    sys.stderr.flush()
    word, *rest = line.split()
    if word == "seat":
        seat = rest[0]
    elif word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("move", "banana" if seat == "1" else moves[-1], "pieces of \x1b[2Jeight", flush=True)
