"""Puts a tournament's games in the order in which they deserve a replay."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, zip_longest
from typing import NamedTuple

from arena.rating.result import Result
from arena.rating.standing import Leaderboard
from arena.reports.summary import ResultSummary

_LEADERS = 4
_FIRST_OF_A_KIND = 2
_MAX_OF_A_KIND = 30


class ReplayOrder(NamedTuple):
    """Every listed game is once in `first` or in `rest`."""

    first: list[Result]
    rest: list[Result]


def order_by_interest(board: Leaderboard, summary: ResultSummary) -> ReplayOrder:
    """First a few leaders' meetings and upsets, and a forfeit and two losses of each bot. Then each kind in turn."""
    listed = summary.listed
    places = {standing.bot: place for place, standing in enumerate(board.standings)}
    leaders, upsets = _leaders_meetings(listed, places), _upsets(listed, board)
    forfeits = [
        list(_interleave(*reasons.values()))
        for bot, reasons in summary.forfeit_examples.items()
        if summary.only in (None, bot)
    ]
    losses = [games for bot, games in _losses(listed, places).items() if summary.only in (None, bot)]
    first = _once(
        _interleave(leaders[:_FIRST_OF_A_KIND], upsets[:_FIRST_OF_A_KIND]),
        (examples[0] for examples in forfeits),
        _interleave(*(games[:_FIRST_OF_A_KIND] for games in losses)),
    )
    in_turn = _interleave(
        leaders[:_MAX_OF_A_KIND], upsets[:_MAX_OF_A_KIND], _interleave(*forfeits), _interleave(*losses)
    )
    return ReplayOrder(first, _once(first, in_turn, listed)[len(first) :])


def _losses(listed: list[Result], bots: Iterable[str]) -> dict[str, list[Result]]:
    """Each bot's losses. Those that were played to the end come first, since they have the most to teach."""
    losses: dict[str, list[Result]] = {bot: [] for bot in bots}
    for result in sorted(listed, key=lambda result: result.forfeits is not None):
        for bot, rank in zip(result.bots, result.ranks, strict=True):
            if rank > 1:
                losses[bot].append(result)
    return losses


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


def _once(*queues: Iterable[Result]) -> list[Result]:
    return list({result.id: result for result in chain(*queues)}.values())


def _interleave(*queues: Iterable[Result]) -> Iterator[Result]:
    return (result for turn in zip_longest(*queues) for result in turn if result is not None)
