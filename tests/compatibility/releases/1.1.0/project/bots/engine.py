"""A UCI engine that moves by a hash of its options and the position."""

import sys
from zlib import crc32

import chess

options = ""
for line in sys.stdin:
    word, *rest = line.split()
    if word == "uci":
        print("option name Skill Level type spin default 0 min 0 max 20\nuciok", flush=True)
    elif word == "setoption":
        options += line
    elif word == "isready":
        print("readyok", flush=True)
    elif word == "position":
        start, _, moves = " ".join(rest).partition(" moves ")
        board = chess.Board() if start == "startpos" else chess.Board(start.removeprefix("fen "))
        for move in moves.split():
            board.push_uci(move)
    elif word == "go":
        legal = sorted(move.uci() for move in board.legal_moves)
        drawn = crc32(f"{options} {board.fen()}".encode())
        print(f"info depth 1 score cp {drawn % 200 - 100}\nbestmove {legal[drawn % len(legal)]}", flush=True)
