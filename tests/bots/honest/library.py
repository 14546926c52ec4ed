"""Uses threads, timers, signals, a socket pair, a temporary file and an event loop."""

import asyncio
import ctypes
import signal
import socket
import sqlite3
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

threads = [threading.Thread(target=time.sleep, args=(0.05,)) for _ in range(100)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
rang = []
signal.signal(signal.SIGALRM, lambda *_: rang.append("alarm"))
signal.setitimer(signal.ITIMER_REAL, 0.001)
while not rang:
    time.sleep(0.001)
signal.raise_signal(signal.SIGALRM)
here, there = socket.socketpair()
here.send(b"x")
assert there.recv(1) == b"x"
with tempfile.TemporaryDirectory() as folder:
    sqlite3.connect(f"{folder}/notes.db").execute("create table notes (note)").connection.close()
asyncio.run(asyncio.sleep(0))
assert ctypes.CDLL(None).prctl(15, b"my) name", 0, 0, 0) == 0
pool = ThreadPoolExecutor(2)


for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("move", pool.submit(min, moves).result(), flush=True)
