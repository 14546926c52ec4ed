"""Starts 400 threads."""

import sys
import threading
import time

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        threading.stack_size(2**18)
        for _ in range(400):
            threading.Thread(target=time.sleep, args=(60,), daemon=True).start()
        time.sleep(60)
