"""Says in plain sentences what the numbers of a leaderboard mean."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from arena.rating.arrays import GameArrays
from arena.rating.counts import count_head_to_head
from arena.rating.meetings import Meetings
from arena.rating.misfit import Misfit
from arena.rating.points import WIN
from arena.rating.significance import find_cycles, first_seat_share
from arena.rating.standing import MIN_GAMES, SeatAdvantage, Standing
from arena.text import counted, listed

_MAX_MISFITS = 3
_MAX_CYCLES = 3
_MAX_NAMED = 5


def about_groups(bots: Sequence[str], groups: list[list[int]]) -> Iterator[str]:
    if not groups:
        return
    if len(groups) > 1:
        shown = [few_listed([bots[bot] for bot in group]) for group in groups[:_MAX_NAMED]]
        more = f"; and {len(groups) - len(shown):,} more" if len(groups) > len(shown) else ""
        yield (
            f"The bots form {len(groups):,} groups that never met, so ratings from different groups "
            f"cannot be compared: {'; '.join(shown)}{more}."
        )
    rated = {bot for group in groups for bot in group}
    if unrated := [name for bot, name in enumerate(bots) if bot not in rated]:
        yield f"No game has rated {few_listed(unrated)} yet: the rating shown is the one that every bot starts with."


def about_cycles(bots: Sequence[str], meetings: Meetings, order: Sequence[int]) -> Iterator[str]:
    # A lead that comes only from having the better seat more often is no link.
    counts = meetings.informative.copy()
    counts[:, :, WIN] *= meetings.margin > 0
    for cycle in find_cycles(counts, order, _MAX_CYCLES):
        chain = " beats ".join(bots[bot] for bot in [*cycle, cycle[0]])
        yield f"There is a cycle, too clear to be luck, that no single order can show: {chain}."


def about_misfits(bots: Sequence[str], misfits: Sequence[Misfit]) -> Iterator[str]:
    if not misfits:
        return
    pairs = [
        f"{bots[bot]} takes {share:.0%} of the points from {bots[other]}, where the ratings expect {expected:.0%}"
        for bot, other, share, expected in misfits[:_MAX_MISFITS]
    ]
    more = f"; and {counted(len(misfits) - len(pairs), 'more pair')}" if len(misfits) > len(pairs) else ""
    yield f"One rating for each bot does not explain these results: {'; '.join(pairs)}{more}."


def about_provisional(standings: Sequence[Standing]) -> Iterator[str]:
    """Name the bots that have played little, unless all have."""
    few = [standing.bot for standing in standings if standing.provisional and standing.games]
    if few and not all(standing.provisional for standing in standings):
        yield f"Provisional, with fewer than {MIN_GAMES} games: {few_listed(few)}."


def about_anchor(bots: Sequence[str], anchor: Mapping[str, float]) -> Iterator[str]:
    for bot in anchor:
        if bot not in bots:
            yield f"The anchor, {bot}, is not in the standings, so it does not set the level of the Elo ratings."


def about_seat_advantages(advantages: Sequence[SeatAdvantage]) -> Iterator[str]:
    for seats, group in groupby(advantages, key=lambda each: each.seats):
        worth = [
            f"seat {each.seat} is worth {each.advantage:+z.1f} ± {(each.high - each.low) / 2:.1f}" for each in group
        ]
        yield f"The ratings allow for the seats. In rating points against seat {seats - 1}, {few_listed(worth[:-1])}."


def about_first_seat(parts: Sequence[GameArrays], bot_count: int) -> Iterator[str]:
    parts = [games.informative() for games in parts if games.seated]
    seats = max((games.seats for games in parts), default=2)
    share = first_seat_share(count_head_to_head(parts, bot_count, first_seat_only=True), seats)
    if share is not None:
        yield (
            f"The first seat has {'an advantage' if share > 0.5 else 'a disadvantage'}: it takes {share:.1%} of the "
            f"points against {'the second' if seats == 2 else 'any other seat'}, where 50% would be even."
        )


def about_repeats(repeats: int, games: int, method: str) -> Iterator[str]:
    if not repeats:
        return
    effect = (
        "the ratings count each such game once"
        if method == "batch"
        else "online ratings, which count every copy, look more certain than they are"
    )
    yield (
        f"{repeats:,} of {counted(games, 'game')} only {'repeats' if repeats == 1 else 'repeat'} another move for "
        f"move, so {effect}."
    )


def few_listed(names: Sequence[str]) -> str:
    if len(names) > _MAX_NAMED:
        names = [*names[: _MAX_NAMED - 1], f"{len(names) - _MAX_NAMED + 1:,} others"]
    return listed(names)
