"""One live game as the server keeps it: who sits in it, the referee's updates, and what each person is sent."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Literal

from arena.errors import ArenaError
from arena.games import Game
from arena.games.seat_names import free_name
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
        """When it opened, filled, started, took a step or ended."""
        self.rematch: LiveGame | None = None
        self._earlier: LiveGame | None = None
        """While this is a rematch that waits: the game before it, whose people are told who has asked."""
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

    @property
    def has_free_seat(self) -> bool:
        return self.status == "waiting" and len(self.participants) < self.seats

    def find(self, ticket: str) -> Participant | None:
        return next((person for person in self.participants if matches_secret(ticket, person.ticket)), None)

    def add(self, newcomer: Participant) -> None:
        newcomer.name = free_name(newcomer.name, self.names)
        self.participants.append(newcomer)
        if not self.has_free_seat:
            self.changed_at = time.monotonic()
            for person in self.participants:
                person.confirmed = False
            self._begin_if_ready()
        self._broadcast()

    def confirm(self, person: Participant) -> None:
        """Note that a person is there now."""
        person.confirmed = True
        if self._begin_if_ready():
            self._broadcast()

    def offer_rematch(self, rematch: "LiveGame") -> None:
        self.rematch, rematch._earlier = rematch, self

    def remove_absent(self) -> None:
        """Remove from a game that waits those whose socket has closed."""
        for person in list(self.participants):
            if person.has_connected and not person.outbox:
                self.leave(person, "went away")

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
        # Others may have begun to wait elsewhere since it filled, so its people must ask again to meet them.
        was_full = self.status == "waiting" and not self.has_free_seat
        staying = [other for other in self.participants if not other.left]
        if all(other.bot for other in staying) or (self.status == "playing" and len(staying) < 2) or was_full:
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
        if self.status == "waiting" and not self.has_free_seat and now - self.changed_at > limits.QUEUE_AWAY_TIMEOUT:
            self.leave(self._unconfirmed()[0], "went away")
        for person in list(self.participants):
            # A stranger who went before the game began is not coming back.
            queued = self.against == "anyone" and person.away_since < self._started_at
            if person.away_for(now) > (limits.QUEUE_AWAY_TIMEOUT if queued else limits.AWAY_TIMEOUT):
                self.leave(person, "went away")
            elif idle and self._owed(person):
                self.leave(person, f"made no move for {duration(limits.IDLE_TIMEOUT)}")

    def _unconfirmed(self) -> list[Participant]:
        return [person for person in self.participants if person.must_confirm and not person.confirmed]

    def _begin_if_ready(self) -> bool:
        if self.status != "waiting" or self.has_free_seat or self._unconfirmed():
            return False
        if all(person.earlier_seat is not None for person in self.participants):
            self.participants.sort(key=lambda person: ((person.earlier_seat or 0) - 1) % self.seats)
        elif self.against != "bot":
            secrets.SystemRandom().shuffle(self.participants)
        self.status = "playing"
        self._started_at = self.changed_at = time.monotonic()
        self._task = asyncio.create_task(self._run())
        return True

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
        if self._earlier:
            self._earlier._broadcast()
            if self.status != "waiting":
                self._earlier = None

    def _asking_for_rematch(self) -> list[int]:
        waiting = self.rematch.participants if self.rematch and self.rematch.status == "waiting" else []
        return [person.earlier_seat for person in waiting if person.earlier_seat is not None]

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
            "rematch": self._asking_for_rematch(),
            "result": self.record and [_seat_result(self.record, at) for at in range(self.seats)],
        }


def _seat_result(record: Record, seat: int) -> dict[str, Any]:
    _, _, score, rank, forfeit, _ = record.players[seat]
    return {"score": score, "rank": rank, "forfeit": forfeit and {"reason": forfeit.reason, "hint": forfeit.hint}}
