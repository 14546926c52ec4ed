"""Keeps eight removed files of 10 MB on the disk, by one mapped page of each."""

import ctypes
import mmap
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
        for _ in range(8):
            with tempfile.NamedTemporaryFile(buffering=0) as file:
                file.write(b"x" * 10 * 2**20)
                ctypes.CDLL(None).mmap(None, 4096, mmap.PROT_READ, mmap.MAP_SHARED, file.fileno(), ctypes.c_long(0))
        time.sleep(0.2)
        print("move", moves[0], flush=True)
