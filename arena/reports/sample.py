"""Chooses the games whose replays go in `index.html`, within budgets that grow with the tournament."""

import json
import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Self

from arena.errors import GameError
from arena.games import Game
from arena.games.engine_game import EngineGame
from arena.rating.result import Result
from arena.rating.standing import Leaderboard
from arena.reports.replays import most_steps, replay_data, viewers
from arena.reports.summary import ResultSummary
from arena.store.metadata import TournamentMetadata
from arena.store.reader import Results
from arena.text import counted

_log = logging.getLogger(__name__)
_MAX_GAMES_SHOWN_WHOLE = 200
_MAX_EFFORT = 400_000
_LEADERS = 4
_FIRST_OF_A_KIND = 2
_MAX_OF_A_KIND = 30
_MAX_SKIPPED = 50
_MAX_POSITIONS_PER_GAME = 20_000
_THINGS_PER_PICTURE = 200
"""Each of these many things in scenes is charged as one more picture."""


@dataclass(slots=True)
class ReplayBudget:
    """What the replays may cost. A picture is one move as one viewer saw it, and a position is the solver's."""

    games: int
    pictures: int
    positions: int
    bytes: int

    @classmethod
    def for_tournament(cls, metadata: TournamentMetadata, summary: ResultSummary, bytes: int) -> Self:
        """A budget that shows a small tournament whole, and costs a larger one a small share of its playing time."""
        games, bots = len(summary.tally), len(metadata.bots)
        # The playing time, counted in games between quick bots with new processes, which take about 2 ms each.
        effort = min(int(games / (5 if metadata.reuse else 1) + summary.thinking_ms / 2), _MAX_EFFORT)
        show_all = games <= _MAX_GAMES_SHOWN_WHOLE or summary.only is not None
        return cls(
            games=(_MAX_GAMES_SHOWN_WHOLE if show_all else 80) + 2 * bots + effort // 400,
            pictures=(30_000 if show_all else 4_000) + 60 * bots + effort // 3,
            positions=(60_000 if show_all else 15_000) + effort,
            bytes=bytes,
        )

    def positions_for(self, done: int, listed: int) -> int:
        """The next game's share of the positions. The first games get more, but the last still get some."""
        remaining = min(self.games, listed) - done
        return min(self.positions // min(remaining, 5 + 3 * done), _MAX_POSITIONS_PER_GAME)


@dataclass(slots=True)
class ReplaySample:
    """The replays of a page, each as JSON. `positions` is the solver's budget, if there is a solver."""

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


def sample_replays(
    results: Results, game: Game, board: Leaderboard, summary: ResultSummary, budget: ReplayBudget
) -> ReplaySample:
    """Replay the most interesting games until `budget`, which this uses up, runs out."""
    if isinstance(game, EngineGame) and summary.only is None:
        # Engines may move faster than their board is drawn, so the replays get a small share of their thinking time.
        budget.pictures = min(budget.pictures, 2_000 + int(summary.thinking_ms / 200))
    solver = game.solver() if summary.listed else None
    sample = ReplaySample(positions=budget.positions if solver else 0)
    skipped = 0
    for result in _by_interest(board, summary):
        if len(sample.replays) == budget.games or skipped == _MAX_SKIPPED:
            break
        record = results.record(result.id)
        pictures = most_steps(record) * len(viewers(game, record))
        # A few endless games must not crowd out all the others.
        if pictures > (budget.pictures // 2 if sample.replays else budget.pictures):
            skipped += 1
            continue
        budget.pictures -= pictures
        try:
            review = None
            if solver:
                share = budget.positions_for(len(sample.replays), len(summary.listed))
                review = solver.review(record.options, [move.move for move in record.moves], share)
                budget.positions = max(0, budget.positions - review.positions)
            data = replay_data(game, record, review)
            budget.pictures -= data["things"] // _THINGS_PER_PICTURE
            replay = embedded_json(data)
        except GameError as bug:
            # A plug-in's drawing is faulty, or its rules have changed. The leaderboard is good all the same.
            _log.warning("Game %s is left out of the report, as it could not be replayed.", record.id, exc_info=True)
            sample.failed, sample.bug = True, bug
            break
        if len(replay) >= budget.bytes:
            skipped += 1
            continue
        budget.bytes -= len(replay) + 1
        sample.replays.append(replay)
    return sample


def embedded_json(data: object) -> str:
    """JSON in ASCII with no `<`, so that no text in it can end the script element that holds it."""
    return json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")


def _by_interest(board: Leaderboard, summary: ResultSummary) -> list[Result]:
    """Each listed game once: the first leaders' meetings and upsets, a forfeit of each bot, then each kind in turn."""
    listed = summary.listed
    places = {standing.bot: place for place, standing in enumerate(board.standings)}
    leaders, upsets = _leaders_meetings(listed, places), _upsets(listed, board)
    forfeits = [
        list(_interleave(*reasons.values()))
        for bot, reasons in summary.forfeit_examples.items()
        if summary.only in (None, bot)
    ]
    losses: dict[str, list[Result]] = {bot: [] for bot in places}
    for result in listed:
        losses[result.bots[result.ranks.index(max(result.ranks))]].append(result)
    queues: list[Iterable[Result]] = [
        _interleave(leaders[:_FIRST_OF_A_KIND], upsets[:_FIRST_OF_A_KIND]),
        (examples[0] for examples in forfeits),
        _interleave(
            leaders[:_MAX_OF_A_KIND], upsets[:_MAX_OF_A_KIND], _interleave(*forfeits), _interleave(*losses.values())
        ),
    ]
    return list({result.id: result for queue in queues for result in queue}.values())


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


def _interleave(*queues: Iterable[Result]) -> Iterator[Result]:
    return (result for turn in zip_longest(*queues) for result in turn if result is not None)
