"""Plays the move that its book names, or without the book the first."""

import sys

try:
    with open("book.txt") as book:
        place = int(book.read())
except OSError:
    place = 0

for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        print("ready", flush=True)
    elif word == "legal":
        moves = rest
    elif word == "go":
        print("move", moves[place], flush=True)
