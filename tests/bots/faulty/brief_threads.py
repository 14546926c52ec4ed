"""Sleeps for 1.6 s in all, and starts a brief thread at the interval that its argument gives."""

import sys
import threading
import time

pause = float(sys.argv[1])
for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        for _ in range(int(1.6 / pause)):
            threading.Thread(target=int).start()
            time.sleep(pause)
        print("move", moves[0], flush=True)
