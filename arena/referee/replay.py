"""Plays a stored game again through the referee, to show its steps or what a seat was sent."""

from collections import deque
from collections.abc import Sequence

from arena.errors import GameError
from arena.games import Game
from arena.referee.limits import Limits
from arena.referee.match import Step, Watcher, play
from arena.referee.player import Fault, Player, Reply
from arena.referee.record import Record


def replay(game: Game, record: Record, watch: Watcher | None = None, limits: Limits | None = None) -> list[str]:
    """Replay `record`, showing `watch` each step. Return, by seat, the lines sent under `limits`."""
    players = [_StoredPlayer(record, seat) for seat in range(len(record.players))]

    def advance(step: Step) -> None:
        for player in players:
            player.step = step.number + 1
        if watch:
            watch(step)

    again = play(game, record.setup, players, limits or Limits(), advance)
    if again != record:
        raise GameError(
            f"game {record.id} does not replay to its stored result: have the rules of {game.name} changed?"
        )
    return ["".join(player.heard) for player in players]


class _StoredPlayer(Player):
    def __init__(self, record: Record, seat: int) -> None:
        self.step = 0
        self.heard: list[str] = []
        self._seat = record.players[seat]
        self._moves = deque(move for move in record.moves if move.seat == seat)
        self._voided = {other.forfeit.step for other in record.players if other.forfeit}

    def greet(self, lines: str, limit: float) -> None:
        self._hear(lines)

    def move(self, lines: str, legal: Sequence[str], limit: float) -> Reply:
        self._hear(lines)
        if self.step in self._voided:
            # No move of a step with a forfeit is played, so none was stored.
            return legal[0], 0.0, ""
        return self._moves.popleft()[1:] if self._moves else ("", 0.0, "")

    def finish(self, lines: str) -> None:
        self.heard.append(lines)

    def leave(self) -> str:
        return self._seat.debug_output

    def _hear(self, lines: str) -> None:
        self.heard.append(lines)
        forfeit = self._seat.forfeit
        if forfeit and forfeit.step == self.step:
            raise Fault(forfeit.reason, forfeit.hint, forfeit.detail.removeprefix(forfeit.hint).removeprefix(" "))
