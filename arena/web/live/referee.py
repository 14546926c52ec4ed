"""The child process of one live game: the referee, the bots, and people whose moves come from the server.

The state never leaves this process. What does leave it, until the game is over, is each person's own SeatView.
"""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from arena.config.model import Config
from arena.games import Game
from arena.games.interface import shows_secrets
from arena.league.child_process import Pipe
from arena.referee.fault import Fault, Reason
from arena.referee.match import Step, play
from arena.referee.player import Player, Reply, Turn
from arena.referee.record import Record
from arena.runners.job import RunContext
from arena.runners.run import BotSource, open_run
from arena.tournament.seeds import Seeds, draw_seed
from arena.web.live.offers import offered_games

# No bot can forfeit so, and no such record is stored.
_LEFT = cast(Reason, "left")


class SeatView(NamedTuple):
    """What one seat may know of a step. `glimpse` is what a text view shows for a moment only."""

    picture: Mapping[str, Any]
    narration: Sequence[str]
    legal: Sequence[str]
    glimpse: Sequence[str]


class StepUpdate(NamedTuple):
    step: int
    movers: Sequence[int]
    to_move: Sequence[int]
    views: Mapping[int, SeatView]
    has_secrets: bool
    """Whether the game has hidden anything from a seat so far."""


def run_game(
    league: Config, pipe: Pipe, context: RunContext, game: str, names: list[str], bots: dict[int, BotSource]
) -> Record:
    """Play one game. It draws its own seed, so nothing that it shows bears on the league's deals."""
    config = offered_games(league)[game]
    setup = Seeds(draw_seed(), config.game, config.settings).single(names, 1 + secrets.randbelow(config.rounds))
    people = [seat for seat in range(len(names)) if seat not in bots]
    moves: dict[int, list[str | None]] = {seat: [] for seat in people}
    players: dict[int, Player] = {seat: _BrowserPlayer(pipe, seat, moves) for seat in people}
    # A plug-in with no chance may only be drawing the board from each side, and has nothing hidden to remember.
    has_secrets, may_test_memory = False, bool(config.game.has_secrets or config.game.hidden_deal)

    def watch(step: Step) -> None:
        nonlocal has_secrets
        has_secrets = has_secrets or (may_test_memory and shows_secrets(config.game, step.state, step.since))
        to_move = [] if step.over else list(step.state.to_move())
        views = {seat: _seat_view(config.game, step, seat, seat in to_move) for seat in people}
        pipe.send(StepUpdate(step.number, [move.seat for move in step.moves], to_move, views, has_secrets))

    with open_run(config, within=context) as run:
        run.add({names[seat]: bot for seat, bot in bots.items()})
        run.build()
        run.check_all_can_play()
        players |= {seat: run.player(names[seat]) for seat in bots}
        return play(config.game, setup, [players[seat] for seat in sorted(players)], config.limits, watch)


def _seat_view(game: Game, step: Step, seat: int, to_move: bool) -> SeatView:
    """What a seat is shown. Another's move and comment may be secrets, so only the game's narration tells of them."""
    state = step.state
    narration = list(game.narrate(state, seat, step.since))
    narration = narration or [f"Seat {seat} plays {move.move}." for move in step.moves if move.seat == seat]
    legal = list(state.legal(seat) or ()) if to_move else []
    return SeatView(game.picture(state, seat), narration, legal, list(game.glimpse(state)))


class _BrowserPlayer(Player):
    """A person, who has no clock. The server sends each `(seat, move)` in any order, with None for one who left."""

    def __init__(self, pipe: Pipe, seat: int, moves: Mapping[int, list[str | None]]) -> None:
        self._pipe = pipe
        self._seat = seat
        self._moves = moves

    def move(self, turn: Turn) -> Reply:
        while not self._moves[self._seat]:
            seat, move = self._pipe.receive()
            self._moves[seat].append(move)
        if (move := self._moves[self._seat].pop(0)) is None:
            raise Fault(_LEFT, "The player left the game.")
        return Reply(move)
