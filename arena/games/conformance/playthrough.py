"""Plays and keeps one game's steps, so that the checks can return to any position or branch off from it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from arena.games.chance import Chance
from arena.games.interface import Game, State, accept_move, random_move
from arena.games.options import Options


class ConformanceError(AssertionError):
    """The error for a game that breaks the contract of the Game interface."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise ConformanceError(problem)


class PlayedStep(NamedTuple):
    """One step of a playthrough: its moves, or else the seat that forfeited in it."""

    moves: Mapping[int, str]
    forfeit: int | None = None


class CountingChance(Chance):
    """A Chance that counts its draws. Draw number `changed` gets another result, and all others stay the same."""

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


class Simulation:
    """A game in progress with no players, taken step by step as the referee would."""

    def __init__(self, game: Game, options: Options, seats: int, chance: CountingChance) -> None:
        self.chance = chance
        self.options = deepcopy(options)
        self.state: State = game.start(self.options, seats, chance)
        self.playing = list(range(seats))
        self.since = 0
        """The number of the last step's first event."""
        self._stopped = False

    def to_move(self) -> list[int]:
        return [] if self._stopped else list(self.state.to_move())

    def allows(self, step: PlayedStep) -> bool:
        """Whether `step` is legal in this position."""
        seats = self.to_move()
        if step.forfeit is not None:
            return step.forfeit in seats
        return seats == list(step.moves) and all(self.accepts(seat, move) for seat, move in step.moves.items())

    def accepts(self, seat: int, move: str) -> bool:
        try:
            accept_move(self.state, seat, move)
        except ValueError:
            return False
        return True

    def offer(self, seat: int) -> dict[str, object]:
        """What a seat that must act is offered: its listed moves, or else a sample that is always drawn alike."""
        legal = self.state.legal(seat)
        return {"sample": self.state.sample(seat, Chance(0))} if legal is None else {"legal": list(legal)}

    def choices(self, seat: int, random: Random, samples: int = 1) -> Sequence[str]:
        """The listed moves, or else some samples in their plain form."""
        if (legal := self.state.legal(seat)) is not None:
            return legal
        return [random_move(self.state, seat, Chance(random.getrandbits(64))) for _ in range(samples)]

    def take(self, step: PlayedStep) -> None:
        self.since = len(self.state.events)
        if step.forfeit is None:
            self.state.play(step.moves)
        else:
            self.playing.remove(step.forfeit)
            self.state.events.append(f"forfeited {step.forfeit}")
            self._stopped = len(self.playing) < 2 or not self.state.forfeit([step.forfeit])

    def position(self) -> object:
        """All that the referee can see now, except the events of earlier steps."""
        state = self.state
        legal = {seat: self.offer(seat) for seat in self.to_move()}
        views = [(list(state.view(seat)), state.merit(seat)) for seat in self.playing]
        return legal, views, list(state.scores), state.events[self.since :]


@dataclass
class Playthrough:
    """One random game: how it started, its steps, and what was seen at each."""

    game: Game
    options: Options
    seats: int
    deal: int
    """The seed of the game's chance."""
    steps: list[PlayedStep] = field(default_factory=list)
    positions: list[object] = field(default_factory=list)
    """The position at the start, and after each step."""
    draws: list[int] = field(default_factory=list)
    """The number of draws on chance so far, at each of `positions`."""
    event_kinds: list[frozenset[str]] = field(default_factory=list)
    """For each step, the first words of its events."""

    def replay_to(self, count: int, changed_draw: int | None = None) -> Simulation:
        """A new simulation after the first `count` steps, with another result for draw number `changed_draw`."""
        simulation = Simulation(self.game, self.options, self.seats, CountingChance(self.deal, changed_draw))
        for step in self.steps[:count]:
            simulation.take(step)
        return simulation

    def sample(self, random: Random, count: int) -> Iterator[int]:
        """The numbers of up to `count` steps. It takes each kind of step in turn, so a rare phase is not missed."""
        by_kind = defaultdict(list)
        for number, kind in enumerate(self.event_kinds):
            by_kind[kind].append(number)
        groups = [random.sample(numbers, len(numbers)) for numbers in by_kind.values()]
        random.shuffle(groups)
        for _ in range(min(count, len(self.event_kinds))):
            group = groups.pop(0)
            yield group.pop()
            if group:
                groups.append(group)
