"""Remainder: a classroom division game for two, with nothing hidden."""

from pathlib import Path
from types import MappingProxyType

from arena.games import Chance, Game, NumberPerRound, NumberSet, Options
from arena.games.builtin.remainder import text
from arena.games.builtin.remainder.picture import picture
from arena.games.builtin.remainder.rules import RemainderState
from arena.games.solver import Solver

_HERE = Path(__file__).parent


class Remainder(Game):
    name = "remainder"
    has_secrets = False
    summary = "Take turns to divide a number. The remainder is your points."
    rules = (_HERE / "rules.md").read_text(encoding="utf-8")
    options = MappingProxyType(
        {
            "target": NumberPerRound(100, "the number to start from", least=1, most=1_000_000),
            "divisors": NumberSet(20, "the divisors to pick from", least=1, most=10**15, size=1000),
        }
    )
    primer = text.PRIMER
    colours = text.COLOURS
    view_files = (_HERE / "view.js", _HERE / "view.css")

    draw = staticmethod(text.draw)
    narrate = staticmethod(text.narrate)
    read_move = staticmethod(text.read_move)
    advise = staticmethod(text.advise)
    picture = staticmethod(picture)

    def start(self, options: Options, seats: int, chance: Chance) -> RemainderState:
        return RemainderState(options["target"], options["divisors"])

    def most_moves(self, options: Options, seats: int) -> int:
        return len(options["divisors"])

    def ask(self, state: RemainderState, seat: int) -> str:
        return "pick a divisor"

    def solver(self) -> Solver:
        from arena.games.builtin.remainder.solver import RemainderSolver

        return RemainderSolver()


GAME = Remainder()
