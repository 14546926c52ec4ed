"""Reads from a null pointer."""

import ctypes
import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        ctypes.string_at(0)
