"""Streams the jobs that a format wants and the store lacks."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from arena.formats import FORMATS
from arena.formats.interface import Field, Groups, Pairing
from arena.hosting.pool import MAX_KEPT
from arena.rating.result import Result
from arena.runners.job import Job
from arena.runners.runner import POLL_SECONDS
from arena.store.metadata import BotVersion, TournamentMetadata
from arena.store.writer import Store
from arena.tournament.arrivals import current_waves, newcomers
from arena.tournament.seeds import Seeds

_ROUNDS_IN_A_ROW = 16


def field_of(metadata: TournamentMetadata, bots: Sequence[BotVersion], seeds: Seeds) -> Field:
    names = tuple(bot.name for bot in bots)
    challengers = tuple(name for name in metadata.challengers if name in names)
    # Where a worker cannot keep every reused bot's process, it saves starts only by staying with a pairing.
    too_many_to_keep = sum(bot.reuse for bot in bots) > MAX_KEPT
    return Field(
        bots=names if challengers or not metadata.challengers else (),
        seats=metadata.seats,
        rounds=metadata.rounds,
        chance=seeds.chance,
        budget=metadata.budget or 0,
        challengers=challengers,
        sampled=metadata.sampled,
        rounds_in_a_row=_ROUNDS_IN_A_ROW if too_many_to_keep else 1,
        top=metadata.top or 0,
        newcomers=newcomers(metadata),
        seeding=tuple(dict.fromkeys(one.bot for one in metadata.qualifiers)),
    )


def seatings(field: Field, pairing: Pairing) -> list[list[str]]:
    """Each rotation of the group. An odd round draws its order, and the next round reverses it."""
    order = sorted(pairing.bots)
    if len(order) > 2:
        order = field.shuffled(order, "seats", str((pairing.round + 1) // 2), *order)
        if pairing.round % 2 == 0:
            order.reverse()
    return [order[first:] + order[:first] for first in range(len(order))]


class Schedule:
    """The games of a tournament that are still to play.

    `pending_ids` has the games that are handed out and not yet stored. The schedule adds them, and its owner removes.
    While it is `held`, it gives only the rest of a pairing's seatings. `draws` has the seconds that each draw took.
    A `timed` one may be cut short, so it spreads its games over the field even where that starts more processes.
    """

    def __init__(
        self,
        metadata: TournamentMetadata,
        bots: Sequence[BotVersion],
        seeds: Seeds,
        store: Store,
        pending_ids: set[str],
        timed: bool = False,
    ) -> None:
        self.finished = self.held = False
        self.draws: list[float] = []
        self._bots = {bot.name: bot for bot in bots}
        self._field = field_of(metadata, bots, seeds)
        if timed:
            self._field = replace(self._field, rounds_in_a_row=1)
        self._seeds = seeds
        self._store = store
        self._pending_ids = pending_ids
        self._pause_at = 0.0
        self._history = _StoredHistory(metadata, store)
        self._stream = self._missing(self._timing_draws(FORMATS[metadata.format].waves(self._field, self._history)))

    def jobs(self) -> Iterator[Job]:
        """The jobs that can be played now. They stop at the end of a wave, or after POLL_SECONDS of stored games."""
        self._pause_at = time.monotonic() + POLL_SECONDS
        return iter(lambda: next(self._stream, None), None)

    def _timing_draws(self, waves: Iterator[Iterable[Pairing]]) -> Iterator[Iterable[Pairing]]:
        start, drawn = time.monotonic(), len(self._history.waves)
        for wave in waves:
            if len(self._history.waves) > drawn:
                self.draws.append(time.monotonic() - start)
            yield wave
            start, drawn = time.monotonic(), len(self._history.waves)

    def _missing(self, waves: Iterator[Iterable[Pairing]]) -> Iterator[Job | None]:
        for wave in waves:
            for pairing in wave:
                while self.held:
                    yield None
                for names in seatings(self._field, pairing):
                    job = self._job(pairing.round, [self._bots[name] for name in names])
                    if job or time.monotonic() > self._pause_at:
                        yield job
            while self._pending_ids:
                yield None
        self.finished = True

    def _job(self, round: int, seating: Sequence[BotVersion]) -> Job | None:
        redo = 0
        while set_aside := self._store.is_set_aside(id := self._seeds.game_id(round, seating, redo)):
            redo += 1
        if set_aside is not None or id in self._pending_ids:
            return None
        self._pending_ids.add(id)
        _, versions, reuse = zip(*seating, strict=True)
        return Job(self._seeds.setup(round, seating, redo), versions, reuse)


class _StoredHistory:
    def __init__(self, metadata: TournamentMetadata, store: Store) -> None:
        self._metadata = metadata
        self._store = store
        self._seen = 0
        self.waves = current_waves(metadata, store.results(metadata).drawn_waves())

    def add(self, groups: Groups) -> None:
        self._store.add_wave(groups)
        self.waves.append(groups)

    def new_results(self) -> Iterable[Result]:
        results = self._store.results(self._metadata)
        seen, self._seen = self._seen, results.last
        return results.results(after=seen, void=True)
