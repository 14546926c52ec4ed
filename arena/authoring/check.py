"""Tries one bot from every seat, under a tournament's limits and sandbox."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from arena.authoring.verdict import CheckVerdict, Trial
from arena.config.model import Config
from arena.entries.entry import CannotPlay, Entry
from arena.entries.snapshot import Snapshot, take_snapshot
from arena.games import Chance
from arena.hosting.guards import Guards
from arena.hosting.host import Host
from arena.referee.match import play
from arena.referee.player import Player, Reply
from arena.tournament.seeds import Seeds

MAX_ROUNDS = 9
ENOUGH_SECONDS = 6
_LINES_KEPT = 24


def check_bot(config: Config, entry: Entry, root: Path, guards: Guards, seed: int = 0) -> CheckVerdict:
    """Build `entry` in the workspace at `root`, and play it in rounds of one game from each seat.

    Rounds go on until one has a fault or time is up, since some faults show only in a long game or a rare position.
    """
    seeds = Seeds(seed, config.game, config.settings)
    greeting = seeds.greeting(config.seats, config.limits)
    trials: list[Trial] = []
    with Host(root, config.limits, guards) as host:
        try:
            snapshot = take_snapshot(entry, root)
            host.admit(snapshot, greeting)
        except CannotPlay as failure:
            return CheckVerdict(entry.name, config.game.name, config.limits, guards.sandboxed, failure=failure)
        bench = _Bench(config, entry, snapshot, host, seeds)
        enough = time.monotonic() + ENOUGH_SECONDS
        for round in range(1, MAX_ROUNDS + 1):
            trials += [bench.play(round, seat) for seat in range(config.seats)]
            if any(trial.forfeit for trial in trials) or time.monotonic() > enough:
                break
    return CheckVerdict(entry.name, config.game.name, config.limits, guards.sandboxed, snapshot, tuple(trials))


@dataclass(frozen=True)
class _Bench:
    config: Config
    entry: Entry
    snapshot: Snapshot
    host: Host
    seeds: Seeds

    def play(self, round: int, seat: int) -> Trial:
        config, name = self.config, self.entry.name
        lines: deque[str] = deque(maxlen=_LINES_KEPT)

        def trace(direction: str, line: str) -> None:
            if direction != "!":
                lines.append(f"{direction} {line}")

        bot = self.host.player(self.snapshot, name=name, reuse=self.entry.reuse, trace=trace)
        partner = _Partner(round, self.seeds.chance("check", str(round), str(seat)))
        players = [bot if place == seat else partner for place in range(config.seats)]
        setup = self.seeds.single([name if player is bot else "partner" for player in players], round, seat)
        record = play(config.game, setup, players, config.limits)
        times = tuple(move.ms for move in record.moves if move.seat == seat)
        own = record.players[seat]
        return Trial(seat, times, bot.startup_ms, bot.peak_memory, own.forfeit, own.debug_output, tuple(lines))


class _Partner(Player):
    """Plays at random, or in some rounds only the first or last legal move, which makes for the longest games."""

    def __init__(self, round: int, chance: Chance) -> None:
        self._fixed = {2: 0, 4: -1, 6: 0}.get(round)
        self._chance = chance

    def move(self, lines: str, legal: Sequence[str], limit: float) -> Reply:
        return self._chance.choice(legal) if self._fixed is None else legal[self._fixed], 0.0, ""
