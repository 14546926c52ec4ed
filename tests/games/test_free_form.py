"""Which `builtin:random` a game gets. A game of the first release must keep its own, or its games are played again."""

import pytest

from arena.games import Game, State
from arena.games.free_form import has_free_form_moves


class Cells(State):
    def to_move(self):
        return [] if self.events else [0]

    def legal(self, seat):
        return [str(at) for at, cell in enumerate([None, 1]) if cell is None]  # None is an empty cell.

    def view(self, seat):
        return []

    def apply(self, moves):
        self.events.append("done")

    def parse(self, seat, text):
        return text

    def sample(self, seat, chance):
        return "0"


class OwnMethods(Cells):
    def legal(self, seat):
        return None if seat else ["0"]

    def parse(self, text):
        return int(text)


class FreeFormForAnotherSeat(Cells):
    def legal(self, seat):
        return None if seat else ["0"]


@pytest.mark.parametrize(("kind", "expected"), [(Cells, False), (OwnMethods, False), (FreeFormForAnotherSeat, True)])
def test_only_a_game_whose_legal_may_give_none_has_free_form_moves(kind, expected):
    class Tiny(Game):
        name = "tiny"

        def start(self, options, seats, chance):
            return kind(seats)

    assert has_free_form_moves(Tiny()) is expected
