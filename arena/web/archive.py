"""Reads the stored games for viewers: lists, replays, and a bot's chatter. It also writes the starters."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import TypeVar

from fastapi import HTTPException

from arena.authoring.starters.bots import starter_bot
from arena.errors import SettingError
from arena.games import Game
from arena.referee.record import Record
from arena.reports.overview import listing
from arena.reports.replays import replay_data
from arena.store.reader import Results, open_results
from arena.text import printable, quoted
from arena.web import limits
from arena.web.documents import Chatter
from arena.web.prepared import Prepared

POSITIONS = 2_000
"""The solver's budget for one replay."""
_REPLAYS_KEPT = 512

T = TypeVar("T")


class Archive:
    """Lists have one thread and replays another, so viewers can take only so much from the games in play."""

    def __init__(self, folder: Path, game: Game) -> None:
        self._folder = folder
        self._game = game
        self._lists, self._replays = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._queued = 0
        self._solver = cache(lambda game: game.solver())
        self._stored_replay = lru_cache(_REPLAYS_KEPT)(self._read_replay)
        self._starter = cache(lambda ending: starter_bot(game, ending))

    async def starter(self, ending: str) -> str:
        """Writing one plays a few games, to show their lines."""
        return await self._in_turn(self._replays, lambda: self._starter(ending.lower()))

    async def games(self, bots: Sequence[str], forfeits: bool, offset: int, limit: int) -> Prepared:
        def read() -> Prepared:
            with open_results(self._folder) as results:
                found = list(islice(results.newest(bots, forfeits), offset, offset + limit + 1))
            return Prepared.of({"games": [listing(result) for result in found[:limit]], "more": len(found) > limit})

        return await self._in_turn(self._lists, read)

    async def stored_replay(self, id: str) -> Prepared:
        return await self._in_turn(self._replays, lambda: self._stored_replay(id))

    async def replay(self, game: Game, record: Record) -> Prepared:
        return await self._in_turn(self._replays, lambda: self._draw(game, record, stored=False))

    async def chatter(self, id: str, bot: str) -> Chatter:
        def read() -> Chatter:
            with open_results(self._folder) as results:
                record = _find(results, id)
                seat = next((seat for seat in record.players if seat.bot == bot), None)
                # An older game under this name may have been played by somebody else's bot.
                if seat is None or not results.played_by_current_version(record.id, bot):
                    raise HTTPException(404, f"The present version of {quoted(bot)} did not play that game.")
            fault = printable(seat.forfeit.detail, lines=True) if seat.forfeit else None
            return Chatter(chatter=printable(seat.debug_output, lines=True), fault=fault)

        return await self._in_turn(self._lists, read)

    def _read_replay(self, id: str) -> Prepared:
        with open_results(self._folder) as results:
            return self._draw(self._game, _find(results, id), stored=True)

    def _draw(self, game: Game, record: Record, stored: bool) -> Prepared:
        solver = self._solver(game)
        review = solver and solver.review(record.options, [move.move for move in record.moves], POSITIONS)
        return Prepared.of(replay_data(game, record, review, stored) | {"game": game.name})

    async def _in_turn(self, thread: ThreadPoolExecutor, read: Callable[[], T]) -> T:
        if self._queued >= limits.QUEUED_READS:
            raise HTTPException(503, "Too many lists and replays are asked for at once.", {"Retry-After": "5"})
        self._queued += 1
        try:
            return await asyncio.wrap_future(thread.submit(read))
        finally:
            self._queued -= 1


def _find(results: Results, id: str) -> Record:
    try:
        return results.record(id)
    except SettingError:
        # Its own message names a folder of this machine.
        raise HTTPException(404, f"There is no game {quoted(id)}.") from None
