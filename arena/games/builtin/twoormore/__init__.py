"""TwoOrMore: a game of memory and sums for two to six."""

from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType

from arena.games import Chance, Game, Options, WholeNumber
from arena.games.builtin.twoormore import advice, text
from arena.games.builtin.twoormore.picture import picture
from arena.games.builtin.twoormore.rules import TwoOrMoreState
from arena.games.builtin.twoormore.tiles import MAX_FLIPS, TOKENS

_HERE = Path(__file__).parent


class TwoOrMore(Game):
    name = "twoormore"
    summary = "Flip hidden tiles that add up to the token, and remember the rest."
    rules = (_HERE / "rules.md").read_text(encoding="utf-8")
    seats = range(2, 7)
    hidden_deal = True
    has_secrets = True
    options = MappingProxyType(
        {
            "shifts": WholeNumber(3, "the swaps allowed after a token is won", least=0, most=36),
            "patience": WholeNumber(200, "the turns after which a token is set aside", least=1, most=10_000),
        }
    )
    primer = text.PRIMER
    colours = text.COLOURS
    view_files = (_HERE / "view.js", _HERE / "view.css")

    narrate = staticmethod(text.narrate)
    ask = staticmethod(text.ask)
    read_move = staticmethod(text.read_move)
    advise = staticmethod(advice.advise)
    picture = staticmethod(picture)

    def start(self, options: Options, seats: int, chance: Chance) -> TwoOrMoreState:
        return TwoOrMoreState(seats, options["shifts"], options["patience"], chance)

    def most_moves(self, options: Options, seats: int) -> int:
        for_a_token: int = options["patience"] * MAX_FLIPS + 1 + options["shifts"]
        in_forfeited_turns = seats * MAX_FLIPS
        return len(TOKENS) * for_a_token + in_forfeited_turns

    def draw(self, state: TwoOrMoreState, viewer: int | None) -> Sequence[str]:
        return text.draw(state, state.faceup, see_all=viewer is None)

    def glimpse(self, state: TwoOrMoreState) -> Sequence[str]:
        return text.draw(state, state.missed) if state.missed else ()

    def unseen(self, state: TwoOrMoreState, seat: int) -> bool:
        return state.phase == "shift"


GAME = TwoOrMore()
