"""Hints for TwoOrMore: the move of a player who remembers all that one seat has seen."""

from collections.abc import Sequence

from arena.games.builtin.twoormore.rules import TwoOrMoreState
from arena.games.builtin.twoormore.tiles import SubsetSums, group_summing_to
from arena.text import counted


def advise(state: TwoOrMoreState, seat: int) -> str:
    seen, maybe_moved = _remember_tiles(state.events_for(seat))
    # Another seat's shift can fill the cell on which a kept tile was last seen.
    kept = {tile for tiles in state.kept for tile in tiles}
    seen = {cell: tile for cell, tile in seen.items() if cell in state.board and tile not in kept}
    if state.phase == "flip":
        return _advise_flip(state, seat, seen, maybe_moved)
    if state.phase == "return":
        return _advise_return(state)
    unseen = [cell for cell in state.board if cell not in seen]
    if not seen or not unseen:
        return "Each swap spoils what the others remember, and only you know which cells it touched."
    cell = next(reversed(seen))
    return f"The others saw {seen[cell]} on {cell}. Swap {cell} with {unseen[0]}, and only you will know where it is."


def _remember_tiles(events: Sequence[str]) -> tuple[dict[str, int], set[str]]:
    """The tile last seen on each cell, oldest first, and the cells not seen since another seat's shift."""
    seen: dict[str, int] = {}
    maybe_moved: set[str] = set()
    for event in events:
        match event.split():
            case ["flipped", _, cell, tile] | ["returned", _, tile, cell]:
                seen = {other: value for other, value in seen.items() if value != int(tile) and other != cell}
                seen[cell] = int(tile)
                maybe_moved.discard(cell)
            case ["shifted", _]:
                maybe_moved = set(seen)
            case ["shifted", _, first, second]:
                swap = {first: second, second: first}
                seen = {swap.get(cell, cell): value for cell, value in seen.items()}
                maybe_moved = {swap.get(cell, cell) for cell in maybe_moved}
    return seen, maybe_moved


def _advise_flip(state: TwoOrMoreState, seat: int, seen: dict[str, int], maybe_moved: set[str]) -> str:
    cells = {tile: cell for cell, tile in seen.items() if cell not in state.faceup}
    left = state.flips_needed(seat) - len(state.faceup)
    goals = [goal - sum(state.faceup.values()) for goal in (state.token, -state.token)]
    for goal in goals:
        if group := group_summing_to(list(cells), left, goal):
            flips = ", then ".join(f"{cells[tile]} ({tile})" for tile in group)
            unless = ", unless a shift has moved a tile" if any(cells[tile] in maybe_moved for tile in group) else ""
            return f"Flip {flips}: that wins the token{unless}."
    unseen = [cell for cell in state.legal(seat) if cell not in seen]
    wanted = f"The tiles seen so far cannot make {goals[0]} or {goals[1]} in {counted(left, 'flip')}."
    choices = unseen or [cell for cell in state.legal(seat) if cell in maybe_moved]
    return f"{wanted} Try {choices[0]}, whose tile you do not know." if choices else wanted


def _advise_return(state: TwoOrMoreState) -> str:
    winner, offered = state.token_winner, list(state.faceup.values())

    def gives_zero(tile: int) -> bool:
        kept = state.kept[winner] + [other for other in offered if other != tile]
        return SubsetSums(kept).has(len(state.tokens[winner]), 0)

    safe = [tile for tile in offered if not gives_zero(tile)]
    if not safe:
        return f"Seat {winner} reaches zero whichever tile goes back."
    if len(safe) < len(offered):
        return f"Put back {' or '.join(map(str, safe))}: with any other, seat {winner} reaches zero and wins."
    # The further the sum of the kept tiles is from zero, the harder it is to reach zero with them.
    total = sum(state.kept[winner]) + sum(offered)
    best = max(offered, key=lambda tile: abs(total - tile))
    return f"No choice loses at once. Putting back {best} leaves seat {winner}'s tiles furthest from zero."
