"""Chooses the games whose replays go in `index.html`, within budgets that grow with the tournament."""

import json
import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Self

from arena.errors import GameError
from arena.games import Game
from arena.rating.result import Result
from arena.rating.standing import Leaderboard
from arena.reports.digest import Digest
from arena.reports.replays import replay_data, viewers
from arena.store.metadata import TournamentMetadata
from arena.store.reader import Results
from arena.text import counted

_log = logging.getLogger(__name__)
_SMALL = 200
_MAX_EFFORT = 400_000
_LEADERS = 4
_HEADLINERS = 2
_MAX_OF_A_KIND = 30
_MAX_PASSED_OVER = 50
_MAX_POSITIONS_A_GAME = 20_000


@dataclass(slots=True)
class Budget:
    """What the replays may cost. A picture is one move as one viewer saw it, and a position is the solver's."""

    games: int
    pictures: int
    positions: int
    bytes: int

    @classmethod
    def of(cls, metadata: TournamentMetadata, digest: Digest, bytes: int) -> Self:
        """A small tournament is shown whole. A larger one's replays cost a small share of what playing it did."""
        games, bots = len(digest.tally), len(metadata.bots)
        # In games between quick bots with new processes, which take about 2 ms each.
        effort = min(int(games / (5 if metadata.reuse else 1) + digest.thinking_ms / 2), _MAX_EFFORT)
        generous = games <= _SMALL or digest.only is not None
        return cls(
            games=(_SMALL if generous else 80) + 2 * bots + effort // 400,
            pictures=(30_000 if generous else 4_000) + 60 * bots + effort // 3,
            positions=(60_000 if generous else 15_000) + effort,
            bytes=bytes,
        )

    def positions_for(self, done: int, listed: int) -> int:
        """The next game's share. The most telling games come first and get more, but the last still get some."""
        to_come = min(self.games, listed) - done
        return min(self.positions // min(to_come, 5 + 3 * done), _MAX_POSITIONS_A_GAME)


@dataclass(slots=True)
class Sample:
    """Each replay is JSON. `positions` is the solver's budget, if there is a solver."""

    replays: list[str] = field(default_factory=list)
    positions: int = 0
    failed: bool = False
    bug: GameError | None = None

    def describe(self, games: int, listed: int) -> str:
        sentences = []
        if self.failed:
            sentences.append("Some games could not be replayed under the rules now installed.")
        if len(self.replays) < games:
            some = "all" if listed == games else f"{listed:,} of"
            sentences.append(
                f"This file lists {some} {counted(games, 'game')} and replays a sample of {len(self.replays):,}: "
                "the leaders’ meetings, the greatest upsets, and some of each bot’s forfeits and losses. "
                "`arena games RESULTS` lists every game, and `arena replay RESULTS ID` shows any."
            )
        return " ".join(sentences)

    def describe_marks(self) -> str:
        if not self.positions:
            return ""
        return f"The solver’s marks in the replays share a budget of {self.positions:,} positions."


def take_sample(results: Results, game: Game, board: Leaderboard, digest: Digest, budget: Budget) -> Sample:
    """Replay the most telling games until `budget`, which this uses up, runs out."""
    solver = game.solver() if digest.listed else None
    sample = Sample(positions=budget.positions if solver else 0)
    passed_over = 0
    for result in by_interest(board, digest):
        if len(sample.replays) == budget.games or passed_over == _MAX_PASSED_OVER:
            break
        record = results.record(result.id)
        steps = 1 + len(record.moves) + sum(seat.forfeit is not None for seat in record.players)
        pictures = steps * len(viewers(game, record))
        # A few endless games must not crowd out all the others.
        if pictures > (budget.pictures // 2 if sample.replays else budget.pictures):
            passed_over += 1
            continue
        budget.pictures -= pictures
        try:
            review = None
            if solver:
                share = budget.positions_for(len(sample.replays), len(digest.listed))
                review = solver.review(record.options, [move.move for move in record.moves], share)
                budget.positions = max(0, budget.positions - review.positions)
            replay = embeddable(replay_data(game, record, review))
        except GameError as bug:
            # A plug-in's drawing is faulty, or its rules have changed. The leaderboard is good all the same.
            _log.warning("Game %s is left out of the report, as it could not be replayed.", record.id, exc_info=True)
            sample.failed, sample.bug = True, bug
            break
        if len(replay) >= budget.bytes:
            passed_over += 1
            continue
        budget.bytes -= len(replay) + 1
        sample.replays.append(replay)
    return sample


def embeddable(data: object) -> str:
    """JSON in ASCII with no `<`, so that no text in it can end the script element that holds it."""
    return json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")


def by_interest(board: Leaderboard, digest: Digest) -> Iterator[Result]:
    """Every listed game, once: a few headliners, a forfeit of each bot, and then each kind of game in turn."""
    listed = digest.listed
    places = {standing.bot: place for place, standing in enumerate(board.standings)}
    leaders, upsets = _leaders_meetings(listed, places), _upsets(listed, board)
    forfeits = [
        list(_in_turn(*reasons.values())) for bot, reasons in digest.forfeited.items() if digest.only in (None, bot)
    ]
    losses: dict[str, list[Result]] = {bot: [] for bot in places}
    for result in listed:
        losses[result.bots[result.ranks.index(max(result.ranks))]].append(result)
    queues: list[Iterable[Result]] = [
        _in_turn(leaders[:_HEADLINERS], upsets[:_HEADLINERS]),
        (examples[0] for examples in forfeits),
        _in_turn(leaders[:_MAX_OF_A_KIND], upsets[:_MAX_OF_A_KIND], _in_turn(*forfeits), _in_turn(*losses.values())),
    ]
    seen = set()
    for queue in queues:
        for result in queue:
            if result.id not in seen:
                seen.add(result.id)
                yield result


def _leaders_meetings(listed: list[Result], places: Mapping[str, int]) -> list[Result]:
    leaders = {bot for bot, place in places.items() if place < _LEADERS}
    meetings = [result for result in listed if len(leaders.intersection(result.bots)) >= 2]
    return sorted(meetings, key=lambda result: (result.round, sorted(places[bot] for bot in result.bots)))


def _upsets(listed: list[Result], board: Leaderboard) -> list[Result]:
    """The games won outright against a bot that is rated higher, the greatest gap first."""
    mu = {standing.bot: standing.mu for standing in board.standings}
    gaps = [
        (max(map(mu.__getitem__, result.bots)) - mu[result.bots[result.ranks.index(1)]], result)
        for result in listed
        if result.forfeits is None and result.ranks.count(1) == 1
    ]
    return [result for gap, result in sorted(gaps, key=lambda upset: -upset[0]) if gap > 0]


def _in_turn(*queues: Iterable[Result]) -> Iterator[Result]:
    return (result for turn in zip_longest(*queues) for result in turn if result is not None)
