"""Plays a game again when the machine may have spoiled it."""

import logging
import time
from collections import Counter
from collections.abc import Callable

from arena.hosting.soundness import PassingFailure
from arena.referee.fault import Cause
from arena.referee.record import Record
from arena.runners.failures import SHUTDOWN_SECONDS

MAX_SECOND_TRIES = 3
"""How many games one worker plays again on one bot's signs. The bot can fake them, to be rid of a forfeit."""
# Nothing tells who sent a signal, or whether the disk was full a moment ago.
_DOUBTFUL = Cause.KILLED | Cause.NO_SPACE

log = logging.getLogger(__name__)


class SecondTries:
    """Decides which of one worker's games are played a second time."""

    def __init__(self) -> None:
        self._granted: Counter[str] = Counter()

    def play(self, play_once: Callable[[], Record]) -> Record:
        first = _despite_failure(play_once)
        if not (bots := [bot for bot in _doubtful_forfeits(first) if self._granted[bot] < MAX_SECOND_TRIES]):
            return first
        self._granted.update(bots)
        log.info("game %s is played again, since %s was killed or found the disk full", first.id, min(bots))
        second = _despite_failure(play_once)
        if any(seat.forfeit and Cause.KILLED in seat.forfeit.cause for seat in second.players):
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


def _doubtful_forfeits(record: Record) -> set[str]:
    """The bots whose forfeit may have been the machine's doing."""
    return {seat.bot for seat in record.players if seat.forfeit and seat.forfeit.cause & _DOUBTFUL}
