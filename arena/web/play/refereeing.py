"""The errand of one live game: the referee, the bots, and people whose moves come from the server.

The state never leaves this process. What does leave it, until the game is over, is each person's own Sight.
"""

import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, cast

from arena.config.model import Config
from arena.entries.entry import Entry
from arena.entries.snapshot import Snapshot
from arena.games import Game
from arena.referee.fault import Fault, Reason
from arena.referee.match import Step, play
from arena.referee.player import Player, Reply, Turn
from arena.referee.record import Record
from arena.runners.job import RunContext
from arena.runners.run import open_run
from arena.tournament.seeds import Seeds, draw_seed
from arena.web.errands import Line
from arena.web.play.offers import offered_games

Bot: TypeAlias = Snapshot | Path
"""One of the league's, or a builtin's files."""
# No bot can forfeit so, and no such record is stored.
_LEFT = cast(Reason, "left")


class Sight(NamedTuple):
    """What one seat may know of a step. `glimpse` is what a text view shows for a moment only."""

    picture: Mapping[str, Any]
    told: Sequence[str]
    legal: Sequence[str]
    glimpse: Sequence[str]


class Frame(NamedTuple):
    step: int
    movers: Sequence[int]
    to_move: Sequence[int]
    sights: Mapping[int, Sight]


class Choice(NamedTuple):
    """A person's move, or None if they have left."""

    seat: int
    move: str | None


def referee(
    league: Config, line: Line, context: RunContext, game: str, names: list[str], bots: dict[int, Bot]
) -> Record:
    """Each game draws its own seed, so nothing that it shows bears on the league's deals."""
    config = offered_games(league)[game]
    setup = Seeds(draw_seed(), config.game, config.settings).single(names, 1 + secrets.randbelow(config.rounds))
    people = [seat for seat in range(len(names)) if seat not in bots]
    choices: dict[int, list[str | None]] = {seat: [] for seat in people}
    players: dict[int, Player] = {seat: _Person(line, seat, choices) for seat in people}

    def watch(step: Step) -> None:
        to_move = [] if step.over else list(step.state.to_move())
        sights = {seat: _sight(config.game, step, seat, seat in to_move) for seat in people}
        line.send(Frame(step.number, [move.seat for move in step.moves], to_move, sights))

    with open_run(config, within=context) as run:
        run.add(
            {names[seat]: bot if isinstance(bot, Snapshot) else Entry(names[seat], bot) for seat, bot in bots.items()}
        )
        run.build()
        run.check_all_can_play()
        players |= {seat: run.player(names[seat]) for seat in bots}
        return play(config.game, setup, [players[seat] for seat in sorted(players)], config.limits, watch)


def _sight(game: Game, step: Step, seat: int, to_move: bool) -> Sight:
    """Another seat's move and its comment may be secrets, so only the game's own narration tells of them."""
    state = step.state
    told = list(game.narrate(state, seat, step.since))
    told = told or [f"Seat {seat} plays {move.move}." for move in step.moves if move.seat == seat]
    legal = list(state.legal(seat)) if to_move else []
    return Sight(game.picture(state, seat), told, legal, list(game.glimpse(state)))


class _Person(Player):
    """People have no clock here. Where seats move together, their choices may come in any order."""

    def __init__(self, line: Line, seat: int, choices: Mapping[int, list[str | None]]) -> None:
        self._line = line
        self._seat = seat
        self._choices = choices

    def move(self, turn: Turn) -> Reply:
        while not self._choices[self._seat]:
            seat, move = self._line.receive()
            self._choices[seat].append(move)
        if (move := self._choices[self._seat].pop(0)) is None:
            raise Fault(_LEFT, "The player left the game.")
        return Reply(move)
