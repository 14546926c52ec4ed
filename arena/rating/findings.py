"""Says in plain sentences what the numbers of a leaderboard mean."""

from collections.abc import Iterator, Sequence

from arena.rating.arrays import GameArrays, Integers
from arena.rating.counts import count_head_to_head
from arena.rating.significance import find_cycles, first_seat_share
from arena.rating.skills import Skills
from arena.text import counted, listed

_MAX_CHANCE_OF_WRONG_LEADER = 0.025
_MAX_CYCLES = 3
_MAX_NAMED = 5


def about_leader(skills: Skills, order: Sequence[int], groups: list[list[int]]) -> Iterator[str]:
    """Say whether the leader is clearly first. It is if the chances of all the others being better add up to little."""
    if len(groups) != 1 or order[0] not in groups[0]:
        return
    leader = order[0]
    chances = {bot: skills.chance_better(bot, leader) for bot in order[1:] if bot in groups[0]}
    rival = max(chances, key=lambda bot: round(chances[bot], 6))
    first, second = skills.bots[leader], skills.bots[rival]
    odds = f"the chance that {first} is better than {second} is {_percent(1 - chances[rival])}"
    if sum(chances.values()) <= _MAX_CHANCE_OF_WRONG_LEADER:
        yield f"{first} is clearly first: {odds}."
    else:
        yield f"First place is not settled: {odds}."


def about_groups(bots: Sequence[str], groups: list[list[int]]) -> Iterator[str]:
    if not groups:
        return
    if len(groups) > 1:
        shown = [_listed([bots[bot] for bot in group]) for group in groups[:_MAX_NAMED]]
        more = f"; and {len(groups) - len(shown):,} more" if len(groups) > len(shown) else ""
        yield (
            f"The bots form {len(groups):,} groups that never met, so ratings from different groups "
            f"cannot be compared: {'; '.join(shown)}{more}."
        )
    rated = {bot for group in groups for bot in group}
    if unrated := [name for bot, name in enumerate(bots) if bot not in rated]:
        yield f"No game has rated {_listed(unrated)} yet: the rating shown is the one that every bot starts with."


def about_cycles(bots: Sequence[str], head_to_head: Integers, order: Sequence[int]) -> Iterator[str]:
    for cycle in find_cycles(head_to_head, order, _MAX_CYCLES):
        chain = " beats ".join(bots[bot] for bot in [*cycle, cycle[0]])
        yield f"There is a cycle, too clear to be luck, that no single order can show: {chain}."


def about_first_seat(parts: Sequence[GameArrays], bot_count: int) -> Iterator[str]:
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
        f"move, so {effect}; to learn more, vary the start (a range or a list in the game's options) or let the bots "
        "play by chance."
    )


def _percent(chance: float) -> str:
    return "over 99%" if chance > 0.99 else f"{chance:.0%}"


def _listed(names: Sequence[str]) -> str:
    if len(names) > _MAX_NAMED:
        names = [*names[: _MAX_NAMED - 1], f"{len(names) - _MAX_NAMED + 1:,} others"]
    return listed(names)
