"""Adaptive: spends a budget of games where the order of the bots is least sure, and on newcomers first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, count, cycle, islice

from arena.formats.interface import Field, Format, Group, Groups, History, Pairing
from arena.formats.void_games import VoidGames
from arena.rating.tally import Tally
from arena.text import counted

ALLOWANCE = 100
"""The games that each newcomer adds to the budget."""
PLACEMENT = 40
"""The games against random opponents with which a newcomer begins, and with `top` every bot.

Games between near equals alone stretch the scale of the ratings, and the intervals of rank are then too narrow.
"""

_GROWTH_DIVISOR = 8
"""A wave's size is the games so far divided by this, so the number of fits grows as the budget's logarithm."""


def _waves(field: Field, history: History) -> Iterator[Iterable[Pairing]]:
    if len(field.bots) < field.seats:
        return
    tally, voids = Tally(), VoidGames()
    meetings: Counter[Group] = Counter()

    def pairings_of(groups: Groups) -> list[Pairing]:
        pairings = []
        for group in field.playable(groups):
            meetings[group] += 1
            pairings.append(Pairing(group, meetings[group]))
        return pairings

    placed_in = _placement_waves(field, history.waves)
    if unplaced := [bot for bot, number in placed_in.items() if number == len(history.waves)]:
        history.add(_place_newcomers(field, unplaced, len(history.waves)))
    if size := _opening_size(field, history.waves):
        history.add(list(islice(_random_groups(field), size)))
    stored, urgent = [pairings_of(groups) for groups in history.waves], set(placed_in.values())
    # The wave that a newcomer interrupted may take hours, so it waits until the newcomer is placed.
    yield (
        pairing for number in sorted(range(len(stored)), key=lambda n: n not in urgent) for pairing in stored[number]
    )
    for size in _wave_sizes(field, sum(map(len, history.waves)), _unspent(field, history.waves)):
        # Importing NumPy would slow the start of every other format.
        from arena.formats.information_gain import most_informative_groups

        for result in history.new_results():
            voids.add(result)
            if not result.void:
                tally.add(result)
        bots = field.shuffled(field.bots, "adaptive", str(len(history.waves)))
        # Void games teach nothing, so a bot that breaks the referee would stay the least sure and take the budget.
        if len(sound := [bot for bot in bots if not voids.is_mostly_void(bot)]) >= field.seats:
            bots = sound
        history.add(most_informative_groups(tally, bots, field.seats, size, field.top))
        yield pairings_of(history.waves[-1])


def _placement_waves(field: Field, drawn: Sequence[Groups]) -> dict[str, int]:
    """For each newcomer in the field, the number of its first wave: a drawn one, or else the next."""
    present = set(field.bots)
    joined = {bot: wave for bot, wave in field.newcomers if bot in present}
    return {
        bot: next((n for n in range(wave, len(drawn)) if any(bot in group for group in drawn[n])), len(drawn))
        for bot, wave in sorted(joined.items())
    }


def _place_newcomers(field: Field, newcomers: Sequence[str], wave: int) -> list[Group]:
    """The newcomers take turns, and each meets every other bot before it meets any twice."""
    opponents = {bot: cycle(field.shuffled({*field.bots} - {bot}, "newcomer", str(wave), bot)) for bot in newcomers}
    return [
        tuple(sorted([bot, *islice(opponents[bot], field.seats - 1)]))
        for _ in range(_whole_meetings(PLACEMENT, field.seats))
        for bot in newcomers
    ]


def _opening_size(field: Field, drawn: Sequence[Groups]) -> int:
    """The meetings of the random wave that opens a tournament with `top`. It takes at most half of the budget."""
    if drawn or not field.top:
        return 0
    return min(_whole_meetings(PLACEMENT * len(field.bots), field.seats**2), field.budget // field.seats // 2)


def _random_groups(field: Field) -> Iterator[Group]:
    """Groups without end, in which every bot sits once before any sits twice."""
    group: list[str] = []
    for lap in count():
        # Those left over from the last lap come last, so that no bot meets itself.
        for bot in sorted(field.shuffled(field.bots, "opening", str(lap)), key=group.copy().__contains__):
            group.append(bot)
            if len(group) == field.seats:
                yield tuple(sorted(group))
                group = []


def _whole_meetings(games: int, seats: int) -> int:
    """The fewest meetings that have this many games."""
    return -(-games // seats)


def _unspent(field: Field, drawn: Sequence[Groups]) -> int:
    """The meetings that are left to draw. A newcomer has its allowance even where the budget was overspent."""
    spent = [0, *accumulate(map(len, drawn))]
    budget = field.budget // field.seats
    for _, wave in field.newcomers:
        budget = max(budget, spent[wave]) + _whole_meetings(ALLOWANCE, field.seats)
    return max(0, budget - spent[-1])


def _wave_sizes(field: Field, spent: int, unspent: int) -> Iterator[int]:
    """The meetings of each wave that spends the rest of the budget."""
    while size := min(max(len(field.bots), spent // _GROWTH_DIVISOR), unspent):
        yield size
        spent, unspent = spent + size, unspent - size


def _count(field: Field, drawn: Sequence[Groups]) -> int:
    if len(field.bots) < field.seats:
        return 0
    return (sum(len(field.playable(groups)) for groups in drawn) + _unspent(field, drawn)) * field.seats


def _count_draws(field: Field, drawn: Sequence[Groups]) -> int:
    opening = _opening_size(field, drawn)
    return sum(1 for _ in _wave_sizes(field, sum(map(len, drawn)) + opening, _unspent(field, drawn) - opening))


def _describe(field: Field) -> str:
    plan = f"a budget of {field.budget:,}"
    if field.newcomers:
        allowance = _whole_meetings(ALLOWANCE, field.seats) * field.seats
        each = "each of " if len(field.newcomers) > 1 else ""
        plan += f" and {allowance:,} for {each}{counted(len(field.newcomers), 'newcomer')}"
    if field.top:
        plan += ", for first place" if field.top == 1 else f", for the first {field.top:,} places"
    return plan


ADAPTIVE = Format(
    _waves,
    _count,
    _describe,
    follows_results=True,
    takes_newcomers=True,
    draws=_count_draws,
    required_key=("games", "1000"),
    optional_keys=("top",),
    has_rounds=False,
)
