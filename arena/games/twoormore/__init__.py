"""TwoOrMore: a game of memory and sums for two to six."""

from pathlib import Path
from types import MappingProxyType

from arena.games import Chance, Game, Options, WholeNumber
from arena.games.twoormore.rules import TwoOrMoreState

_HERE = Path(__file__).parent


class TwoOrMore(Game):
    name = "twoormore"
    summary = "Flip hidden tiles that sum to the token, and remember the rest."
    rules = (_HERE / "rules.md").read_text(encoding="utf-8")
    seats = range(2, 7)
    hidden_deal = True
    options = MappingProxyType(
        {
            "shifts": WholeNumber(3, "the swaps allowed after a token is won", least=0, most=36),
            "patience": WholeNumber(200, "the turns after which a token is set aside", least=1, most=10_000),
        }
    )

    def start(self, options: Options, seats: int, chance: Chance) -> TwoOrMoreState:
        return TwoOrMoreState(seats, options["shifts"], options["patience"], chance)


GAME = TwoOrMore()
