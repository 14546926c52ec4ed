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
from arena.league.errors import Busy, Conflict, InvalidInput, NotFound, RateLimited
from arena.league.rate_limiter import RateLimiter
from arena.league.upload import clean_name
from arena.runners.run import BotSource
from arena.text import quoted
from arena.web.live.game import LiveGame
from arena.web.live.offers import offered_games, seat_counts
from arena.web.live.participant import Participant
from arena.web.live.referee import run_game
from arena.web.schemas import NewGameRequest, OfferedGame, SeatTicket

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
                waiting=[live.seats for live in self._waiting_for_anyone(name)],
            )
            for name, config in self.offers.items()
        ]

    def open(self, request: NewGameRequest, address: str) -> SeatTicket:
        """Seat a person in a new game or, against anyone, in the one that has waited longest."""
        _require_one_of("The game", request.game, list(self.offers))
        seats = self._seat_counts[request.game][0] if request.seats is None else request.seats
        _require_one_of("The number of seats", seats, sorted(self._seat_counts[request.game]))
        person = Participant(clean_name(request.name))
        participants = self._with_bots(request, seats, person) if request.against == "bot" else [person]
        self._limiter.count(address)
        waiting = self._waiting_for_anyone(request.game) if request.against == "anyone" else []
        live = next((live for live in waiting if live.seats == seats), None) or self._new_game(request, seats, address)
        for participant in participants:
            live.add(participant)
        return SeatTicket(table=live.id, ticket=person.ticket)

    def join(self, id: str, name: str) -> SeatTicket:
        live = self.find(id)
        if live.status != "waiting":
            raise Conflict("That game is over." if live.status == "over" else "That game is full.")
        person = Participant(clean_name(name))
        live.add(person)
        return SeatTicket(table=live.id, ticket=person.ticket)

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
        waiting = (live for live in self.games.values() if (live.status, live.against) == ("waiting", "anyone"))
        return [live for live in waiting if live.game.name == game]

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

    def _new_game(self, request: NewGameRequest, seats: int, address: str) -> LiveGame:
        unfinished, limit = self._unfinished(), limits.MAX_LIVE_GAMES_PER_ADDRESS
        if sum(live.address == address for live in unfinished) >= limit:
            message = f"The limit is {limit} live games from one address. Finish or leave one."
            raise RateLimited(message, retry_seconds=60)
        if len(unfinished) >= limits.MAX_LIVE_GAMES:
            raise Busy(f"The league is busy: the limit is {limits.MAX_LIVE_GAMES} live games.", retry_seconds=60)
        live = LiveGame(self.offers[request.game].game, seats, request.against, address, self._start_referee)
        self.games[live.id] = live
        return live

    def _start_referee(self, live: LiveGame) -> ChildProcess:
        bots = {seat: participant.bot for seat, participant in enumerate(live.participants) if participant.bot}
        return ChildProcess(self._spawner, run_game, self._coordinator.context, live.game.name, live.names, bots)


def _require_one_of(what: str, value: object, allowed: list[str] | list[int]) -> None:
    if value not in allowed:
        raise InvalidInput(f"{what} must be one of: {', '.join(map(str, allowed))}.")
