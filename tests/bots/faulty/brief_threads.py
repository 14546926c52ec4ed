"""Starts a brief thread and sleeps for as long as its argument says, until it has used 100 ms of CPU time."""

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
        until = time.process_time() + 0.1
        while time.process_time() < until:
            threading.Thread(target=int).start()
            time.sleep(pause)
        print("move", moves[0], flush=True)
