"""Referees one game."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from arena.errors import GameError
from arena.games import Chance, Game, State
from arena.protocols import line as protocol
from arena.referee.limits import Limits
from arena.referee.player import Fault, Player
from arena.referee.record import Forfeit, Move, Record, SeatResult, Setup
from arena.text import quoted, shorten


@dataclass(frozen=True, slots=True)
class Step:
    """What one step did. Step 0 is the start. `state` is the live one, so draw it now.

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
        return _Match(game, setup, players, limits).play(watch)
    except Exception as error:
        if not isinstance(error, GameError) and _raised_by_game(error):
            account = "".join(traceback.format_exception(error)).rstrip()
            raise GameError(f"the game {game.name} has a bug, and no bot is blamed for it:\n{account}") from error
        raise
    finally:
        for player in players:
            player.leave()


def _raised_by_game(error: Exception) -> bool:
    """Whether `error` came from the game's code, or from the referee's use of what that returned."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if any(isinstance(frame.f_locals.get("self"), Game | State) for frame in frames):
        return True
    return all(frame.f_globals["__name__"] in (__name__, protocol.__name__) for frame in frames)


class _Match:
    def __init__(self, game: Game, setup: Setup, players: Sequence[Player], limits: Limits) -> None:
        self.game = game
        self.setup = setup
        self.players = players
        self.limits = limits
        self.move_ms = protocol.milliseconds(limits.move)
        self.state = game.start(setup.options, len(players), Chance(setup.deal))
        self.moves: list[Move] = []
        self.forfeits: dict[int, Forfeit] = {}
        self.events_sent = [0] * len(players)
        self.clocks = None if limits.game is None else [limits.game * 1000] * len(players)

    def play(self, watch: Watcher | None) -> Record:
        state = self.state
        step = since = 0
        moves: list[Move] = []
        faults = self._greet()
        while True:
            seats = state.to_move() if not faults or self._put_out(faults, step) else ()
            if watch:
                out = {seat: self.forfeits[seat] for seat in faults}
                watch(Step(step, state, since, tuple(moves), out, over=not seats))
                since = len(state.events)
            if not seats:
                return self._finish()
            step += 1
            moves, faults = self._ask(seats)
            if faults:
                moves = []
            else:
                self.moves += moves
                state.apply({move.seat: move.move for move in moves})

    def _greet(self) -> dict[int, Fault]:
        faults = {}
        for seat, lines in enumerate(protocol.greetings(self.game.name, self.setup, self.limits)):
            try:
                self.players[seat].greet(lines, self.limits.startup)
            except Fault as fault:
                faults[seat] = fault
        return faults

    def _ask(self, seats: Sequence[int]) -> tuple[list[Move], dict[int, Fault]]:
        if len(seats) > 1:
            for seat in seats:
                self.players[seat].expect(self.state.legal(seat))
        moves, faults = [], {}
        for seat in seats:
            try:
                moves.append(self._ask_seat(seat))
            except Fault as fault:
                faults[seat] = fault
        return moves, faults

    def _ask_seat(self, seat: int) -> Move:
        state, clocks = self.state, self.clocks
        legal = state.legal(seat)
        if not legal:
            raise ValueError(f"seat {seat} must act but has no legal move")
        news = state.events_for(seat, self.events_sent[seat])
        self.events_sent[seat] = len(state.events)
        news += state.view(seat)
        clock = None if clocks is None else max(0, int(clocks[seat]))
        allowed = self.move_ms if clock is None else min(self.move_ms, clock)
        word, ms, comment = self.players[seat].move(protocol.prompt(news, legal, allowed, clock), legal, allowed / 1000)
        if word not in legal:
            raise _illegal(word, legal)
        if clocks is not None:
            clocks[seat] -= ms
        return Move(seat, word, ms, comment)

    def _put_out(self, faults: dict[int, Fault], step: int) -> bool:
        """Record one step's forfeits, and return whether the game goes on."""
        for seat, fault in faults.items():
            self.forfeits[seat] = Forfeit(fault.reason, fault.detail, fault.hint, step)
            self.players[seat].leave()
            self.state.events.append(f"forfeited {seat}")
        return len(self.players) - len(self.forfeits) >= 2 and self.state.forfeit(list(faults))

    def _finish(self) -> Record:
        state, forfeits = self.state, self.forfeits
        seats = range(len(self.players))
        merits = [(0, forfeits[seat].step) if seat in forfeits else (1, state.merit(seat)) for seat in seats]
        best_first = sorted(merits, reverse=True)
        ranks = [best_first.index(merit) + 1 for merit in merits]
        results = []
        for seat, player in enumerate(self.players):
            if seat not in forfeits:
                player.finish(protocol.ending(state.events_for(seat, self.events_sent[seat]), ranks))
            bot, seed = self.setup.bots[seat], self.setup.seeds[seat]
            results.append(SeatResult(bot, seed, state.scores[seat], ranks[seat], forfeits.get(seat), player.leave()))
        setup = self.setup
        return Record(setup.id, setup.round, setup.options, setup.deal, tuple(results), tuple(self.moves))


def _illegal(word: str, legal: Sequence[str]) -> Fault:
    offered = shorten(" ".join(legal[:60]), 100)
    if not word:
        return Fault("illegal", "It wrote `move` with no word after it. Write `move` and one word of the `legal` line.")
    return Fault(
        "illegal",
        "Its move was not one of the words of the `legal` line, which it must equal exactly.",
        f"It played {quoted(word)}; the legal moves were: {offered}",
    )
