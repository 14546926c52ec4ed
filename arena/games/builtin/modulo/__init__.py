"""Modulo: El Ege Studio's card game for two who move at the same time."""

from pathlib import Path
from types import MappingProxyType

from arena.games import Chance, Game, Options, WholeNumber
from arena.games.builtin.modulo import text
from arena.games.builtin.modulo.picture import picture
from arena.games.builtin.modulo.rules import ModuloState
from arena.games.solver import Solver

_HERE = Path(__file__).parent


class Modulo(Game):
    name = "modulo"
    has_secrets = False
    summary = "Both lay three cards at once, and divide them place by place."
    rules = (_HERE / "rules.md").read_text(encoding="utf-8")
    options = MappingProxyType({"rounds": WholeNumber(5, "the rounds in a game", least=1, most=1000)})
    primer = text.PRIMER
    colours = text.COLOURS
    view_files = (_HERE / "view.js", _HERE / "view.css")

    draw = staticmethod(text.draw)
    narrate = staticmethod(text.narrate)
    read_move = staticmethod(text.read_move)
    advise = staticmethod(text.advise)
    picture = staticmethod(picture)

    def start(self, options: Options, seats: int, chance: Chance) -> ModuloState:
        return ModuloState(options["rounds"])

    def most_moves(self, options: Options, seats: int) -> int:
        return seats * int(options["rounds"])

    def ask(self, state: ModuloState, seat: int) -> str:
        return "lay three cards"

    def solver(self) -> Solver:
        from arena.games.builtin.modulo.solver import ModuloSolver

        return ModuloSolver()


GAME = Modulo()
