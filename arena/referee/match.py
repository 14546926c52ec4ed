"""Referees one game."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from arena.errors import GameError
from arena.games import Chance, Game, State
from arena.games.interface import CommentedState, parse_move
from arena.games.settings import options_for_bots
from arena.referee.fault import Fault, Forfeit
from arena.referee.limits import Limits
from arena.referee.player import Ending, Greeting, Player, Turn
from arena.referee.record import BY_FORFEIT, Move, Record, SeatResult, Setup
from arena.referee.time_control import TimeControl
from arena.text import printable, quoted, shorten

_REFUSED_MOVE = "The game refused its move."
_MAX_REFUSAL = 1000
_new = tuple.__new__
"""Makes a named tuple in half the time that its class takes, which counts for every move."""


@dataclass(frozen=True, slots=True)
class Step:
    """What one step did. Step 0 is the start. `state` goes on changing, so draw it now.

    The step's events begin at `state.events[since]`.
    """

    number: int
    state: State
    since: int
    moves: tuple[Move, ...]
    forfeits: dict[int, Forfeit]
    over: bool


Watcher: TypeAlias = Callable[[Step], None]


def play(game: Game, setup: Setup, players: Sequence[Player], limits: Limits, watch: Watcher | None = None) -> Record:
    """Play one game to its end. `watch` sees the start and every step."""
    try:
        return _Referee(game, setup, players, limits).play(watch)
    except Exception as error:
        if not isinstance(error, GameError) and _raised_by_game(error):
            trace = "".join(traceback.format_exception(error)).rstrip()
            raise GameError(f"the game {game.name} has a bug, and no bot is blamed for it:\n{trace}") from error
        raise
    finally:
        for player in players:
            player.leave()


def _raised_by_game(error: Exception) -> bool:
    """Whether `error` came from the game's code, or from the referee's use of what that returned."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if any(isinstance(frame.f_locals.get("self"), Game | State) for frame in frames):
        return True
    return all(frame.f_globals["__name__"] == __name__ for frame in frames)


class _Referee:
    """The referee of one game."""

    def __init__(self, game: Game, setup: Setup, players: Sequence[Player], limits: Limits) -> None:
        self.game = game
        self.setup = setup
        self.players = players
        self.limits = [player.own_limits(limits) for player in players]
        self.time_control = TimeControl(self.limits)
        self.state = game.start(setup.options, len(players), Chance(setup.deal))
        self.moves: list[Move] = []
        self.forfeits: dict[int, Forfeit] = {}
        self.cut_short = False
        self.events_sent = [0] * len(players)
        self.commented = self.state if isinstance(self.state, CommentedState) else None
        self.example_chances: dict[int, Chance] = {}

    def play(self, watch: Watcher | None) -> Record:
        state = self.state
        step = since = 0
        moves: list[Move] = []
        faults = self._greet()
        while True:
            seats = state.to_move() if not faults or self._forfeit(faults, step) else ()
            if watch:
                out = {seat: self.forfeits[seat] for seat in faults}
                watch(Step(step, state, since, tuple(moves), out, over=not seats))
                since = len(state.events)
            if not seats:
                return self._finish()
            step += 1
            moves, faults = self._ask(seats)
            if faults:
                moves = []  # They are neither played nor charged for.
            else:
                self.moves += moves
                if self.time_control.clocks:
                    self.time_control.charge(moves)
                if self.commented:
                    self.commented.read_comments({move.seat: move.comment for move in moves})
                first = moves[0]  # A comprehension costs several times as much.
                state.apply({first.seat: first.move} if len(moves) == 1 else {move.seat: move.move for move in moves})

    def _greet(self) -> dict[int, Fault]:
        faults, setup = {}, self.setup
        options = options_for_bots(self.game, setup.options)
        for seat, seed in enumerate(setup.seeds):
            try:
                greeting = Greeting(self.game.name, seat, len(setup.seeds), seed, options, self.limits[seat])
                self.players[seat].greet(greeting)
            except Fault as fault:
                faults[seat] = fault
        return faults

    def _ask(self, seats: Sequence[int]) -> tuple[list[Move], dict[int, Fault]]:
        state, time_control, moves, faults = self.state, self.time_control, [], {}
        for seat in seats:
            player, legal, example = self.players[seat], state.legal(seat), None
            if legal is None:
                legal, example = (), self._example(seat)
            elif not legal:
                raise ValueError(f"seat {seat} must act but has no legal move")
            events = state.events_for(seat, self.events_sent[seat])
            self.events_sent[seat] = len(state.events)
            move_ms, clock_ms = time_control.allowed[seat]
            turn = _new(Turn, (events, state.view(seat), legal, example, move_ms, clock_ms, time_control.clocks))
            try:
                move, ms, comment = player.move(turn)
                if move not in legal:
                    move = self._parse(seat, move, turn)
                moves.append(_new(Move, (seat, move, ms, comment)))
            except Fault as fault:
                faults[seat] = fault
        return moves, faults

    def _example(self, seat: int) -> str:
        """A free-form move. It is drawn from the seed that the seat knows, so it tells nothing of the deal."""
        chance = self.example_chances.setdefault(seat, Chance(self.setup.seeds[seat]))
        return self.state.sample(seat, chance)

    def _parse(self, seat: int, move: str, turn: Turn) -> str:
        """The plain form of a move that is not listed. It is a Fault unless the move is free-form and legal."""
        if turn.example is None:
            evidence = f"It played {quoted(move)}; the legal moves were: {shorten(' '.join(turn.legal[:60]), 100)}"
            raise Fault("illegal", self.players[seat].explain_illegal(move), evidence if move else "")
        try:
            return parse_move(self.state, seat, move)
        except ValueError as error:
            # The game's words may quote the move, so they are not for the public hint.
            why = printable(shorten(str(error), _MAX_REFUSAL)) or "no reason was given"
            raise Fault("illegal", _REFUSED_MOVE, f"It played {quoted(move)}: {why}") from None

    def _forfeit(self, faults: dict[int, Fault], step: int) -> bool:
        """Record one step's forfeits, and return whether the game goes on."""
        for seat, fault in faults.items():
            self.players[seat].confirm_fault(fault)
            self.forfeits[seat] = fault.forfeit(step)
            self.players[seat].leave()
            self.state.events.append(f"forfeited {seat}")
        self.cut_short = len(self.players) - len(self.forfeits) < 2 or not self.state.forfeit(list(faults))
        return not self.cut_short

    def _finish(self) -> Record:
        state, forfeits, setup = self.state, self.forfeits, self.setup
        seats = range(len(self.players))
        merits = [(0, forfeits[seat].step) if seat in forfeits else (1, state.merit(seat)) for seat in seats]
        best_first = sorted(merits, reverse=True)
        ranks = [best_first.index(merit) + 1 for merit in merits]
        results = []
        for seat, player in enumerate(self.players):
            if seat not in forfeits:
                player.finish(Ending(state.events_for(seat, self.events_sent[seat]), ranks))
            bot, seed = setup.bots[seat], setup.seeds[seat]
            results.append(SeatResult(bot, seed, state.scores[seat], ranks[seat], forfeits.get(seat), player.leave()))
        termination = BY_FORFEIT if self.cut_short else state.termination
        return Record(setup.id, setup.round, setup.options, setup.deal, tuple(results), tuple(self.moves), termination)
