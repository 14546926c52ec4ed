"""What a format is given, and what it gives back."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeAlias

from arena.games import Chance
from arena.rating.result import Result

Group: TypeAlias = tuple[str, ...]
"""Bots that meet. A bot alone has a bye."""

Groups: TypeAlias = Sequence[Group]


class Pairing(NamedTuple):
    """A group's meeting in one round: a game from each seat."""

    bots: Group
    round: int


class Meeting(NamedTuple):
    """A group's meeting in a wave, for reports.

    A game gives a point for each bot beaten and half for each tied with. `winners` have the most points or, in a
    bracket, go on. They are best first, and there are none until they are known.
    """

    bots: Group
    points: tuple[float, ...]
    games: int
    winners: Group = ()
    void: int = 0
    """Its void games, which are not among `games`."""


class Wave(NamedTuple):
    """A round of a Swiss, or a stage of a knockout with its matches in the bracket's order."""

    title: str
    matches: tuple[Meeting, ...]


class History(Protocol):
    """What has been drawn and played."""

    @property
    def waves(self) -> Sequence[Groups]: ...

    def add(self, groups: Groups) -> None:
        """Store the next wave. It never changes afterwards."""

    def new_results(self) -> Iterable[Result]:
        """The games that count, and the void ones, that no earlier call gave."""


@dataclass(frozen=True, slots=True)
class Field:
    """Who plays, and on what terms. `bots` is sorted, so that the order of listing changes nothing."""

    bots: Group
    seats: int
    rounds: int
    chance: Callable[..., Chance]
    """Gives a stream of draws that depends only on the seed and on the words passed to it."""
    budget: int = 0
    challengers: Group = ()
    sampled: bool = False
    rounds_in_a_row: int = 1
    """How many rounds of a pairing to play in a row."""
    top: int = 0
    """How many of the first places to play for, or 0 for all."""
    newcomers: Sequence[tuple[str, int]] = ()
    """Each bot that joined after play began, with the number of waves drawn before it. Some may have left again."""
    seeding: Group = ()
    """The qualifiers, the best first. Some may not be among `bots`."""

    def shuffled(self, bots: Iterable[str], *purpose: str) -> list[str]:
        order = sorted(bots)
        self.chance(*purpose).shuffle(order)
        return order

    def playable(self, groups: Groups) -> list[Group]:
        """The groups that fill the seats with bots still in the field."""
        present = set(self.bots)
        return [group for group in groups if len(group) == self.seats and present.issuperset(group)]

    def count_games(self, drawn: Sequence[Groups], groups_per_round: int) -> int:
        """The games of all the rounds, where each round is a wave and only the first ones are `drawn`."""
        known = [len(self.playable(groups)) for groups in drawn[: self.rounds]]
        return (sum(known) + (self.rounds - len(known)) * groups_per_round) * self.seats


Summarize: TypeAlias = Callable[[Collection[str], int, int, Sequence[Groups], Iterable[Result]], tuple[Wave, ...]]
"""Makes the waves that a report shows, from the field, the seats, the rounds, the waves drawn and the results."""


class Format(NamedTuple):
    """All that one format decides. Code outside this package asks these, and never tests a format's name."""

    waves: Callable[[Field, History], Iterator[Iterable[Pairing]]]
    """Yields each wave's pairings. It is resumed only when all of them are played."""
    games: Callable[[Field, Sequence[Groups]], int]
    """The games that will count at the end, given the waves drawn so far."""
    describe: Callable[[Field], str]
    """A few words on its length, for the plan."""
    follows_results: bool = False
    """Whether its pairings depend on the results."""
    takes_newcomers: bool = False
    """Whether a bot may join or change once a wave is stored."""
    draws: Callable[[Field, Sequence[Groups]], int] = lambda field, drawn: 0
    """About how many waves are left to draw, if drawing one can take long."""
    required_key: tuple[str, str] | None = None
    """The key of the tournament file that it alone takes and needs, with an example value."""
    optional_keys: tuple[str, ...] = ()
    """The keys that it alone takes, and can do without."""
    has_rounds: bool = True
    """Whether `rounds` sets its length."""
    summarize: Summarize | None = None
    places: Callable[[Collection[str], Sequence[Wave]], dict[str, int]] | None = None
    """Each bot's place by how far it got, if its waves are a bracket. Otherwise the ratings give the order."""
