"""Remainder as text for people: the board, what each move did, typed moves and hints."""

from arena.games.builtin.narration import division, forfeit_lines
from arena.games.builtin.remainder.rules import RemainderState
from arena.text import quoted

COLOURS = {r"(?<=Target )\d+": "bold yellow", r"(?<=^Divisors).*|^ {8}.*": "bold green", "·": "dim white"}
PRIMER = """\
Pick an unused number to divide the target by, such as 17. The remainder is
your points, and the target drops by as much. When it is 0, or no number is
left, the player with more points wins."""
_DIVISORS_PER_ROW = 10


def draw(state: RemainderState, viewer: int | None) -> list[str]:
    unused = set(state.unused)
    width = len(str(state.divisors[-1])) + 2
    cells = [f"{divisor if divisor in unused else '·':>{width}}" for divisor in state.divisors]
    rows = ["".join(cells[start : start + _DIVISORS_PER_ROW]) for start in range(0, len(cells), _DIVISORS_PER_ROW)]
    return [
        f"Target {state.target}",
        f"Divisors{rows[0]}",
        *(f"{'':8}{row}" for row in rows[1:]),
        "    ".join(f"Seat {seat}: {score:,}" for seat, score in enumerate(state.scores)),
    ]


def narrate(state: RemainderState, viewer: int | None, since: int) -> list[str]:
    # Each turn is one event, and a forfeit can only come last.
    lines = [
        f"Seat {seat} picks {divisor}: {division(target, divisor)}. "
        f"That scores {target % divisor} and leaves {target - target % divisor}."
        for seat, divisor, target in state.turns[since:]
    ]
    if lines and not state.to_move():
        lines.append("No divisor is left." if state.target else "The target has reached 0.")
    return lines + forfeit_lines(state.events_for(None, since))


def read_move(state: RemainderState, seat: int, typed: str) -> str:
    word = typed.lstrip("0")
    if word in map(str, state.unused):
        return word
    if word in map(str, state.divisors):
        raise ValueError(f"{word} has been used.")
    raise ValueError(f"{quoted(typed)} is not one of the divisors. Type one, such as {state.unused[-1]}.")


def advise(state: RemainderState, seat: int) -> str:
    best = max(state.unused, key=lambda divisor: state.target % divisor)
    return f"{best} scores the most at once ({division(state.target, best)}), though it may not be best in the end."
