"""Swiss: in each round, bots with about the same points meet, and none twice while that can be avoided."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from arena.formats.interface import Field, Format, Group, Groups, History, Meeting, Pairing, Wave
from arena.formats.matching import perfect_matching
from arena.rating.points import points
from arena.rating.result import Result
from arena.text import counted


def _waves(field: Field, history: History) -> Iterator[Iterable[Pairing]]:
    earned: dict[str, float] = defaultdict(float)
    played: Counter[str] = Counter()
    met: Counter[Group] = Counter()
    for round in range(1, field.rounds + 1):
        if round > len(history.waves):
            for result in (result for result in history.new_results() if not result.void):
                played.update(result.bots)
                for bot, gained in zip(result.bots, points(result), strict=True):
                    earned[bot] += gained
            # By points a game, so that a bye neither helps nor harms. A bot yet to play is in the middle.
            mean = {bot: earned[bot] / played[bot] if played[bot] else (field.seats - 1) / 2 for bot in field.bots}
            order = sorted(field.shuffled(field.bots, "swiss", str(round)), key=lambda bot: -mean[bot])
            history.add(_draw(order, field.seats, met))
        groups = history.waves[round - 1]
        for group in groups:
            met.update(combinations(sorted(group), min(2, len(group))))
        yield [Pairing(group, round) for group in field.playable(groups)]


def _draw(order: list[str], seats: int, met: Counter[Group]) -> list[Group]:
    """Draw one round. `order` is best first. `met` counts each sorted pair's meetings, and each lone bot's byes."""
    bye_order = sorted(reversed(order), key=lambda bot: met[bot,])  # noqa: C414 (ties go to the weakest)
    if seats == 2:
        return _pair(order, met, [bot for bot in bye_order if met[bot,] == met[bye_order[0],]])
    byes = bye_order[: len(order) % seats]
    waiting = [bot for bot in order if bot not in byes]
    groups = []
    while waiting:
        group = [waiting.pop(0)]
        while len(group) < seats:
            group.append(min(waiting, key=lambda bot: sum(met[min(bot, other), max(bot, other)] for other in group)))
            waiting.remove(group[-1])
        groups.append(tuple(group))
    return groups + [(bot,) for bot in byes]


def _pair(order: list[str], met: Counter[Group], may_have_bye: list[str]) -> list[Group]:
    """Pair neighbours, allowing as few earlier meetings to a pair as still pairs everybody."""
    place = {bot: number for number, bot in enumerate(order)}
    bye = len(order)
    meetings: list[dict[int, int]] = [{} for _ in order]
    for group, count in met.items():
        if len(group) == 2 and group[0] in place and group[1] in place:
            one, other = place[group[0]], place[group[1]]
            meetings[one][other] = meetings[other][one] = count
    # The bye is one more player, whom only those who have had the fewest may meet.
    byes = dict.fromkeys(place[bot] for bot in may_have_bye) if len(order) % 2 else {}
    for most in sorted({0, *(count for row in meetings for count in row.values())}):
        candidates: list[Iterable[int]] = [
            _Opponents(number, len(order), row, most, number in byes) for number, row in enumerate(meetings)
        ]
        first = []
        if byes:
            candidates.append(byes)
            first = [bye]
        if pairs := perfect_matching(candidates, first):
            return sorted((tuple(order[one] for one in pair if one != bye) for pair in pairs), key=len, reverse=True)
    return []


@dataclass(frozen=True, slots=True)
class _Opponents:
    """Whom the bot at `place` may meet: the least met first, then the nearest, then the better. The bye comes last.

    They are listed only as far as they are asked for, which is seldom far.
    """

    place: int
    bots: int
    met: dict[int, int]
    most: int
    may_have_bye: bool

    def __iter__(self) -> Iterator[int]:
        place, met = self.place, self.met
        for distance in range(1, self.bots):
            for other in (place - distance, place + distance):
                if 0 <= other < self.bots and other not in met:
                    yield other
        again = [other for other, count in met.items() if count <= self.most]
        yield from sorted(again, key=lambda other: (met[other], abs(other - place), other))
        if self.may_have_bye:
            yield self.bots


def _count(field: Field, drawn: Sequence[Groups]) -> int:
    return field.count_games(drawn, len(field.bots) // field.seats)


def _summarize(
    bots: Collection[str], seats: int, rounds: int, drawn: Sequence[Groups], results: Iterable[Result]
) -> tuple[Wave, ...]:
    earned: dict[tuple[int, str], float] = defaultdict(float)
    played: Counter[tuple[int, str]] = Counter()
    void: Counter[tuple[int, str]] = Counter()
    for result in results:
        if result.void:
            void.update((result.round, bot) for bot in result.bots)
            continue
        for bot, gained in zip(result.bots, points(result), strict=True):
            earned[result.round, bot] += gained
            played[result.round, bot] += 1

    def match(round: int, group: Group) -> Meeting:
        totals, games = tuple(earned[round, bot] for bot in group), played[round, group[0]]
        is_over = games and games + void[round, group[0]] >= len(group)
        winners = tuple(bot for bot in group if is_over and earned[round, bot] == max(totals))
        return Meeting(group, totals, games, winners, void[round, group[0]])

    return tuple(
        Wave(f"Round {round}", tuple(match(round, group) for group in groups))
        for round, groups in enumerate(drawn[:rounds], 1)
    )


SWISS = Format(
    _waves,
    _count,
    lambda field: counted(field.rounds, "round"),
    follows_results=True,
    draws=lambda field, drawn: max(0, field.rounds - len(drawn)),
    summarize=_summarize,
)
