"""Plays real bots through a Host, for the tests of hosting."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil

from arena.entries.entry import Entry
from arena.entries.languages import LANGUAGES, PYTHON
from arena.entries.snapshot import take_snapshot
from arena.games.registry import load_game
from arena.games.settings import default_settings
from arena.hosting.guards import find_guards
from arena.hosting.host import Host
from arena.referee.limits import Limits
from arena.referee.match import play
from arena.referee.player import Greeting
from arena.sandbox import seccomp
from arena.tournament.seeds import Seeds

BOTS = Path(__file__).parents[1] / "bots"
PLAIN = BOTS / "honest" / "plain.py"


def honest(name, *args):
    return Entry(name, BOTS / "honest" / f"{name}.py", args=tuple(map(str, args)))


def faulty(name):
    return Entry(name, BOTS / "faulty" / f"{name}.py")


class HostedGames:
    """Unless told otherwise, a game is Remainder with three moves for each seat.

    With `python`, a string of flags, Python bots but the plain one are executed, as any other language's are.
    """

    def __init__(
        self,
        root,
        sandbox="required",
        guards=None,
        reuse=False,
        game="remainder",
        options=None,
        game_budget=None,
        python=None,
        **limits,
    ):
        self.root = root
        self.reuse = reuse
        self.languages = dict(LANGUAGES)
        if python:
            self.languages[".py"] = replace(PYTHON, name="executed Python", run=("python", python, "{main}"))
        self.game = load_game(game)
        short = {"divisors": [2, 3, 4, 5, 6, 7], "target": 1000} if game == "remainder" else {}
        self.seeds = Seeds(1, self.game, default_settings(self.game) | short | (options or {}))
        self.limits = Limits(game=game_budget, **limits)
        self.host = Host(root, self.limits, guards or find_guards(sandbox))
        self.snapshots = {}
        self.players = []

    def admit(self, entry):
        if entry not in self.snapshots:
            snapshot = take_snapshot(entry, self.root, LANGUAGES if entry.path == PLAIN else self.languages)
            self.host.admit(snapshot, Greeting(self.game.name, 0, 2, 0, self.seeds.options(1), self.limits))
            self.snapshots[entry] = snapshot
        return self.snapshots[entry]

    def play(self, *entries, watch=None):
        """A lone entry sits first, against a plain bot."""
        entries = entries if len(entries) > 1 else (*entries, honest("plain"))
        names = [f"{entry.name}-{seat}" for seat, entry in enumerate(entries)]
        self.players = [
            self.host.player(self.admit(entry), name=name, reuse=self.reuse)
            for entry, name in zip(entries, names, strict=True)
        ]
        return play(self.game, self.seeds.single(names), self.players, self.limits, watch)


def forfeits(record):
    return [seat.forfeit and seat.forfeit.reason for seat in record.players]


def processes_in(folder):
    """The living processes whose working folder is inside `folder`, as every bot's is."""
    found = []
    for process in psutil.process_iter():
        # Another test's bot may be in a folder too deep to name.
        with suppress(psutil.Error, OSError):
            if process.cwd().startswith(os.fspath(folder)):
                process.info = process.as_dict(["cwd", "status", "cpu_times"])
                found += [process] * (process.info["status"] != "zombie")
    return found


def with_landlock(version):
    return replace(find_guards("required"), landlock=version, filters=seccomp.compile_filters(version))
