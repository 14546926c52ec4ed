"""Writes 20 KB to its scratch folder before each move."""

import sys
import tempfile

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        with tempfile.TemporaryFile() as notes:
            notes.write(b"x" * 20_000)
        print("move", moves[0], flush=True)
