"""Prints the table that Modulo's expert plays from.

python -m arena.games.builtin.modulo.solver.table > bots/modulo/expert/table.txt
"""

from collections.abc import Iterator

import numpy as np

from arena.games.builtin.modulo.rules import CARDS
from arena.games.builtin.modulo.solver.equilibrium import EquilibriumFinder, one_round_mix
from arena.games.builtin.modulo.solver.position import (
    HANDS,
    NO_JOKER,
    FloatArray,
    MissingCards,
    ModuloPosition,
    next_missing,
)

_ROUNDS = 5


def table_lines(rounds: int) -> Iterator[str]:
    """The table's lines: the mix for each position that perfect play can meet in a game of `rounds` or fewer."""
    # The module path below is not this module's, but must stay: the bot's version is a hash of this text.
    yield "# Made by `python -m arena.games.modulo.solver.table`. Each line is a position and its mix of hands."
    yield "# A position is the rounds left, then what each player lacks for the Joker (J: has it, -: no hope)."
    default = _mix_as_text(one_round_mix())
    yield f"otherwise: {default}"
    finder = EquilibriumFinder()
    positions: set[ModuloPosition] = set()
    for rounds_left in range(rounds, 0, -1):
        now, positions = positions | {ModuloPosition.start(rounds_left)}, set()
        for position in sorted(now):
            mix = finder.find(position).mine
            if _mix_as_text(mix) != default:
                yield f"{position_as_text(position)}: {_mix_as_text(mix)}"
            their_hands = range(len(next_missing(position.theirs, rounds_left)))
            positions |= {
                position.after(hand, their_hand) for hand in np.flatnonzero(mix).tolist() for their_hand in their_hands
            }


def position_as_text(position: ModuloPosition) -> str:
    """Write a position as the table does, such as `2 456 J`."""
    return f"{position.rounds_left} {missing_as_text(position.mine)} {missing_as_text(position.theirs)}"


def missing_as_text(missing: MissingCards) -> str:
    """Write missing cards as `456`, a Joker in hand as `J`, and NO_JOKER as `-`."""
    if missing == NO_JOKER:
        return "-"
    return "".join(str(card) for place, card in enumerate(CARDS) if missing >> place & 1) or "J"


def _mix_as_text(mix: FloatArray) -> str:
    return " ".join(f"{','.join(map(str, HANDS[hand]))}={mix[hand]:.6f}" for hand in np.flatnonzero(mix).tolist())


if __name__ == "__main__":
    print("\n".join(table_lines(_ROUNDS)))
