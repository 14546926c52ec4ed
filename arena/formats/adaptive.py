"""Adaptive: spends a budget of games where the order of the bots is least sure."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from arena.formats.interface import Field, Format, Group, Groups, History, Pairing
from arena.rating.tally import Tally

_GROWTH_DIVISOR = 8
"""A wave's size is the games so far divided by this, so the number of fits grows as the budget's logarithm."""


def _waves(field: Field, history: History) -> Iterator[Iterable[Pairing]]:
    tally = Tally()
    meetings: Counter[Group] = Counter()
    for number in count():
        if number == len(history.waves):
            spent = meetings.total()
            size = min(max(len(field.bots), spent // _GROWTH_DIVISOR), field.budget // field.seats - spent)
            if size <= 0:
                return
            # Importing NumPy would slow the start of every other format.
            from arena.formats.information_gain import most_informative_groups

            for result in history.new_results():
                tally.add(result)
            history.add(
                most_informative_groups(tally, field.shuffled(field.bots, "adaptive", str(number)), field.seats, size)
            )
        pairings = []
        for group in history.waves[number]:
            meetings[group] += 1
            pairings.append(Pairing(group, meetings[group]))
        playable = set(field.playable(history.waves[number]))
        yield [pairing for pairing in pairings if pairing.bots in playable]


def _count(field: Field, drawn: Sequence[Groups]) -> int:
    unspent = max(0, field.budget // field.seats - sum(map(len, drawn)))
    return (sum(len(field.playable(groups)) for groups in drawn) + unspent) * field.seats


ADAPTIVE = Format(
    _waves,
    _count,
    lambda field: f"a budget of {field.budget:,}",
    follows_results=True,
    required_key=("games", "1000"),
    has_rounds=False,
)
