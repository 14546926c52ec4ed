"""All the live games: opens them, matches those who wait, and removes the abandoned."""

import asyncio
import secrets
import socket
import time
from typing import NoReturn

from arena.config.model import Config
from arena.entries.entry import Entry
from arena.games.builtin.bots import builtin_bots
from arena.league import limits
from arena.league.child_process import ChildProcess
from arena.league.coordinator_client import CoordinatorClient
from arena.league.errors import Busy, Conflict, Forbidden, InvalidInput, NotFound, RateLimited
from arena.league.rate_limiter import RateLimiter
from arena.runners.run import BotSource
from arena.text import quoted
from arena.web.live.game import LiveGame
from arena.web.live.offers import offered_games, seat_counts
from arena.web.live.participant import Participant, person_name
from arena.web.live.referee import run_game
from arena.web.live.schemas import NewGameRequest, SeatTicket
from arena.web.schemas import OfferedGame

_CLEAN_UP_SECONDS = 0.5


class Lobby:
    def __init__(self, league: Config, coordinator: CoordinatorClient, spawner: socket.socket) -> None:
        self.offers = offered_games(league)
        self.games: dict[str, LiveGame] = {}
        self._league = league
        self._coordinator = coordinator
        self._spawner = spawner
        self._seat_counts = {name: seat_counts(config) for name, config in self.offers.items()}
        self._builtins = {name: builtin_bots(config.game) for name, config in self.offers.items()}
        self._limiter = RateLimiter(limits.MAX_NEW_GAMES_PER_ADDRESS, "new games from one address")

    def describe(self) -> list[OfferedGame]:
        return [
            OfferedGame(
                name=name,
                summary=config.game.summary,
                seats=self._seat_counts[name],
                bots=list(self._bots(name)),
                copies=self._copies() if name == self._league.game.name else {},
                waiting=[
                    live.seats
                    for live in self._waiting_for_anyone(name)
                    if any(person.outbox or not person.has_connected for person in live.participants)
                ],
            )
            for name, config in self.offers.items()
        ]

    def open(self, request: NewGameRequest, address: str) -> SeatTicket:
        """Seat a person in a new game or, against anyone, in the one that has waited longest."""
        _require_one_of("The game", request.game, list(self.offers))
        seats = self._seat_counts[request.game][0] if request.seats is None else request.seats
        _require_one_of("The number of seats", seats, sorted(self._seat_counts[request.game]))
        person = Participant(person_name(request.name), must_confirm=request.confirm and request.against == "anyone")
        participants = self._with_bots(request, seats, person) if request.against == "bot" else [person]
        self._limiter.count(address)
        live = self._match(request.game, seats) if request.against == "anyone" else None
        live = live or self._new_game(request.game, seats, request.against, address)
        for participant in participants:
            live.add(participant)
        return SeatTicket(table=live.id, ticket=person.ticket)

    def join(self, id: str, name: str) -> SeatTicket:
        live = self.find(id)
        if not live.has_free_seat:
            raise Conflict("That game is over." if live.status == "over" else "That game is full.")
        person = Participant(person_name(name))
        live.add(person)
        return SeatTicket(table=live.id, ticket=person.ticket)

    def rematch(self, id: str, ticket: str, address: str) -> SeatTicket:
        """Seat a person of a finished game in its rematch, which the first to ask opens. To ask twice is harmless."""
        earlier = self.find(id)
        if not (person := earlier.find(ticket)):
            raise Forbidden("That is not the ticket of a seat in this game.")
        if earlier.status != "over" or earlier.against == "bot":
            raise Conflict("A rematch is for people whose game against each other is over.")
        live, seat = earlier.rematch, earlier.participants.index(person)
        if live is None or live.status == "over":
            self._limiter.count(address)
            earlier.offer_rematch(live := self._new_game(earlier.game.name, earlier.seats, "friend", address))
        again = next((other for other in live.participants if other.earlier_seat == seat), None)
        if again is None:
            if not live.has_free_seat:
                raise Conflict("The rematch is full.")
            live.add(again := Participant(person.name, earlier_seat=seat))
        return SeatTicket(table=live.id, ticket=again.ticket)

    def find(self, id: str) -> LiveGame:
        if id not in self.games:
            raise NotFound("There is no such game. It may have ended long ago, or the league was restarted.")
        return self.games[id]

    async def clean_up(self) -> NoReturn:
        """Keep applying the time-outs, and forgetting the oldest finished games."""
        while True:
            await asyncio.sleep(_CLEAN_UP_SECONDS)
            for live in self._unfinished():
                live.apply_timeouts(time.monotonic())
            finished = [live for live in self.games.values() if live.status == "over"]
            finished.sort(key=lambda live: live.changed_at, reverse=True)
            for live in finished[limits.MAX_FINISHED_GAMES :]:
                del self.games[live.id]
                for participant in live.participants:
                    participant.connect(None)

    def _unfinished(self) -> list[LiveGame]:
        return [live for live in self.games.values() if live.status != "over"]

    def _waiting_for_anyone(self, game: str) -> list[LiveGame]:
        waiting = (live for live in self.games.values() if live.has_free_seat and live.against == "anyone")
        return [live for live in waiting if live.game.name == game]

    def _match(self, game: str, seats: int) -> LiveGame | None:
        """The game that has waited longest for anyone, without those who have left its page."""
        for live in self._waiting_for_anyone(game):
            if live.seats == seats:
                live.remove_absent()
                if live.has_free_seat:
                    return live
        return None

    def _copies(self) -> dict[str, str]:
        """For each bot of the league that is only a builtin bot, which one."""
        builtins = {path: f"builtin:{name}" for name, path in self._builtins[self._league.game.name].items()}
        plain = [entry for entry in self._league.entries if not (entry.args or entry.params)]
        return {entry.name: builtins[entry.path] for entry in plain if entry.path and entry.path in builtins}

    def _bots(self, game: str) -> dict[str, BotSource]:
        field = sorted(self._coordinator.snapshots.items()) if game == self._league.game.name else []
        return dict(field) | {f"builtin:{name}": Entry(name, path) for name, path in self._builtins[game].items()}

    def _with_bots(self, request: NewGameRequest, seats: int, person: Participant) -> list[Participant]:
        bot = self._bots(request.game).get(request.bot)
        if bot is None:
            raise NotFound(f"No bot named {quoted(request.bot)} plays {request.game} here.")
        own = secrets.randbelow(seats) if request.seat is None else request.seat
        _require_one_of("The seat", own, list(range(seats)))
        name = request.bot.removeprefix("builtin:")
        return [person if seat == own else Participant(name, bot) for seat in range(seats)]

    def _new_game(self, game: str, seats: int, against: str, address: str) -> LiveGame:
        unfinished, limit = self._unfinished(), limits.MAX_LIVE_GAMES_PER_ADDRESS
        if sum(live.address == address for live in unfinished) >= limit:
            message = f"The limit is {limit} live games from one address. Finish or leave one."
            raise RateLimited(message, retry_seconds=60)
        if len(unfinished) >= limits.MAX_LIVE_GAMES:
            raise Busy(f"The league is busy: the limit is {limits.MAX_LIVE_GAMES} live games.", retry_seconds=60)
        live = LiveGame(self.offers[game].game, seats, against, address, self._start_referee)
        self.games[live.id] = live
        return live

    def _start_referee(self, live: LiveGame) -> ChildProcess:
        bots = {seat: participant.bot for seat, participant in enumerate(live.participants) if participant.bot}
        return ChildProcess(self._spawner, run_game, self._coordinator.context, live.game.name, live.names, bots)


def _require_one_of(what: str, value: object, allowed: list[str] | list[int]) -> None:
    if value not in allowed:
        raise InvalidInput(f"{what} must be one of: {', '.join(map(str, allowed))}.")
