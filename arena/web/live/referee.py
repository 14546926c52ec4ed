"""The child process of one live game: the referee, the bots, and people whose moves come from the server.

The state never leaves this process. What does leave it, until the game is over, is each person's own SeatView.
"""

import secrets
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, cast

from arena.config.model import Config
from arena.games import Chance, Game, State
from arena.games.interface import shows_secrets
from arena.league.child_process import Pipe
from arena.referee.fault import Fault, Reason
from arena.referee.match import Step, play
from arena.referee.player import Player, Reply, Turn
from arena.referee.record import Record
from arena.reports.narration import free_form_seats, narration
from arena.runners.job import RunContext
from arena.runners.run import BotSource, open_run
from arena.text import printable, shorten
from arena.tournament.seeds import Seeds, draw_seed
from arena.web.live.offers import offered_games

# No bot can forfeit so, and no such record is stored.
_LEFT = cast(Reason, "left")
_MAX_NARRATION_LENGTH = 8000
_MAX_REFUSAL_LENGTH = 1000


class SeatView(NamedTuple):
    """What one seat may know of a step. `glimpse` is what a text view shows for a moment only.

    A seat that must act has `legal` moves, or else an `example` of a free-form move.
    """

    picture: Mapping[str, Any]
    narration: Sequence[str]
    legal: Sequence[str]
    example: str | None
    glimpse: Sequence[str]


class RefusedMove(NamedTuple):
    """The game's words on a free-form move that is not legal. The seat still owes its move."""

    seat: int
    reason: str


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
    moves = _MoveQueues(config.game, pipe, people)
    players: dict[int, Player] = {seat: _BrowserPlayer(seat, moves) for seat in people}
    # A plug-in with no chance may only be drawing the board from each side, and has nothing hidden to remember.
    has_secrets, may_test_memory = False, bool(config.game.has_secrets or config.game.hidden_deal)

    def watch(step: Step) -> None:
        nonlocal has_secrets
        has_secrets = has_secrets or (may_test_memory and shows_secrets(config.game, step.state, step.since))
        to_move = [] if step.over else list(step.state.to_move())
        views = {seat: _seat_view(config.game, step, seat, seat in to_move, moves.free_form) for seat in people}
        moves.state, moves.free_form = step.state, free_form_seats(step)
        pipe.send(StepUpdate(step.number, [move.seat for move in step.moves], to_move, views, has_secrets))

    with open_run(config, within=context) as run:
        run.add({names[seat]: bot for seat, bot in bots.items()})
        run.build()
        run.check_all_can_play()
        players |= {seat: run.player(names[seat]) for seat in bots}
        return play(config.game, setup, [players[seat] for seat in sorted(players)], config.limits, watch)


def _seat_view(game: Game, step: Step, seat: int, to_move: bool, were_free_form: Collection[int]) -> SeatView:
    """What a seat is shown. Another's move and comment may be secrets, so only the game's narration tells of them."""
    state = step.state
    told = narration(game, step, seat, were_free_form, _MAX_NARRATION_LENGTH)
    legal = state.legal(seat) if to_move else ()
    example = state.sample(seat, Chance(secrets.randbits(64))) if legal is None else None
    return SeatView(game.picture(state, seat), told, list(legal or ()), example, list(game.glimpse(state)))


class _MoveQueues:
    """The people's moves. The server sends each `(seat, move)` in any order, with None for one who left.

    A free-form move is checked as it comes, so nobody has to wait for another person to learn of a mistake.
    """

    state: State

    def __init__(self, game: Game, pipe: Pipe, people: Sequence[int]) -> None:
        self.free_form: Collection[int] = ()
        """The seats whose move in this step is free-form."""
        self._game, self._pipe = game, pipe
        self._moves: dict[int, list[str | None]] = {seat: [] for seat in people}

    def take(self, wanted: int) -> str | None:
        while not self._moves[wanted]:
            seat, move = self._pipe.receive()
            try:
                is_typed = move is not None and seat in self.free_form
                self._moves[seat].append(self._game.read_move(self.state, seat, move.strip()) if is_typed else move)
            except ValueError as error:
                reason = printable(shorten(str(error), _MAX_REFUSAL_LENGTH))
                self._pipe.send(RefusedMove(seat, reason or "That is not a legal move."))
        return self._moves[wanted].pop(0)


class _BrowserPlayer(Player):
    """A person, who has no clock."""

    def __init__(self, seat: int, moves: _MoveQueues) -> None:
        self._seat = seat
        self._moves = moves

    def move(self, turn: Turn) -> Reply:
        if (move := self._moves.take(self._seat)) is None:
            raise Fault(_LEFT, "The player left the game.")
        return Reply(move)
