"""What the page keeps from one pass over a tournament's results, in memory that does not grow with the games."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Container, Iterable
from itertools import pairwise

from arena.rating.result import Result
from arena.rating.tally import Tally
from arena.reports.splits import RoundOptions

_MAX_LISTED_IN_FULL = 5_000
_MAX_SEATS_LISTED = 80_000
_MAX_FORFEIT_EXAMPLES = 2
_MAX_ROUNDS_BY_OPTION = 2_000
# Four bands to each power of ten, from 0.01 ms to a day. Times beyond either end count in the band at that end.
_BAND_EDGES = [10 ** (step / 4) for step in range(-8, 33)]
_INNER_EDGES = _BAND_EDGES[1:-1]


class ResultSummary:
    """A summary of the games that count, each added once. A league keeps its summary, and adds the new games.

    `listed` has the first games, and after those each game that is a bot's first win in that group, so that
    every cell of the heat map has games and no kind of upset is missed. With `only`, it has just that bot's games.
    The games whose ids are `published` are listed in any case.
    """

    def __init__(self, results: Iterable[Result] = (), only: str | None = None, published: Container[str] = ()) -> None:
        self.tally = Tally()
        self.listed: list[Result] = []
        self.forfeit_examples: dict[str, dict[str, list[Result]]] = defaultdict(dict)
        """A few of each bot's forfeits, by reason."""
        self.round_options = RoundOptions(_MAX_ROUNDS_BY_OPTION)
        self.only = only
        self.thinking_ms = 0.0
        """The sum of every seat's slowest move: no more than the bots' whole time."""
        self._published = published
        self._outcomes: set[tuple[str, ...]] = set()
        self._games_by_band: dict[str, list[int]] = defaultdict(lambda: [0] * (len(_BAND_EDGES) - 1))
        for result in results:
            self.add(result)

    def add(self, result: Result) -> None:
        self.tally.add(result)
        self.round_options.add(result)
        for bot, ms in zip(result.bots, result.slowest_ms or (), strict=False):
            if ms:
                self.thinking_ms += ms
                self._games_by_band[bot][bisect(_INNER_EDGES, ms)] += 1
        is_example = result.forfeits is not None and self._keep_forfeit_examples(result, result.forfeits)
        is_wanted = is_example or result.id in self._published
        if (self.only is None or self.only in result.bots) and (self._is_worth_listing(result) or is_wanted):
            self.listed.append(result)

    def time_bands(self, bot: str) -> list[tuple[float, float, int]]:
        """From, to, and how many of the bot's games had their slowest move between those milliseconds."""
        bands = zip(pairwise(_BAND_EDGES), self._games_by_band[bot], strict=True)
        return [(round(low, 4), round(high, 4), games) for (low, high), games in bands if games]

    def _keep_forfeit_examples(self, result: Result, reasons: tuple[str | None, ...]) -> bool:
        kept = False
        for bot, reason in zip(result.bots, reasons, strict=True):
            if reason and len(examples := self.forfeit_examples[bot].setdefault(reason, [])) < _MAX_FORFEIT_EXAMPLES:
                examples.append(result)
                kept = True
        return kept

    def _is_worth_listing(self, result: Result) -> bool:
        bots, listed = result.bots, len(self.listed)
        if listed * len(bots) >= _MAX_SEATS_LISTED:
            return False
        outcome = (bots[result.ranks.index(1)], *sorted(bots))
        if outcome in self._outcomes:
            return listed < _MAX_LISTED_IN_FULL
        self._outcomes.add(outcome)
        return True
