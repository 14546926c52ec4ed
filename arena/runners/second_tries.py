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
"""How often one worker lets a bot's game take another course, which a bot that fakes the signs might be after."""
# Nothing tells who sent a signal, or whether the disk was full a moment ago.
_DOUBTFUL = Cause.KILLED | Cause.NO_SPACE

log = logging.getLogger(__name__)


class SecondTries:
    """Decides which of one worker's games are played a second time, and which try counts."""

    def __init__(self) -> None:
        self._changed_games: Counter[str] = Counter()

    def play(self, play_once: Callable[[], Record]) -> Record:
        first = _despite_failure(play_once)
        if not (doubts := _doubtful_forfeits(first)):
            return first
        log.info("game %s is played again, since %s was killed or found the disk full", first.id, min(doubts))
        second = _despite_failure(play_once)
        if not _retraces(second, first, min(doubts.values())):
            self._changed_games.update(doubts.keys())
            if any(self._changed_games[bot] > MAX_CHANGED_GAMES for bot in doubts):
                second = first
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


def _doubtful_forfeits(record: Record) -> dict[str, int]:
    """The bots whose forfeit may have been the machine's doing, each with its step."""
    return {seat.bot: seat.forfeit.step for seat in record.players if seat.forfeit and seat.forfeit.cause & _DOUBTFUL}


def _retraces(second: Record, first: Record, step: int) -> bool:
    """Whether the second try has the moves that the first had before `step`, so that nobody gained by it."""
    # With more than two seats, the first try went on without the bot.
    before = first.moves if len(first.players) == 2 else first.moves[: max(0, step - 1)]
    return [move[:2] for move in second.moves[: len(before)]] == [move[:2] for move in before]
