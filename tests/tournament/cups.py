"""A tournament file in a folder of its own, with ways to run it and to see what is stored."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from arena.config.load import load_config
from arena.store.reader import open_results
from arena.tournament.coordinator import Coordinator, TournamentObserver

BOTS = Path(__file__).with_name("bots")


def bot(name, file="dice.py", **keys):
    return {"name": name, "path": str(BOTS / file), **keys}


def dice(names):
    return [bot(name) for name in names]


def all_gone(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                return False
    return True


class RecordingObserver(TournamentObserver):
    def __init__(self):
        self.played, self.plans = [], []

    def planned(self, plan):
        self.plans.append(plan)

    def stored(self, games):
        self.played += [game.job.setup for game in games]


class Cup:
    def __init__(self, folder, **keys):
        folder.mkdir(exist_ok=True)
        self.path = folder / "cup.yaml"
        self.output = folder / "out"
        self.temporary = folder / "tmp"
        self.keys = {"game": "remainder", "bots": dice("abc"), "rounds": 1, "seed": 7, "workers": 1, "output": "out"}
        self.change(**keys)

    def change(self, **keys):
        """None takes a key out."""
        self.keys = {key: value for key, value in (self.keys | keys).items() if value is not None}
        self.path.write_text(json.dumps(self.keys, ensure_ascii=False), encoding="utf-8")
        return self

    def coordinator(self, observer=None, **flags):
        return Coordinator(load_config(self.path, league=flags.get("league", False)), observer, **flags)

    def run(self, redo=(), forfeits=False, stop_after=None, **flags):
        """Play with real workers and bots but no reports, and return the setups of the games that were played."""
        observer = RecordingObserver()
        with self.coordinator(observer, **flags) as coordinator:
            coordinator.redo(redo, forfeits)
            while coordinator.step() and (stop_after is None or len(observer.played) < stop_after):
                pass
        return observer.played

    @contextmanager
    def running(self, *flags, **popen):
        """The real command, as a shell's job: in a process group of its own."""
        self.temporary.mkdir(exist_ok=True)
        with subprocess.Popen(
            [sys.executable, "-m", "arena", "tournament", self.path, *flags],
            env=os.environ | {"TMPDIR": str(self.temporary)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            process_group=0,
            **popen,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    @property
    def metadata(self):
        with open_results(self.output) as results:
            return results.metadata

    def count(self):
        if not (self.output / "results.db").exists():
            return 0
        with open_results(self.output) as results:
            return results.count()

    def records(self):
        with open_results(self.output) as results:
            return list(results.records())

    def games(self):
        """By id, all of each counting game that does not depend on the clock."""
        return {
            record.id: (record.setup, [seat.rank for seat in record.players], [move[:2] for move in record.moves])
            for record in self.records()
        }
