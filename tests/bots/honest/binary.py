"""Writes bytes that are not UTF-8, and terminal escapes."""

import os
import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        os.write(1, b"\xff\xfe\x1b[2J\n")
        os.write(2, b"\x80\x1b]0;title\x07\n")
        print("move", moves[0], flush=True)
