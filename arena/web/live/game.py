"""One live game as the server keeps it: who sits in it, the referee's updates, and what each person is sent."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, Literal

from arena.errors import ArenaError
from arena.games import Game
from arena.league import limits
from arena.league.child_process import ChildProcess
from arena.league.tokens import matches_secret
from arena.referee.record import Record
from arena.text import duration
from arena.web.live.participant import Outbox, Participant
from arena.web.live.referee import RefusedMove, SeatView, StepUpdate

log = logging.getLogger(__name__)


class LiveGame:
    """A game in which people play. `start` starts its referee's process, once every seat is taken."""

    def __init__(
        self, game: Game, seats: int, against: str, address: str, start: Callable[["LiveGame"], ChildProcess]
    ) -> None:
        self.id = secrets.token_hex(10)
        self.game, self.seats, self.against, self.address = game, seats, against, address
        self.participants: list[Participant] = []
        self.status: Literal["waiting", "playing", "over"] = "waiting"
        self.record: Record | None = None
        self.changed_at = time.monotonic()
        """When it opened, started, took a step or ended."""
        self._start = start
        self._referee: ChildProcess | None = None
        self._task: asyncio.Task[None] | None = None
        self._latest = StepUpdate(-1, (), (), {}, False)
        self._first_movers: Sequence[int] = ()
        self._started_at = math.inf
        self._end_reason = ""

    @property
    def names(self) -> list[str]:
        return [participant.name for participant in self.participants]

    def find(self, ticket: str) -> Participant | None:
        return next((person for person in self.participants if matches_secret(ticket, person.ticket)), None)

    def add(self, newcomer: Participant) -> None:
        names = (newcomer.name if number == 1 else f"{newcomer.name} {number}" for number in count(1))
        newcomer.name = next(name for name in names if name not in self.names)
        self.participants.append(newcomer)
        if len(self.participants) == self.seats:
            if self.against != "bot":
                secrets.SystemRandom().shuffle(self.participants)
            self.status = "playing"
            self._started_at = self.changed_at = time.monotonic()
            self._task = asyncio.create_task(self._run())
        self._broadcast()

    def connect(self, person: Participant, outbox: Outbox | None) -> None:
        person.connect(outbox)
        self._broadcast()

    def move(self, person: Participant, step: int, move: str) -> bool:
        """Pass on a move, if it is legal and answers the present position. The referee checks a free-form one."""
        view = self._owed(person)
        if not (self._referee and view and step == self._latest.step):
            return False
        if view.example is None and move not in view.legal:
            return False
        person.move, person.refusal = move, ""
        self._referee.send((self.participants.index(person), move))
        if len(self._latest.to_move) > 1:
            self._broadcast()
        return True

    def leave(self, person: Participant, how: str = "left the game") -> None:
        """Remove a person, whose seat forfeits when it next owes a move. The others play on if they can."""
        if self.status == "over" or person not in self.participants or person.left:
            return
        person.left = True
        staying = [other for other in self.participants if not other.left]
        if all(other.bot for other in staying) or (self.status == "playing" and len(staying) < 2):
            self._end(f"{person.name} {how}.")
        elif self.status == "waiting":
            self.participants.remove(person)
            person.connect(None)
        elif self._referee:
            self._referee.send((self.participants.index(person), None))
        self._broadcast()

    def apply_timeouts(self, now: float) -> None:
        """Remove those who have been away or have kept the others waiting for too long."""
        idle = now - self.changed_at > limits.IDLE_TIMEOUT
        if self.status == "waiting" and idle:
            self._end(f"Nobody came in {duration(limits.IDLE_TIMEOUT)}.")
        for person in list(self.participants):
            # A stranger who went before the game began is not coming back.
            queued = self.against == "anyone" and person.away_since < self._started_at
            if person.away_for(now) > (limits.QUEUE_AWAY_TIMEOUT if queued else limits.AWAY_TIMEOUT):
                self.leave(person, "went away")
            elif idle and self._owed(person):
                self.leave(person, f"made no move for {duration(limits.IDLE_TIMEOUT)}")

    async def _run(self) -> None:
        try:
            with self._start(self) as self._referee:
                for seat, person in enumerate(self.participants):
                    if person.left:
                        self._referee.send((seat, None))
                while isinstance(message := await self._referee.receive(), StepUpdate | RefusedMove):
                    if isinstance(message, RefusedMove):
                        self._refuse(message)
                    else:
                        self._show(message)
            self.record = replace(message, id=self.id)
            self._end("")
        except (ArenaError, OSError) as error:
            log.error("a live game of %s failed: %s", self.game.name, error)
            self._end("The game stopped because the server failed. The organiser's log has the reason.")

    def _refuse(self, refusal: RefusedMove) -> None:
        person = self.participants[refusal.seat]
        person.move, person.refusal = None, refusal.reason
        self._broadcast()

    def _show(self, update: StepUpdate) -> None:
        self._latest, self.changed_at = update, time.monotonic()
        self._first_movers = self._first_movers or update.to_move
        for seat, view in update.views.items():
            person = self.participants[seat]
            person.view, person.move, person.refusal = view, None, ""
            person.writes_moves |= view.example is not None
            # Where remembering is part of the game, the page must not do it for the player.
            if update.has_secrets and seat in update.movers:
                person.log.clear()
            if view.narration:
                person.log.append({"movers": update.movers, "told": view.narration})
        self._broadcast()

    def _end(self, reason: str) -> None:
        self.status, self._end_reason, self._referee = "over", reason, None
        self.changed_at = time.monotonic()
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        self._broadcast()

    def _owed(self, person: Participant) -> SeatView | None:
        """Their view, if they owe a move."""
        view = person.view
        owes = self.status == "playing" and not person.left and person.move is None
        return view if owes and view and (view.legal or view.example is not None) else None

    def _broadcast(self) -> None:
        for seat, person in enumerate(self.participants):
            if person.outbox:
                person.send(self._message(seat, person))

    def _message(self, seat: int, person: Participant) -> dict[str, Any]:
        """All that is ever sent to a seat. Of the others it has only whether they are there and have moved."""
        latest, view, everyone = self._latest, person.view, self.participants
        owed = self._owed(person)
        return {
            "status": self.status,
            "game": self.game.name,
            "against": self.against,
            "size": self.seats,
            "seat": seat,
            "names": self.names,
            "away": [at for at, other in enumerate(everyone) if not (other.bot or other.outbox or other.left)],
            "left": [at for at, other in enumerate(everyone) if other.left],
            "step": latest.step,
            "movers": latest.movers,
            "to_move": [at for at in latest.to_move if everyone[at].move is None and self.status == "playing"],
            "picture": view and view.picture,
            "glimpse": view.glimpse if view else [],
            "legal": list(owed.legal) if owed else [],
            "example": owed and owed.example,
            "refusal": person.refusal,
            "move": person.move,
            "first": self._first_movers,
            "log": list(person.log),
            "ending": self._end_reason,
            "termination": self.record.termination if self.record else "",
            "result": self.record and [_seat_result(self.record, at) for at in range(self.seats)],
        }


def _seat_result(record: Record, seat: int) -> dict[str, Any]:
    _, _, score, rank, forfeit, _ = record.players[seat]
    return {"score": score, "rank": rank, "forfeit": forfeit and {"reason": forfeit.reason, "hint": forfeit.hint}}
