"""One game's steps, kept so that the checks can return to any position or branch off from it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from arena.games.chance import Chance
from arena.games.interface import Game, State
from arena.games.options import Options


class ConformanceError(AssertionError):
    """A game broke a promise of the Game interface."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise ConformanceError(fault)


class Step(NamedTuple):
    """The moves of one step, or else the seat that forfeited in it."""

    moves: Mapping[int, str]
    forfeit: int | None = None


class Deal(Chance):
    """The draws of one seed, counted. Draw number `changed` comes out otherwise, and all the rest the same."""

    def __init__(self, seed: int, changed: int | None = None) -> None:
        super().__init__(seed)
        self.draws = 0
        self._changed = changed

    def below(self, count: int) -> int:
        drawn = super().below(count)
        self.draws += 1
        if self.draws == self._changed and count > 1:
            return (drawn + 1 + Random(self.draws).randrange(count - 1)) % count
        return drawn


class Run:
    """A game in progress, taken step by step as the referee would."""

    def __init__(self, game: Game, options: Options, seats: int, deal: Deal) -> None:
        self.deal = deal
        self.options = deepcopy(options)
        self.state: State = game.start(self.options, seats, deal)
        self.playing = list(range(seats))
        self.since = 0
        """Where the events of the last step begin."""
        self._stopped = False

    def to_move(self) -> list[int]:
        return [] if self._stopped else list(self.state.to_move())

    def allows(self, step: Step) -> bool:
        seats = self.to_move()
        if step.forfeit is not None:
            return step.forfeit in seats
        return seats == list(step.moves) and all(move in self.state.legal(seat) for seat, move in step.moves.items())

    def take(self, step: Step) -> None:
        self.since = len(self.state.events)
        if step.forfeit is None:
            self.state.play(step.moves)
        else:
            self.playing.remove(step.forfeit)
            self.state.events.append(f"forfeited {step.forfeit}")
            self._stopped = len(self.playing) < 2 or not self.state.forfeit([step.forfeit])

    def position(self) -> object:
        """All that the referee can see now, but for the events of earlier steps."""
        state = self.state
        legal = {seat: list(state.legal(seat)) for seat in self.to_move()}
        views = [(list(state.view(seat)), state.merit(seat)) for seat in self.playing]
        return legal, views, list(state.scores), state.events[self.since :]


@dataclass
class Playthrough:
    """`positions` and `draws` have an entry for the start and one after each step; `kinds` one for each step."""

    game: Game
    options: Options
    seats: int
    deal: int
    steps: list[Step] = field(default_factory=list)
    positions: list[object] = field(default_factory=list)
    draws: list[int] = field(default_factory=list)
    kinds: list[frozenset[str]] = field(default_factory=list)

    def run_to(self, count: int, changed_draw: int | None = None) -> Run:
        """A new run, after the first `count` steps."""
        run = Run(self.game, self.options, self.seats, Deal(self.deal, changed_draw))
        for step in self.steps[:count]:
            run.take(step)
        return run

    def sample(self, random: Random, count: int) -> Iterator[int]:
        """The numbers of up to `count` steps, taking each kind in turn, so that a rare phase is not missed."""
        by_kind = defaultdict(list)
        for number, kind in enumerate(self.kinds):
            by_kind[kind].append(number)
        groups = [random.sample(numbers, len(numbers)) for numbers in by_kind.values()]
        random.shuffle(groups)
        for _ in range(min(count, len(self.kinds))):
            group = groups.pop(0)
            yield group.pop()
            if group:
                groups.append(group)
