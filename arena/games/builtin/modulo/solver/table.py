"""Prints the table that Modulo's expert plays from.

python -m arena.games.builtin.modulo.solver.table > bots/modulo/expert/table.txt
"""

from collections.abc import Iterator

import numpy as np

from arena.games.builtin.modulo.solver.equilibrium import Equilibrium, plain_mix
from arena.games.builtin.modulo.solver.position import HANDS, Position, Vector, following, spelled

_ROUNDS = 5


def table_lines(rounds: int) -> Iterator[str]:
    """The mix for each position that perfect play can meet, against any opponent, in a game of `rounds` or fewer."""
    # The bot's version is a hash of this text, so it keeps the name that this module had.
    yield "# Made by `python -m arena.games.modulo.solver.table`. Each line is a position and its mix of hands."
    yield "# A position is the rounds left, then what each player lacks for the Joker (J: has it, -: no hope)."
    plain = _spelled_mix(plain_mix())
    yield f"otherwise: {plain}"
    equilibrium = Equilibrium()
    positions: set[Position] = set()
    for left in range(rounds, 0, -1):
        now, positions = positions | {Position.start(left)}, set()
        for position in sorted(now):
            mix = equilibrium.play(position).mine
            if _spelled_mix(mix) != plain:
                yield f"{left} {spelled(position.mine)} {spelled(position.theirs)}: {_spelled_mix(mix)}"
            replies = range(len(following(position.theirs, left)))
            positions |= {position.after(hand, reply) for hand in np.flatnonzero(mix).tolist() for reply in replies}


def _spelled_mix(mix: Vector) -> str:
    return " ".join(f"{','.join(map(str, HANDS[hand]))}={mix[hand]:.6f}" for hand in np.flatnonzero(mix).tolist())


if __name__ == "__main__":
    print("\n".join(table_lines(_ROUNDS)))
