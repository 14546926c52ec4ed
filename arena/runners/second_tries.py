"""Plays a game again when the machine may have spoiled it."""

import logging
import time
from collections import Counter
from collections.abc import Callable

from arena.hosting.soundness import PassingFailure
from arena.referee.fault import Cause
from arena.referee.record import Record
from arena.runners.failures import SHUTDOWN_SECONDS

MAX_CHANGED_GAMES = 2
"""How often one worker lets a killed bot's game take another course, which a bot that kills itself might be after."""

log = logging.getLogger(__name__)


class SecondTries:
    """Decides which of one worker's games are played a second time, and which try counts."""

    def __init__(self) -> None:
        self._changed_games: Counter[str] = Counter()

    def play(self, play_once: Callable[[], Record]) -> Record:
        first = _despite_failure(play_once)
        if not (killed := _killed(first)):
            return first
        # Nothing tells who sent a signal: the kernel for want of memory, a person, or the bot itself.
        log.info("game %s is played again, since %s was killed", first.id, killed[0])
        second = _despite_failure(play_once)
        if not _retraces(second, first):
            self._changed_games.update(killed)
            if any(self._changed_games[bot] > MAX_CHANGED_GAMES for bot in killed):
                second = first
        if _killed(second):
            # If this worker is next, the forfeit goes with it and another plays the game.
            time.sleep(SHUTDOWN_SECONDS)
        return second


def _despite_failure(play_once: Callable[[], Record]) -> Record:
    try:
        return play_once()
    except PassingFailure as failure:
        log.warning("a game is played again: %s", failure)
        time.sleep(SHUTDOWN_SECONDS)
        return play_once()


def _killed(record: Record) -> list[str]:
    return [seat.bot for seat in record.players if seat.forfeit and Cause.KILLED in seat.forfeit.cause]


def _retraces(second: Record, first: Record) -> bool:
    """Whether the second try has the moves of the first up to the kill, so that nobody gained by it."""
    step = min(seat.forfeit.step for seat in first.players if seat.forfeit and Cause.KILLED in seat.forfeit.cause)
    before = [move[:2] for move in (first.moves if len(first.players) == 2 else first.moves[: max(0, step - 1)])]
    return [move[:2] for move in second.moves[: len(before)]] == before
