"""Digs folders deeper than any path can name, and locks the first."""

import os
import sys
import time

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        os.chdir(os.environ["TMPDIR"])
        os.mkdir("locked", 0o300)
        os.chdir("locked")
        for _ in range(1500):
            os.mkdir("deeper")
            os.chdir("deeper")
        time.sleep(60)
