"""A UCI engine that moves a knight to and fro, and misbehaves as its option `Fault` says."""

import os
import sys
import time

options = {}
for line in sys.stdin:
    words = line.split()
    if words == ["uci"]:
        print("id name Knight\noption name Net File type string default <empty>")
        print("option name Fault type combo default none var none var hang var crash var illegal var flood var noise")
        print("option name Threads type spin default 1 min 1 max 8\nuciok", flush=True)
    elif words[0] == "setoption":
        name, _, value = line.removeprefix("setoption name ").strip().partition(" value ")
        options[name] = value
    elif words == ["ucinewgame"]:
        print("info string process", os.getpid())
        if "Net File" in options:
            with open(options["Net File"]) as net:
                print("info string net", net.read())
    elif words == ["isready"]:
        print("readyok", flush=True)
    elif words[0] == "position":
        plies = len(words[3:])
    elif words[0] == "go":
        fault = options.get("Fault")
        if fault == "hang":
            time.sleep(60)
        elif fault == "crash":
            sys.exit(3)
        elif fault in ("flood", "noise"):
            print(f"{'info' if fault == 'flood' else 'debug'} depth 1 score cp 1 pv g1f3\n" * 20_000, end="")
        move = "e2e5" if fault == "illegal" else ["g1f3", "g8f6", "f3g1", "f6g8"][plies % 4]
        print(f"info depth 2 score cp 7\nbestmove {move}", flush=True)
