"""Writes 200 MB in files that have no name."""

import sys
import tempfile
import time

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        files = [tempfile.TemporaryFile() for _ in range(20)]  # noqa: SIM115
        for file in files:
            file.write(b"x" * 10 * 2**20)
        time.sleep(60)
