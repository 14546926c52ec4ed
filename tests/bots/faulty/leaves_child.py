"""Exits while a child holds its pipes open."""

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
        if os.fork() == 0:
            time.sleep(60)
        os._exit(5)
