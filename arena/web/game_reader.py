"""Reads the stored games for viewers: lists, replays, and a bot's debug output. It also writes the starters and kit."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from itertools import islice
from typing import TypeVar

from arena.authoring.starters.bots import starter_bot
from arena.config.model import Config
from arena.errors import ArenaError, SettingError
from arena.games import Game
from arena.league import limits
from arena.league.errors import Busy, NotFound
from arena.referee.record import Record
from arena.reports.exporting.kit import zipped_kit
from arena.reports.game_rows import game_row
from arena.reports.replays import replay_data
from arena.store.reader import Results, open_results
from arena.text import printable, quoted
from arena.web.cached_response import CachedResponse
from arena.web.schemas import DebugOutput

_MAX_SOLVER_POSITIONS = 2_000
"""For one replay."""
_MAX_CACHED_REPLAYS = 512

T = TypeVar("T")

log = logging.getLogger(__name__)


class GameReader:
    """Reads lists on one thread and replays on another, so that viewers take little CPU from the games in play."""

    def __init__(self, config: Config) -> None:
        self._folder = config.output
        self._game = config.game
        self._list_thread, self._replay_thread = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._queued = 0
        self._solver = cache(lambda game: game.solver())
        self._stored_replay = lru_cache(_MAX_CACHED_REPLAYS)(self._read_replay)
        self._starter = cache(lambda extension: starter_bot(config, extension))
        self._kit = cache(lambda: _zip_kit(config))

    async def kit(self) -> bytes:
        """The kit as a zip, which is made once."""
        if (kit := await self._run_on(self._replay_thread, self._kit)) is None:
            raise NotFound("The kit could not be made. The organiser can see why with `arena export --kit`.")
        return kit

    async def starter(self, extension: str) -> str:
        """The source of a starter bot. Writing it plays a few games, to show their lines."""
        return await self._run_on(self._replay_thread, lambda: self._starter(extension.lower()))

    async def games(self, bots: Sequence[str], forfeits: bool, offset: int, limit: int) -> CachedResponse:
        def read() -> CachedResponse:
            with open_results(self._folder) as results:
                found = list(islice(results.newest(bots, forfeits), offset, offset + limit + 1))
            return CachedResponse.of_json(
                {"games": [game_row(result) for result in found[:limit]], "more": len(found) > limit}
            )

        return await self._run_on(self._list_thread, read)

    async def identical(self) -> dict[str, str]:
        """For each bot whose files another has too, a sentence that says so. Only the organiser may see it."""

        def read() -> dict[str, str]:
            with open_results(self._folder) as results:
                sentences = ((group.bots, f"{group.sentence}.") for group in results.metadata.identical)
                return {bot: sentence for bots, sentence in sentences for bot in bots}

        return await self._run_on(self._list_thread, read)

    async def stored_replay(self, id: str) -> CachedResponse:
        return await self._run_on(self._replay_thread, lambda: self._stored_replay(id))

    async def replay(self, game: Game, record: Record) -> CachedResponse:
        return await self._run_on(self._replay_thread, lambda: self._make_replay(game, record, stored=False))

    async def debug_output(self, id: str, bot: str) -> DebugOutput:
        def read() -> DebugOutput:
            with open_results(self._folder) as results:
                record = _find(results, id)
                seat = next((seat for seat in record.players if seat.bot == bot), None)
                # An older game under this name may have been played by somebody else's bot.
                if seat is None or not results.played_by_current_version(record.id, bot):
                    only = "Only the debug output of that version is shown."
                    raise NotFound(f"The present version of {quoted(bot)} did not play that game. {only}")
            fault = printable(seat.forfeit.detail, lines=True) if seat.forfeit else None
            return DebugOutput(chatter=printable(seat.debug_output, lines=True), fault=fault)

        return await self._run_on(self._list_thread, read)

    def _read_replay(self, id: str) -> CachedResponse:
        with open_results(self._folder) as results:
            return self._make_replay(self._game, _find(results, id), stored=True)

    def _make_replay(self, game: Game, record: Record, stored: bool) -> CachedResponse:
        solver = self._solver(game)
        review = solver and solver.review(record.options, [move.move for move in record.moves], _MAX_SOLVER_POSITIONS)
        return CachedResponse.of_json(replay_data(game, record, review, stored) | {"game": game.name})

    async def _run_on(self, thread: ThreadPoolExecutor, read: Callable[[], T]) -> T:
        if self._queued >= limits.MAX_QUEUED_READS:
            raise Busy("Too many lists and replays are asked for at once.", retry_seconds=5)
        self._queued += 1
        try:
            return await asyncio.wrap_future(thread.submit(read))
        finally:
            self._queued -= 1


def _zip_kit(config: Config) -> bytes | None:
    try:
        return zipped_kit(config)
    except ArenaError as error:
        # It may name the secret maps, or a folder of this machine.
        log.error("the kit could not be made: %s", error)
        return None


def _find(results: Results, id: str) -> Record:
    try:
        return results.record(id)
    except SettingError:
        # Its own message names a folder of this machine.
        raise NotFound(f"There is no game {quoted(id)}.") from None
