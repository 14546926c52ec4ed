"""Gathers results one at a time, in a few dozen bytes each, so that they can be rated at any moment."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from threading import Lock

from arena.errors import SettingError
from arena.rating.result import Result

MAX_BOTS = 2_000
"""The most bots that are rated together. The fit holds a covariance between every two."""
NO_MOVES_HASH = 0
"""Stands for the moves of a game that is never a repeat: it has a forfeit, or no known moves."""

# Sums are kept in whole millionths, since a sum of floats depends on the order of its terms.
_MILLION = 1_000_000
_64_BITS = 2**64 - 1


@dataclass(slots=True)
class Columns:
    """The games of one number of seats. The first four arrays have an item a seat, the rest one a game."""

    bots: "array[int]" = field(default_factory=partial(array, "H"))
    ranks: "array[int]" = field(default_factory=partial(array, "B"))
    scores: "array[float]" = field(default_factory=lambda: array("d"))
    forfeited: bytearray = field(default_factory=bytearray)
    rounds: "array[int]" = field(default_factory=partial(array, "I"))
    starts: "array[int]" = field(default_factory=partial(array, "Q"))
    moves_hashes: "array[int]" = field(default_factory=partial(array, "Q"))


@dataclass(slots=True)
class Totals:
    """One bot's running sums. `number` stands for the bot in `Columns`."""

    number: int
    margin_sum: int = 0
    scored_games: int = 0
    ms_sum: int = 0
    timed_games: int = 0
    slowest_ms: float = 0.0
    forfeit_reasons: dict[str, int] = field(default_factory=dict)

    @property
    def margin(self) -> float | None:
        """The mean of the bot's score minus the best other score."""
        return self.margin_sum / (self.scored_games * _MILLION) if self.scored_games else None

    @property
    def mean_ms(self) -> float | None:
        return self.ms_sum / (self.timed_games * _MILLION) if self.timed_games else None


class _TotalsByBot(dict[str, Totals]):
    """Each bot's totals. A bot is added and numbered when it is first looked up."""

    def __missing__(self, bot: str) -> Totals:
        if len(self) >= MAX_BOTS:
            raise SettingError(f"there are more than {MAX_BOTS:,} bots, which is the most that Arena rates together")
        self[bot] = Totals(len(self))
        return self[bot]


class Tally:
    """The results so far. Their order changes nothing, and one thread may add while another rates."""

    def __init__(self, results: Iterable[Result] = ()) -> None:
        self.lock = Lock()
        self.totals: dict[str, Totals] = _TotalsByBot()
        self.columns: dict[tuple[int, bool], Columns] = defaultdict(Columns)
        """The games, by number of seats and by whether their order is the seats."""
        for result in results:
            self.add(result)

    def __len__(self) -> int:
        with self.lock:
            return sum(len(columns.rounds) for columns in self.columns.values())

    def add(self, result: Result) -> None:
        _, round_, bots, ranks, scores, forfeits, start, moves_hash, slowest_ms, mean_ms, seated = result
        with self.lock:
            seats = list(map(self.totals.__getitem__, bots))
            columns = self.columns[len(seats), seated]
            if forfeits and any(forfeits):
                moves_hash = None
                columns.forfeited.extend(map(bool, forfeits))
                _add_forfeits(seats, forfeits)
            else:
                columns.forfeited += bytes(len(seats))
                if scores:
                    _add_margins(seats, scores)
            if slowest_ms and mean_ms:
                _add_times(seats, slowest_ms, mean_ms)
            for totals in seats:
                columns.bots.append(totals.number)
            columns.ranks.extend(ranks)
            columns.scores.extend(scores or (math.nan,) * len(seats))
            columns.rounds.append(round_)
            columns.starts.append(start & _64_BITS)
            columns.moves_hashes.append(NO_MOVES_HASH if moves_hash is None else moves_hash & _64_BITS or _64_BITS)


def _add_forfeits(seats: list[Totals], reasons: tuple[str | None, ...]) -> None:
    for totals, reason in zip(seats, reasons, strict=True):
        if reason:
            totals.forfeit_reasons[reason] = totals.forfeit_reasons.get(reason, 0) + 1


def _add_margins(seats: list[Totals], scores: tuple[float, ...]) -> None:
    second, best = sorted(scores)[-2:]
    for seat, totals in enumerate(seats):
        score = scores[seat]
        totals.margin_sum += round((score - (second if score == best else best)) * _MILLION)
        totals.scored_games += 1


def _add_times(seats: list[Totals], slowest_ms: tuple[float, ...], mean_ms: tuple[float, ...]) -> None:
    for seat, totals in enumerate(seats):
        # A seat that never moved has no time, and would pull the mean down.
        if slowest := slowest_ms[seat]:
            totals.ms_sum += int(mean_ms[seat] * _MILLION + 0.5)
            totals.timed_games += 1
            if slowest > totals.slowest_ms:
                totals.slowest_ms = slowest
