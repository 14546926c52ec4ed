"""What a format is given, and what it gives back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeAlias

from arena.games import Chance
from arena.rating.result import Result
from arena.store.metadata import TournamentMetadata

Group: TypeAlias = tuple[str, ...]
"""Bots that meet. A bot alone has a bye."""

Groups: TypeAlias = Sequence[Group]


class Pairing(NamedTuple):
    """A group's meeting in one round: a game from each seat."""

    bots: Group
    round: int


class Match(NamedTuple):
    """A group's meeting in a wave, for reports.

    A game gives a point for each bot beaten and half for each tied with. `through` is who goes on in a knockout,
    best first, and is empty until that is known.
    """

    bots: Group
    points: tuple[float, ...]
    games: int
    through: Group = ()


class Wave(NamedTuple):
    """A round of a Swiss, or a stage of a knockout with its matches in the bracket's order."""

    number: int
    matches: tuple[Match, ...]


class History(Protocol):
    """What has been drawn and played."""

    @property
    def waves(self) -> Sequence[Groups]: ...

    def add(self, groups: Groups) -> None:
        """Store the next wave, for good."""

    def new_results(self) -> Iterable[Result]:
        """The games that count and that no earlier call gave."""


@dataclass(frozen=True, slots=True)
class Field:
    """Who plays, and on what terms. `bots` is sorted, so that the order of listing changes nothing."""

    bots: Group
    seats: int
    rounds: int
    chance: Callable[..., Chance]
    """Gives the seed's own stream of draws for some words."""
    budget: int = 0
    challengers: Group = ()
    sampled: bool = False
    together: int = 1
    """How many rounds of a pairing to play in a row."""

    def shuffled(self, bots: Iterable[str], *purpose: str) -> list[str]:
        order = sorted(bots)
        self.chance(*purpose).shuffle(order)
        return order

    def playable(self, groups: Groups) -> list[Group]:
        """The groups that fill the seats with bots still in the field."""
        present = set(self.bots)
        return [group for group in groups if len(group) == self.seats and present.issuperset(group)]


class Format(NamedTuple):
    """`waves` yields each wave's pairings, and is resumed only when all of them are played."""

    waves: Callable[[Field, History], Iterator[Iterable[Pairing]]]
    games: Callable[[Field, Sequence[Groups]], int]
    """The games that will count at the end, given the waves drawn so far."""
    describe: Callable[[Field], str]
    follows_results: bool = False
    review: Callable[[TournamentMetadata, Sequence[Groups], Iterable[Result]], tuple[Wave, ...]] | None = None
