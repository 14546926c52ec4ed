"""Everybody meets everybody in every round; in a gauntlet, only the groups with a challenger play."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, cycle, islice
from math import ceil, comb, gcd

from arena.formats.interface import Field, Format, Group, Groups, History, Pairing
from arena.text import counted

MAX_ROUND_GAMES = 5000
"""With three or more seats, a round of more games than this is sampled."""
MAX_GROWN_ROUND_GAMES = 200_000
"""A tournament that began unsampled stays so as bots are added, up to this many games a round."""


def too_large(bots: int, challengers: int, seats: int, most: int) -> bool:
    """Whether a field is too large for every group to play."""
    return seats > 2 and _group_count(bots, challengers, seats) * seats > most


def _waves(field: Field, history: History) -> Iterator[Iterable[Pairing]]:
    yield _sampled_rounds(field, history) if field.sampled else _full_rounds(field)


def _full_rounds(field: Field) -> Iterator[Pairing]:
    groups = list(_pairs(field) if field.seats == 2 else _groups(field))
    for first in range(1, field.rounds + 1, field.rounds_in_a_row):
        rounds = range(first, min(first + field.rounds_in_a_row, field.rounds + 1))
        for group in groups:
            for round in rounds:
                yield Pairing(group, round)


def _pairs(field: Field) -> Iterator[Group]:
    """The circle method: every bot meets one opponent before any meets a second."""
    circle: list[str | None] = [*field.shuffled(field.bots, "order")]
    circle += [None] * (len(circle) % 2)
    playing = set(field.challengers or field.bots)
    for _ in range(len(circle) - 1):
        for one, other in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            if one is not None and other is not None and (one in playing or other in playing):
                yield one, other
        circle.insert(1, circle.pop())


def _groups(field: Field) -> list[Group]:
    others = list(field.bots)
    groups = []
    for bot in field.challengers or field.bots:
        others.remove(bot)
        groups += [(bot, *rest) for rest in combinations(others, field.seats - 1)]
    field.chance("order").shuffle(groups)
    return groups


def _sampled_rounds(field: Field, history: History) -> Iterator[Pairing]:
    for round in range(1, field.rounds + 1):
        if round > len(history.waves):
            history.add(_sample(field, round))
        for group in field.playable(history.waves[round - 1]):
            yield Pairing(group, round)


def _sample(field: Field, round: int) -> list[Group]:
    """Distinct groups in which every bot, or every challenger and every other bot, sits about equally often."""
    groups: dict[Group, None] = {}
    wanted = _sample_size(field)
    attempt = 0
    while len(groups) < wanted:
        attempt += 1
        drawn = [tuple(sorted(group)) for group in _balanced_groups(field, "sample", str(round), str(attempt))]
        # An attempt that repeats a group is dropped whole, which keeps the balance, unless the groups are running out.
        if groups.keys().isdisjoint(drawn) or attempt > 20 * wanted:
            groups |= dict.fromkeys(drawn)
    return list(groups)[:wanted]


def _balanced_groups(field: Field, *purpose: str) -> Iterator[Group]:
    """Groups that go round the field a whole number of times."""
    order = field.shuffled(field.bots, *purpose)
    if not field.challengers:
        bots = cycle(order)
        for _ in range(len(order) // gcd(len(order), field.seats)):
            yield tuple(islice(bots, field.seats))
        return
    opponents = {
        bot: cycle([other for other in field.shuffled(order, *purpose, bot) if other != bot])
        for bot in field.challengers
    }
    for _ in range(ceil((len(order) - 1) / (field.seats - 1))):
        for bot in field.challengers:
            yield bot, *islice(opponents[bot], field.seats - 1)


def _sample_size(field: Field) -> int:
    """Enough groups for a bot, or a challenger, to meet each other bot about twice."""
    bots, seats = len(field.bots), field.seats
    if bots < seats:
        return 0
    each = 2 * ceil((bots - 1) / (seats - 1))
    wanted = each * len(field.challengers) if field.challengers else ceil(each / seats) * bots
    return min(wanted, _group_count(bots, len(field.challengers), seats))


def _group_count(bots: int, challengers: int, seats: int) -> int:
    return comb(bots, seats) - (comb(bots - challengers, seats) if challengers else 0)


def _count(field: Field, drawn: Sequence[Groups]) -> int:
    if not field.sampled:
        return _group_count(len(field.bots), len(field.challengers), field.seats) * field.seats * field.rounds
    return field.count_games(drawn, _sample_size(field))


def _describe(field: Field) -> str:
    plan = counted(field.rounds, "round")
    if field.challengers:
        plan += f", {counted(len(field.challengers), 'challenger')}"
    if field.sampled:
        every = _group_count(len(field.bots), len(field.challengers), field.seats)
        plan += f", each round a balanced sample of {_sample_size(field):,} of the {every:,} possible groups"
    return plan


ROUND_ROBIN = Format(_waves, _count, _describe)
GAUNTLET = ROUND_ROBIN._replace(required_key=("challengers", "[NAME]"))
