"""One live game as the server keeps it: seats that fill, the referee's frames, and what each person is sent."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Any, Literal

from arena.errors import ArenaError
from arena.games import Game
from arena.referee.record import Record
from arena.text import duration
from arena.web import limits
from arena.web.errands import Errand
from arena.web.play.refereeing import Choice, Frame
from arena.web.play.seat import Outbox, Seat

log = logging.getLogger(__name__)


class Table:
    """`begin` starts the referee's errand once every seat is taken."""

    def __init__(self, game: Game, size: int, against: str, address: str, begin: Callable[["Table"], Errand]) -> None:
        self.id = secrets.token_hex(10)
        self.game, self.size, self.against, self.address = game, size, against, address
        self.seats: list[Seat] = []
        self.status: Literal["waiting", "playing", "over"] = "waiting"
        self.record: Record | None = None
        self.changed = time.monotonic()
        """When it opened, began, took a step or ended."""
        self._begin = begin
        self._errand: Errand | None = None
        self._following: asyncio.Task[None] | None = None
        self._frame = Frame(-1, (), (), {})
        self._began = math.inf
        self._ending = ""

    def seat(self, newcomer: Seat) -> None:
        taken = {seat.name for seat in self.seats}
        names = (newcomer.name if number == 1 else f"{newcomer.name} {number}" for number in count(1))
        newcomer.name = next(name for name in names if name not in taken)
        self.seats.append(newcomer)
        if len(self.seats) == self.size:
            if self.against != "bot":
                secrets.SystemRandom().shuffle(self.seats)
            self.status = "playing"
            self._began = self.changed = time.monotonic()
            self._following = asyncio.create_task(self._follow())
        self._tell()

    def connect(self, seat: Seat, outbox: Outbox | None) -> None:
        seat.connect(outbox)
        self._tell()

    def move(self, seat: Seat, step: int, move: str) -> bool:
        """Pass on a move, if it is legal and answers the present position."""
        if not (self._errand and step == self._frame.step and move in self._legal(seat)):
            return False
        seat.move = move
        self._errand.send(Choice(self.seats.index(seat), move))
        if len(self._frame.to_move) > 1:
            self._tell()
        return True

    def leave(self, seat: Seat, how: str = "left the game") -> None:
        """The others play on if they can. The referee puts the seat out when it next owes a move."""
        if self.status == "over" or seat not in self.seats or seat.left:
            return
        seat.left = True
        staying = [other for other in self.seats if not other.left]
        if all(other.bot for other in staying) or (self.status == "playing" and len(staying) < 2):
            self._end(f"{seat.name} {how}.")
        elif self.status == "waiting":
            self.seats.remove(seat)
            seat.connect(None)
        elif self._errand:
            self._errand.send(Choice(self.seats.index(seat), None))
        self._tell()

    def sweep(self, now: float) -> None:
        """Put out those who have been away or have kept the others waiting for too long."""
        waiting, idle = self.status == "waiting", now - self.changed > limits.IDLE
        if waiting and idle:
            self._end(f"Nobody came in {duration(limits.IDLE)}.")
        for seat in list(self.seats):
            # A stranger who went before the game began is not coming back.
            queued = self.against == "anyone" and seat.away_since < self._began
            if seat.away_for(now) > (limits.AWAY_IN_QUEUE if queued else limits.AWAY):
                self.leave(seat, "went away")
            elif idle and self._legal(seat):
                self.leave(seat, f"made no move for {duration(limits.IDLE)}")

    async def _follow(self) -> None:
        try:
            with self._begin(self) as self._errand:
                for number, seat in enumerate(self.seats):
                    if seat.left:
                        self._errand.send(Choice(number, None))
                while isinstance(message := await self._errand.receive(), Frame):
                    self._show(message)
            self.record = replace(message, id=self.id)
            self._end("")
        except (ArenaError, OSError) as error:
            log.error("a live game of %s failed: %s", self.game.name, error)
            self._end("The game stopped on a fault of the server's. The organiser's log has the reason.")

    def _show(self, frame: Frame) -> None:
        self._frame, self.changed = frame, time.monotonic()
        for number, sight in frame.sights.items():
            seat = self.seats[number]
            seat.sight, seat.move = sight, None
            # Where remembering is part of the game, the page must not do it for the player.
            if self.game.hidden_deal and number in frame.movers:
                seat.log.clear()
            if sight.told:
                seat.log.append({"movers": frame.movers, "told": sight.told})
        self._tell()

    def _end(self, ending: str) -> None:
        self.status, self._ending, self._errand = "over", ending, None
        self.changed = time.monotonic()
        if self._following and self._following is not asyncio.current_task():
            self._following.cancel()
        self._tell()

    def _legal(self, seat: Seat) -> list[str]:
        owes = self.status == "playing" and not seat.left and seat.move is None
        return list(seat.sight.legal) if owes and seat.sight else []

    def _tell(self) -> None:
        for number, seat in enumerate(self.seats):
            if seat.outbox:
                seat.outbox.put(self._view(number, seat))

    def _view(self, number: int, seat: Seat) -> dict[str, Any]:
        """All that is ever sent to a seat. Of the others it has only whether they are there and have moved."""
        frame, sight, seats = self._frame, seat.sight, self.seats
        return {
            "status": self.status,
            "game": self.game.name,
            "against": self.against,
            "size": self.size,
            "seat": number,
            "names": [other.name for other in seats],
            "away": [at for at, other in enumerate(seats) if not (other.bot or other.outbox or other.left)],
            "left": [at for at, other in enumerate(seats) if other.left],
            "step": frame.step,
            "movers": frame.movers,
            "to_move": [at for at in frame.to_move if seats[at].move is None and self.status == "playing"],
            "picture": sight and sight.picture,
            "glimpse": sight.glimpse if sight else [],
            "legal": self._legal(seat),
            "move": seat.move,
            "log": list(seat.log),
            "ending": self._ending,
            "result": self.record and [_outcome(self.record, at) for at in range(self.size)],
        }


def _outcome(record: Record, seat: int) -> dict[str, Any]:
    _, _, score, rank, forfeit, _ = record.players[seat]
    return {"score": score, "rank": rank, "forfeit": forfeit and {"reason": forfeit.reason, "hint": forfeit.hint}}
