"""Modulo: El Ege Studio's card game for two who move at the same time."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

from arena.games import Chance, Game, Options, WholeNumber
from arena.games.builtin.modulo import text
from arena.games.builtin.modulo.picture import picture
from arena.games.builtin.modulo.rules import ModuloState
from arena.games.solver import Solver

_HERE = Path(__file__).parent


class Modulo(Game):
    """The game of Modulo: its options, and how it starts and is shown."""

    name = "modulo"
    has_secrets = False
    summary = "Both lay three cards at once, and divide them place by place."
    rules = (_HERE / "rules.md").read_text(encoding="utf-8")
    options = MappingProxyType({"rounds": WholeNumber(5, "the rounds in a game", least=1, most=1000)})
    primer = text.PRIMER
    colours = text.COLOURS
    view_files = (_HERE / "view.js", _HERE / "view.css")

    def start(self, options: Options, seats: int, chance: Chance) -> ModuloState:
        return ModuloState(options["rounds"])

    def most_moves(self, options: Options, seats: int) -> int:
        return seats * int(options["rounds"])

    def draw(self, state: ModuloState, viewer: int | None) -> Sequence[str]:
        return text.draw(state)

    def narrate(self, state: ModuloState, viewer: int | None, since: int) -> Sequence[str]:
        return text.narrate(state, since)

    def ask(self, state: ModuloState, seat: int) -> str:
        return "lay three cards"

    def read_move(self, state: ModuloState, seat: int, typed: str) -> str:
        return text.read_move(state, seat, typed)

    def advise(self, state: ModuloState, seat: int) -> str:
        return text.advise(state, seat)

    def solver(self) -> Solver:
        from arena.games.builtin.modulo.solver import ModuloSolver

        return ModuloSolver()

    def picture(self, state: ModuloState, viewer: int | None) -> Mapping[str, Any]:
        return picture(state)


GAME = Modulo()
