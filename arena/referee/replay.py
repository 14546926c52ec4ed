"""Plays a stored game again through the referee, to show its steps or what a seat was sent."""

from collections import deque
from collections.abc import Sequence

from arena.errors import GameError
from arena.games import Game
from arena.games.adapters.program.game import FinishedState, rules_unknown
from arena.games.engine_game import LazyLines
from arena.referee.fault import Fault
from arena.referee.limits import Limits
from arena.referee.match import Step, Watcher, play
from arena.referee.player import Ending, Greeting, Player, Reply, Turn
from arena.referee.record import Record


class ReplayDiffers(GameError):
    """A replay has ended otherwise than its record. `received` is what each seat was told in it."""

    received: list[list[Greeting | Turn | Ending]]


def replay(
    game: Game, record: Record, watch: Watcher | None = None, limits: Sequence[Limits] = ()
) -> list[list[Greeting | Turn | Ending]]:
    """Replay `record`, showing `watch` each step. Return, by seat, all that it was told under its `limits`."""
    if game.runs_bots:
        if watch is None:
            raise rules_unknown(game)
        watch(_only_step(record))
        return []
    players = [_StoredPlayer(record, seat, limits[seat] if limits else Limits()) for seat in range(len(record.players))]

    def advance(step: Step) -> None:
        for player in players:
            player.step = step.number + 1
        if watch:
            watch(step)

    again = play(game, record.setup, players, Limits(), advance)
    if again != record:
        error = ReplayDiffers(
            f"game {record.id} does not replay to its stored result. Have the rules of {game.name} changed, "
            "or do they depend on the order of a set, on `random` or on the clock?"
        )
        error.received = [player.received for player in players]
        raise error
    return [player.received for player in players]


def _only_step(record: Record) -> Step:
    """A game of a referee program, of which Arena saw only the end."""
    lines = ["A referee program played this game, so Arena has none of its moves."]
    if record.void:
        lines.append("The referee failed, so the game is void and unrated.")
    if record.replay_file:
        lines.append(f"For the referee's own replay: arena replay RESULTS {record.id} --file")
    lines += [f"{name}: {value}" for name, value in record.data.test_data.items()]
    forfeits = {number: seat.forfeit for number, seat in enumerate(record.players) if seat.forfeit}
    return Step(0, FinishedState([seat.score for seat in record.players], lines), 0, (), forfeits, True)


def _unchanging(lines: Sequence[str]) -> Sequence[str]:
    """The game may go on changing the lists that it gave. Lazy lines never change, and may never be needed."""
    return lines if isinstance(lines, LazyLines) else tuple(lines)


class _StoredPlayer(Player):
    """A player that repeats one seat's moves and forfeit from a record."""

    def __init__(self, record: Record, seat: int, limits: Limits) -> None:
        self._limits = limits
        self.step = 0
        self.received: list[Greeting | Turn | Ending] = []
        self._result = record.players[seat]
        self._moves = deque(move for move in record.moves if move.seat == seat)
        self._void_steps = {other.forfeit.step for other in record.players if other.forfeit}

    def own_limits(self, limits: Limits) -> Limits:
        return self._limits

    def greet(self, greeting: Greeting) -> None:
        self.received.append(greeting)
        self._forfeit_if_due()

    def move(self, turn: Turn) -> Reply:
        self.received.append(turn._replace(view=_unchanging(turn.view), legal=_unchanging(turn.legal)))
        self._forfeit_if_due()
        if self.step in self._void_steps:
            # No move of a step with a forfeit is played, so none was stored.
            return Reply(turn.known_moves[0])
        return Reply(*self._moves.popleft()[1:]) if self._moves else Reply("")

    def finish(self, ending: Ending) -> None:
        self.received.append(ending)

    def leave(self) -> str:
        return self._result.debug_output

    def _forfeit_if_due(self) -> None:
        forfeit = self._result.forfeit
        if forfeit and forfeit.step == self.step:
            raise Fault(forfeit.reason, forfeit.hint, forfeit.detail.removeprefix(forfeit.hint).removeprefix(" "))
