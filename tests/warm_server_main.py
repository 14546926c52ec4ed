"""Imports Arena once, and then runs the `arena` command in a fork for each line of its input. See `WarmServer`."""

import json
import os
import sys
import tempfile
from importlib import import_module

SLOW_MODULES = (
    "arena.cli.check",
    "arena.cli.compare",
    "arena.cli.match",
    "arena.cli.tournament",
    "arena.api.tournaments",
    "arena.runners.local",
    "arena.runners.worker",
    "tabulate",
    "arena.cli.report",
    "arena.cli.replay",
    "arena.rating.leaderboard",
    "arena.reports.files",
)


def become(command):
    os.chdir(command["folder"])
    os.environ.clear()
    os.environ.update(command["env"])
    tempfile.tempdir = None
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(command["stdout"], os.O_WRONLY), 1)
    os.dup2(os.open(command["stderr"], os.O_WRONLY), 2)
    sys.argv[1:] = command["words"]


if __name__ == "__main__":
    # The command sets these before it imports NumPy, whose threads would not be in a fork.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    main = import_module("arena.__main__").main
    for module in SLOW_MODULES:
        import_module(module)
    while line := sys.stdin.readline():
        if not (child := os.fork()):
            become(json.loads(line))
            sys.exit(main())
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
