"""Knockout: a match is `rounds` rounds, and the worse half of its bots go out.

A tie on points goes to fewer forfeits, then to the higher total score, then to the bot that the draw put first.
Where void games could have changed who goes on, the bot that had them in more groups goes out. If that tells nothing
yet, all go on once, and meet others.

With qualifiers the draw is seeded: the byes go to the best, and the best two can meet only in the final.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count, islice

from arena.formats.interface import Field, Format, Group, Groups, History, Meeting, Pairing, Wave
from arena.formats.void_games import VoidGames
from arena.rating.points import points
from arena.rating.result import Result
from arena.text import counted

_LAST_STAGES = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}


class _Scoreboard:
    """Running totals for each bot in each group."""

    def __init__(self) -> None:
        self.games: Counter[frozenset[str]] = Counter()
        self.voids = VoidGames()
        self._totals: dict[tuple[frozenset[str], str], tuple[float, int, int]] = defaultdict(lambda: (0, 0, 0))

    def add(self, results: Iterable[Result]) -> None:
        for result in results:
            self.voids.add(result)
            if result.void:
                continue
            group = frozenset(result.bots)
            self.games[group] += 1
            for seat, gained in enumerate(points(result)):
                earned, minus_forfeits, scored = self._totals[group, result.bots[seat]]
                minus_forfeits -= bool(result.forfeits and result.forfeits[seat])
                # In whole millionths, since a sum of floats depends on the order in which games finished.
                scored += round(result.scores[seat] * 1e6) if result.scores else 0
                self._totals[group, result.bots[seat]] = earned + gained, minus_forfeits, scored

    def totals(self, group: Group, bot: str) -> tuple[float, int, int]:
        return self._totals[frozenset(group), bot]

    def advancing(
        self, groups: Groups, seats: int, present: Collection[str], earlier: Sequence[Groups] = ()
    ) -> list[Group]:
        """For each group of a wave, who goes on, best first. Those whose opponent has left get a walkover."""
        entered = sum(map(len, groups))
        to_drop = entered - seats or seats - 1
        most = seats // 2 if entered > seats else to_drop
        winners = []
        for group in groups:
            ranked = [bot for bot in group if bot in present]
            ranked.sort(key=lambda bot: self.totals(group, bot), reverse=True)
            dropped = min(most, to_drop) if len(ranked) == seats else 0
            to_drop -= dropped
            if dropped and self._turns_on_void_games(group, ranked[-dropped - 1], ranked[-dropped]):
                met = any({*group} == {*other} for wave in earlier for other in wave)
                if len(groups) > 1 and not met and max(map(self.voids.groups_of, group)) == 1:
                    dropped = 0
                else:
                    ranked.sort(key=lambda bot: (self.voids.groups_of(bot), not self.voids.finished[bot]))
            winners.append(tuple(ranked[: len(ranked) - dropped]))
        return winners

    def _turns_on_void_games(self, group: Group, last_in: str, first_out: str) -> bool:
        at_stake = self.voids.in_group[frozenset(group)] * (len(group) - 1)
        return bool(at_stake) and self.totals(group, last_in)[0] - self.totals(group, first_out)[0] <= at_stake


def _in_order(winners: Groups, seats: int) -> list[str]:
    """The bots that go on. Those of an undecided match are put far apart, so that they meet others."""
    order = [bot for group in winners for bot in (group[:1] if len(group) == seats else group)]
    for group in (group for group in winners if len(group) == seats):
        for bot in group[1:]:
            order.insert(len(order) if 2 * order.index(group[0]) < len(order) else 0, bot)
    return order


def _waves(field: Field, history: History) -> Iterator[Iterable[Pairing]]:
    scoreboard = _Scoreboard()
    draw = field.shuffled(field.bots, "knockout")
    seeding = list(dict.fromkeys([*(bot for bot in field.seeding if bot in field.bots), *draw]))
    if not history.waves:
        history.add(_seeded_draw(seeding, field.seats) if field.seeding else _draw(draw, field.seats))
    for number in count(1):
        groups = history.waves[number - 1]
        matches = field.playable(groups)
        yield (Pairing(group, round) for round in range(1, field.rounds + 1) for group in matches)
        if number == len(history.waves):
            scoreboard.add(history.new_results())
            winners = scoreboard.advancing(groups, field.seats, field.bots, history.waves[:-1])
            remaining = _in_order(winners, field.seats)
            if len(remaining) < field.seats:
                return
            history.add(_next_seeded(winners, seeding, field.seats) if field.seeding else _draw(remaining, field.seats))


def _seeded_draw(best_first: Sequence[str], seats: int) -> list[Group]:
    """Draw one wave. The best have the byes, and the others are dealt to the matches forwards, then backwards."""
    matches = _match_count(len(best_first), seats)
    byes = len(best_first) - matches * seats
    rows = [best_first[start : start + matches] for start in range(byes, len(best_first), matches)]
    dealt = zip(*(row[::-1] if number % 2 else row for number, row in enumerate(rows)), strict=True)
    groups: list[Group] = [*((bot,) for bot in best_first[:byes]), *dealt]
    if seats > 2:
        return groups
    order = [0]
    while len(order) < len(groups):
        order = [place for first in order for place in (first, 2 * len(order) - 1 - first)]
    return [groups[place] for place in order]


def _next_seeded(winners: Groups, seeding: Sequence[str], seats: int) -> list[Group]:
    """A later wave. A whole bracket of pairs stands, and any other is seeded again. A group has its best seed first."""
    place = {bot: number for number, bot in enumerate(seeding)}.__getitem__
    remaining = _in_order(winners, seats)
    is_whole = seats == 2 and len(remaining) == len(winners) and len(winners).bit_count() == 1
    if is_whole or any(len(group) == seats for group in winners):
        return [tuple(sorted(group, key=place)) for group in _draw(remaining, seats)]
    return _seeded_draw(sorted(remaining, key=place), seats)


def _draw(remaining: Sequence[str], seats: int) -> list[Group]:
    """Draw one wave. Neighbours meet, and the byes are spread evenly among the matches."""
    matches = _match_count(len(remaining), seats)
    groups = len(remaining) - matches * (seats - 1)
    bots = iter(remaining)
    sizes = [seats if number * matches % groups < matches else 1 for number in range(groups)]
    return [tuple(islice(bots, size)) for size in sizes]


def _match_count(remaining: int, seats: int) -> int:
    if seats == 2:
        # Down to a power of two, so that all the byes fall in the first wave.
        return remaining - (1 << ((remaining - 1).bit_length() - 1))
    return max(1, min(remaining // seats, -((seats - remaining) // (seats // 2))))


def _count(field: Field, drawn: Sequence[Groups]) -> int:
    waves = list(drawn) or [_draw(field.bots, field.seats)]
    while True:
        remaining = [bot for group in _Scoreboard().advancing(waves[-1], field.seats, field.bots) for bot in group]
        if len(remaining) < field.seats:
            return sum(len(field.playable(groups)) for groups in waves) * field.rounds * field.seats
        waves.append(_draw(remaining, field.seats))


def _summarize(
    bots: Collection[str], seats: int, rounds: int, drawn: Sequence[Groups], results: Iterable[Result]
) -> tuple[Wave, ...]:
    scoreboard = _Scoreboard()
    scoreboard.add(results)
    present = set(bots)
    waves = []
    for number, groups in enumerate(drawn, 1):
        matches = []
        for group, advancing in zip(
            groups, scoreboard.advancing(groups, seats, present, drawn[: number - 1]), strict=True
        ):
            games, void = scoreboard.games[frozenset(group)], scoreboard.voids.in_group[frozenset(group)]
            if number < len(drawn):
                # A wave once drawn stands, whatever has been redone or disqualified since.
                advancing = tuple(bot for later in drawn[number] for bot in later if bot in group)
            elif len(group) == seats and present.issuperset(group) and games + void < rounds * seats:
                advancing = ()
            earned = tuple(scoreboard.totals(group, bot)[0] for bot in group)
            matches.append(Meeting(group, earned, games, advancing, void))
        undecided = any(len(match.winners) == seats for match in matches)
        title = (seats == 2 and not undecided and _LAST_STAGES.get(len(matches))) or f"Stage {number}"
        waves.append(Wave(title, tuple(matches)))
    return tuple(waves)


def places(bots: Collection[str], waves: Sequence[Wave]) -> dict[str, int]:
    """Each bot's place by how far it got: 1, 2, 3, 3, 5 and so on. The losers of a final rank by its points."""
    reached = dict.fromkeys(bots, (0.0, 0.0))
    played = {bot for wave in waves for match in wave.matches if match.games for bot in match.bots}
    for number, wave in enumerate(waves, 1):
        for match in wave.matches:
            for bot, earned in zip(match.bots, match.points, strict=True):
                if bot in reached:
                    still_in = bot in match.winners or not match.winners
                    if match.void and not (still_in or bot in played):
                        reached[bot] = 0, 0  # It got this far on byes and void games alone.
                        continue
                    last_match = len(wave.matches) == 1 and not still_in
                    reached[bot] = number + still_in / 2, earned if last_match else 0
    best_first = sorted(reached.values(), reverse=True)
    return {bot: best_first.index(stage) + 1 for bot, stage in reached.items()}


def _describe(field: Field) -> str:
    return f"{'seeded, ' * bool(field.seeding)}{counted(field.rounds, 'round')} a match"


KNOCKOUT = Format(_waves, _count, _describe, follows_results=True, summarize=_summarize, places=places)
