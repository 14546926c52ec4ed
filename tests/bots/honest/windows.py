"""Writes as a Windows program might: a byte order mark, CRLF, padding and capitals."""

import sys

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("\ufeff  READY \r", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print(f"\t MOVE  {moves[0]}  a comment \r", flush=True)
