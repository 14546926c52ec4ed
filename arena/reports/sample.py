"""Makes the replays that go in `index.html`, within budgets that are counts and grow with the tournament."""

import logging
from dataclasses import dataclass, field
from enum import Enum, auto
from hashlib import blake2b
from typing import Self

from arena.errors import GameError
from arena.games import Game
from arena.games.solver import FULL_REVIEW_BUDGET, Solver
from arena.rating.standing import Leaderboard
from arena.referee.record import Record
from arena.reports.figures import TIMEOUT
from arena.reports.published import EmbeddedReplay, Published, embedded_json
from arena.reports.replay_order import order_by_interest
from arena.reports.replays import most_steps, replay_data, viewers
from arena.reports.run_settings import show_options
from arena.reports.summary import ResultSummary
from arena.store.metadata import TournamentMetadata
from arena.store.reader import Results
from arena.text import counted

_log = logging.getLogger(__name__)
_MAX_GAMES_SHOWN_WHOLE = 200
_MAX_GAMES = 3_000
_MAX_PICTURES = 150_000
_GAMES_PER_ENTRANT, _PICTURES_PER_ENTRANT = 100, 2_500
_MAX_SKIPPED = 50
_MAX_POSITIONS_PER_GAME = 20_000
_MAX_POSITIONS_AFTER_RUN = 500_000
_MAX_POSITIONS_FOR_REST = 200_000
"""What the games after the most interesting ones share."""
_MIN_POSITIONS_FOR_WHOLE = 250_000
"""With fewer, a whole game is out of the solver's reach, and trying would only starve the other replays."""
_MIN_ENTRANTS, _POSITIONS_FOR_FIELD = 4, 300_000
"""A field of this many may wait about a second for its first losses to be checked whole."""
_MAX_BOTS_FOR_WHOLE, _MAX_GAMES_FOR_WHOLE = 500, 200_000
"""A whole game's check may take 100 MB or more, which a larger tournament needs for its ratings."""
_THINGS_PER_PICTURE = 200
"""Each of these many things in scenes is charged as one more picture."""


class Occasion(Enum):
    """Why a page is made, which decides how long it may take."""

    INTERRUPT = auto()
    END_OF_RUN = auto()
    REQUEST = auto()


@dataclass(slots=True)
class ReplayBudget:
    """What the replays may cost. A picture is one move as one viewer saw it, and a position is the solver's."""

    games: int
    pictures: int
    positions: int
    bytes: int
    checks_whole: bool = True
    """Whether one game may have most of the positions."""

    @classmethod
    def for_page(
        cls, metadata: TournamentMetadata, board: Leaderboard, summary: ResultSummary, bytes: int, occasion: Occasion
    ) -> Self:
        """On request it fills the page. After a run it has a share for each entrant, and more for slow games."""
        checks_whole = len(metadata.bots) <= _MAX_BOTS_FOR_WHOLE and board.games <= _MAX_GAMES_FOR_WHOLE
        if occasion is Occasion.REQUEST:
            return cls(_MAX_GAMES, _MAX_PICTURES, 3 * FULL_REVIEW_BUDGET, bytes, checks_whole)
        if occasion is Occasion.INTERRUPT:
            return cls(40, 2_000, 0, bytes)
        # Each entrant of a field looks for their own losses. Two bots are one author's, who wants only the result.
        shares = max(0, len(metadata.bots) - 2)
        # A game between quick bots with new processes takes about 2 ms.
        starting_ms = board.games * (0.4 if metadata.reuse else 2)
        thinking_ms = summary.thinking_ms + sum(
            standing.forfeit_reasons.get(TIMEOUT, 0) * metadata.move_limit(standing.bot) * 1000
            for standing in board.standings
            if standing.forfeits
        )
        # Each seat's slowest move is only a part of its thinking, so it earns more than the same time in starts.
        earned = int(starting_ms / 1600 + thinking_ms / 25)
        show_all = board.games <= _MAX_GAMES_SHOWN_WHOLE
        # Every report may take a moment, and reading many results uses up some of it.
        free = max(80, _MAX_GAMES_SHOWN_WHOLE - board.games // 100)
        positions = (60_000 if show_all else 15_000) + 400 * earned
        if checks_whole and len(metadata.bots) >= _MIN_ENTRANTS:
            positions = max(positions, _POSITIONS_FOR_FIELD)
        return cls(
            games=min(free + _GAMES_PER_ENTRANT * shares + earned, _MAX_GAMES),
            pictures=min(
                (30_000 if show_all else 40 * free) + _PICTURES_PER_ENTRANT * shares + 100 * earned, _MAX_PICTURES
            ),
            positions=min(positions, _MAX_POSITIONS_AFTER_RUN),
            bytes=bytes,
            checks_whole=checks_whole,
        )

    def positions_for(self, done: int, listed: int, whole: bool) -> int:
        """The next game's share of the positions. One to check `whole` gets most, but the last still get some."""
        if whole and self.checks_whole and self.positions >= _MIN_POSITIONS_FOR_WHOLE:
            return min(self.positions * 9 // 10, FULL_REVIEW_BUDGET)
        remaining = max(1, min(self.games, listed) - done)
        return min(self.positions // min(remaining, 5 + 3 * done), _MAX_POSITIONS_PER_GAME)


@dataclass(slots=True)
class ReplaySample:
    """The replays of a page, each as JSON. Of the `reviewed` ones, the solver `checked` some whole."""

    replays: list[str] = field(default_factory=list)
    reviewed: int = 0
    checked: int = 0
    failed: bool = False
    bug: GameError | None = None

    def describe(self, games: int, listed: int, occasion: Occasion) -> str:
        sentences = []
        if self.failed:
            sentences.append("Some games could not be replayed under the rules now installed.")
        if len(self.replays) < games:
            some = "all" if listed == games else f"{listed:,} of"
            sentences.append(
                f"This file lists {some} {counted(games, 'game')} and replays a sample of {len(self.replays):,}: "
                "the leaders’ meetings, the greatest upsets, and some of each bot’s forfeits and losses. "
                "`arena replay RESULTS ID` shows any game."
            )
            if occasion is not Occasion.REQUEST:
                sentences.append("`arena report RESULTS --format html` makes a page with as many as fit.")
        return " ".join(sentences)

    def describe_marks(self, occasion: Occasion) -> str:
        if not self.reviewed:
            return ""
        sentence = f"The solver checked every move in {self.checked:,} of {counted(self.reviewed, 'game')}."
        can_do_more = self.checked < self.reviewed and occasion is not Occasion.REQUEST
        return sentence + " `arena report RESULTS --format html` checks more." * can_do_more


def sample_replays(
    results: Results,
    game: Game,
    board: Leaderboard,
    summary: ResultSummary,
    budget: ReplayBudget,
    published: Published | None = None,
    script: str = "",
) -> ReplaySample:
    """Replay the most interesting games until `budget`, which this uses up, runs out.

    The `published` games stay, as far as the bytes allow. They may be copied if the same `script` drew them.
    """
    solver = game.solver() if summary.listed else None
    sample, order, published = ReplaySample(), order_by_interest(board, summary), published or {}
    edition = blake2b(f"{script} {results.metadata.game_version}".encode()).digest()
    skipped = 0
    for result in [*order.first, *sorted(order.rest, key=lambda result: result.id not in published)]:
        old, done = published.get(result.id), len(sample.replays)
        if not old and (skipped >= _MAX_SKIPPED or done >= budget.games):
            continue
        if done >= len(order.first):
            budget.positions = min(budget.positions, _MAX_POSITIONS_FOR_REST)
        record = results.record(result.id)
        pictures = most_steps(record) * len(viewers(game, record))
        # A few endless games must not crowd out all the others.
        if not old and pictures > (budget.pictures // 2 if done else budget.pictures):
            skipped += 1
            continue
        share = budget.positions_for(done, len(summary.listed), whole=done < len(order.first))
        try:
            replay = _replay(game, record, old, edition, solver, share, budget)
        except GameError as bug:
            # A plug-in's drawing is faulty, or its rules have changed. The leaderboard is good all the same.
            _log.warning("Game %s is left out of the report: it could not be replayed.", record.id, exc_info=True)
            sample.failed, sample.bug = True, bug
            break
        budget.pictures -= pictures
        if len(replay.text) >= budget.bytes:
            skipped += 1
            continue
        budget.bytes -= len(replay.text) + 1
        sample.replays.append(replay.text)
        if solver and record.moves:
            sample.reviewed += 1
            sample.checked += not replay.unchecked
    return sample


def _stamp(game: Game, record: Record, edition: bytes) -> str:
    """A hash that tells a game from another with its id, as after `--fresh`. It covers nothing private."""
    seats = [(seat.bot, seat.score, seat.rank, seat.forfeit and seat.forfeit.hint) for seat in record.players]
    text = ascii((record.moves, seats, show_options(game, record.options)))
    return blake2b(text.encode(), key=edition, digest_size=8).hexdigest()


def _replay(
    game: Game,
    record: Record,
    old: EmbeddedReplay | None,
    edition: bytes,
    solver: Solver | None,
    positions: int,
    budget: ReplayBudget,
) -> EmbeddedReplay:
    """The `old` replay if it is of this record and the solver gets no further this time, or else a new one."""
    stamp = _stamp(game, record, edition)
    # Without the times of moves, a stamp cannot tell one deal from another.
    old = old if old and old.stamp == stamp and record.moves else None
    if old and not (old.unchecked and positions):
        return old
    review = solver.review(record.options, [move.move for move in record.moves], positions) if solver else None
    budget.positions = max(0, budget.positions - (review.positions if review else 0))
    unchecked = review.first_checked if review else 0
    if old and old.unchecked <= unchecked:
        return old
    data = replay_data(game, record, review)
    budget.pictures -= data["things"] // _THINGS_PER_PICTURE
    return EmbeddedReplay(embedded_json(data | {"stamp": stamp, "unchecked": unchecked}), stamp, unchecked)
