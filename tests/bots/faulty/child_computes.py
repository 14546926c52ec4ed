"""Has a child compute for a minute, and waits for it."""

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
            while time.process_time() < 60:
                pass
        os.wait()
