"""All the live games: opens them, matches those who wait, and clears away the abandoned."""

import asyncio
import secrets
import socket
import time

from fastapi import HTTPException

from arena.config.model import Config
from arena.games.builtin.bots import builtin_bots
from arena.text import quoted
from arena.web import limits
from arena.web.desk import Desk
from arena.web.documents import OfferedGame, Seated, Wish
from arena.web.errands import Errand
from arena.web.play.offers import offered_games, seat_counts
from arena.web.play.refereeing import Bot, referee
from arena.web.play.seat import Seat
from arena.web.play.table import Table
from arena.web.throttle import Throttle
from arena.web.upload import clean_name

_SWEEP_EVERY = 0.5


class Lobby:
    def __init__(self, league: Config, desk: Desk, forker: socket.socket) -> None:
        self.offers = offered_games(league)
        self.tables: dict[str, Table] = {}
        self._league = league
        self._desk = desk
        self._forker = forker
        self._seat_counts = {name: seat_counts(config) for name, config in self.offers.items()}
        self._builtins = {name: builtin_bots(config.game) for name, config in self.offers.items()}
        self._throttle = Throttle(limits.NEW_GAMES_A_MINUTE, "new games from one address")

    def describe(self) -> list[OfferedGame]:
        return [
            OfferedGame(
                name=name,
                summary=config.game.summary,
                seats=self._seat_counts[name],
                bots=list(self._bots(name)),
                waiting=[table.size for table in self._queue(name)],
            )
            for name, config in self.offers.items()
        ]

    def open(self, wish: Wish, address: str) -> Seated:
        """Seat a person at a new table or, against anyone, at the one that has waited longest."""
        _need_one_of("The game", wish.game, list(self.offers))
        size = self._seat_counts[wish.game][0] if wish.seats is None else wish.seats
        _need_one_of("The number of seats", size, sorted(self._seat_counts[wish.game]))
        person = Seat(clean_name(wish.name))
        seats = self._with_bots(wish, size, person) if wish.against == "bot" else [person]
        self._throttle.count(address)
        fitting = [table for table in self._queue(wish.game) if table.size == size and wish.against == "anyone"]
        table = fitting[0] if fitting else self._new_table(wish, size, address)
        for seat in seats:
            table.seat(seat)
        return Seated(table=table.id, ticket=person.ticket)

    def join(self, id: str, name: str) -> Seated:
        table = self.find(id)
        if table.status != "waiting":
            raise HTTPException(409, "That game is over." if table.status == "over" else "That game is full.")
        person = Seat(clean_name(name))
        table.seat(person)
        return Seated(table=table.id, ticket=person.ticket)

    def find(self, id: str) -> Table:
        if id not in self.tables:
            raise HTTPException(404, "There is no such game. It may have ended long ago, or the league was restarted.")
        return self.tables[id]

    async def keep_tidy(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_EVERY)
            for table in self._live():
                table.sweep(time.monotonic())
            finished = [table for table in self.tables.values() if table.status == "over"]
            finished.sort(key=lambda table: table.changed)
            for table in finished[: max(0, len(finished) - limits.FINISHED_GAMES_KEPT)]:
                del self.tables[table.id]
                for seat in table.seats:
                    seat.connect(None)

    def _live(self) -> list[Table]:
        return [table for table in self.tables.values() if table.status != "over"]

    def _queue(self, game: str) -> list[Table]:
        waiting = (table for table in self.tables.values() if (table.status, table.against) == ("waiting", "anyone"))
        return [table for table in waiting if table.game.name == game]

    def _bots(self, game: str) -> dict[str, Bot]:
        bots: dict[str, Bot] = dict(sorted(self._desk.snapshots.items())) if game == self._league.game.name else {}
        return bots | {f"builtin:{name}": path for name, path in self._builtins[game].items()}

    def _with_bots(self, wish: Wish, size: int, person: Seat) -> list[Seat]:
        bot = self._bots(wish.game).get(wish.bot)
        if bot is None:
            raise HTTPException(404, f"No bot named {quoted(wish.bot)} plays {wish.game} here.")
        own = secrets.randbelow(size) if wish.seat is None else wish.seat
        _need_one_of("The seat", own, list(range(size)))
        return [person if seat == own else Seat(wish.bot.removeprefix("builtin:"), bot=bot) for seat in range(size)]

    def _new_table(self, wish: Wish, size: int, address: str) -> Table:
        live, later = self._live(), {"Retry-After": "60"}
        if sum(table.address == address for table in live) >= limits.LIVE_GAMES_OF_AN_ADDRESS:
            most = limits.LIVE_GAMES_OF_AN_ADDRESS
            raise HTTPException(429, f"The limit is {most} live games from one address. Finish or leave one.", later)
        if len(live) >= limits.LIVE_GAMES:
            raise HTTPException(503, f"Every table is taken: the limit is {limits.LIVE_GAMES} live games.", later)
        table = Table(self.offers[wish.game].game, size, wish.against, address, self._begin)
        self.tables[table.id] = table
        return table

    def _begin(self, table: Table) -> Errand:
        names = [seat.name for seat in table.seats]
        bots = {number: seat.bot for number, seat in enumerate(table.seats) if seat.bot}
        return Errand(self._forker, referee, self._desk.context, table.game.name, names, bots)


def _need_one_of(what: str, value: object, allowed: list[str] | list[int]) -> None:
    if value not in allowed:
        raise HTTPException(422, f"{what} must be one of: {', '.join(map(str, allowed))}.")
