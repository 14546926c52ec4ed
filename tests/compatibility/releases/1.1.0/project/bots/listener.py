"""Writes every byte that it is sent to a file for its seat. In seat 1 of three, its second move is illegal."""

import sys
from pathlib import Path

FOLDER = Path("@FOLDER@")

heard, file, turn = [], None, 0
for line in sys.stdin.buffer:
    heard.append(line)
    word, *rest = line.decode().split()
    if word == "seat":
        file = FOLDER / f"{rest[0]}.txt"
    elif word == "legal":
        moves = rest
    elif word == "example":
        moves = [" ".join(rest)]
    if file and word in ("start", "go", "end"):
        file.write_bytes(b"".join(heard))
    if word == "start":
        print("ready", flush=True)
    elif word == "go":
        turn += 1
        cheats = turn == 2 and b"seat 1\n" in heard and b"players 3\n" in heard
        print("move", "nonsense" if cheats else moves[turn * 7 % len(moves)], flush=True)
if file:
    file.write_bytes(b"".join(heard))
