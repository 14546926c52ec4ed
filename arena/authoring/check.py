"""Tries one bot from every seat, under a tournament's limits and sandbox."""

import time
from collections import deque
from dataclasses import replace

from arena.authoring.verdict import CheckVerdict, Trial
from arena.entries.entry import Entry
from arena.games import Chance
from arena.referee.match import play
from arena.referee.player import Player, Reply, Turn
from arena.runners.run import Run
from arena.tournament.seeds import Seeds

MAX_ROUNDS = 9
_CHECK_SECONDS = 6
_MAX_LINES = 24


def check_bot(run: Run, entry: Entry, seed: int = 0) -> CheckVerdict:
    """Admit `entry` to `run`, and play it in rounds of one game from each seat.

    Rounds go on until one has a fault or time is up, since some faults show only in a long game or a rare position.
    """
    config = run.config
    verdict = CheckVerdict(entry.name, config.game.name, config.limits, run.context.guards.sandboxed)
    run.add({entry.name: entry})
    run.admit()
    if entry.name in run.failures:
        return replace(verdict, failure=run.failures[entry.name])
    if config.game.runs_bots:
        return _check_against_itself(run, verdict, Seeds(seed, config.game, config.settings))
    seeds, trials = Seeds(seed, config.game, config.settings), list[Trial]()
    deadline = time.monotonic() + _CHECK_SECONDS
    for round in range(1, MAX_ROUNDS + 1):
        trials += [_play_trial(run, entry, seeds, round, seat) for seat in range(config.seats)]
        if any(trial.forfeit for trial in trials) or time.monotonic() > deadline:
            break
    return replace(
        verdict, snapshot=run.snapshots[entry.name], trials=tuple(trials), main_file_note=run.main_file_note(entry.name)
    )


def _check_against_itself(run: Run, verdict: CheckVerdict, seeds: Seeds) -> CheckVerdict:
    """One game with the bot in every seat, since Arena has no opponent for a referee program's game."""
    name = verdict.bot
    record = run.play(seeds.single([name] * run.config.seats))
    trials = [Trial(seat, (), 0, 0, own.forfeit, own.debug_output, ()) for seat, own in enumerate(record.players)]
    return replace(
        verdict,
        snapshot=run.snapshots[name],
        trials=tuple(trials),
        main_file_note=run.main_file_note(name),
        refereed=record,
    )


def _play_trial(run: Run, entry: Entry, seeds: Seeds, round: int, seat: int) -> Trial:
    config = run.config
    lines: deque[str] = deque(maxlen=_MAX_LINES)

    def trace(direction: str, line: str) -> None:
        if direction != "!":
            lines.append(f"{direction} {line}")

    bot = run.player(entry.name, run.reuses(entry), trace)
    opponent = _Opponent(round, seeds.chance("check", str(round), str(seat)))
    players = [bot if place == seat else opponent for place in range(config.seats)]
    setup = seeds.single([entry.name if player is bot else "partner" for player in players], round, seat)
    record = play(config.game, setup, players, config.limits)
    times = tuple(move.ms for move in record.moves if move.seat == seat)
    own = record.players[seat]
    return Trial(seat, times, bot.startup_ms, bot.peak_memory, own.forfeit, own.debug_output, tuple(lines))


class _Opponent(Player):
    """Plays at random, or in some rounds only the first or last legal move, which makes for the longest games."""

    def __init__(self, round: int, chance: Chance) -> None:
        self._fixed = {2: 0, 4: -1, 6: 0}.get(round)
        self._chance = chance

    def move(self, turn: Turn) -> Reply:
        moves = turn.known_moves
        return Reply(self._chance.choice(moves) if self._fixed is None else moves[self._fixed])
