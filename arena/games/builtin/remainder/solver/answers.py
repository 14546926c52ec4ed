"""Puts Remainder's five answers, or a table of targets, into sentences and JSON."""

from collections.abc import Sequence
from typing import Any

from arena.games.builtin.remainder.solver.analysis import Analysis
from arena.games.builtin.remainder.solver.position import PASS, Line, Position
from arena.games.solver import Solution, SolutionTable
from arena.text import counted

# A longer list of numbers is cut short in sentences. The JSON has it whole.
_MAX_LISTED = 40


def five_answers(analysis: Analysis, position: Position, seat: int, lead: int) -> Solution:
    """`seat` is to move in `position`, and is ahead by `lead`."""
    value = analysis.value(position)
    best_moves = list(analysis.best_moves(position))
    shortest = analysis.shortest(position)
    longest = analysis.longest_to_zero(position)
    passing = analysis.pass_example(position)
    # Going down through the divisors never brings the target under the next one, so only the largest can be too large.
    can_run_out = position.open or (position.over and position.target > 0)
    data = {
        "value": value,
        "best_moves": best_moves,
        "shortest": len(shortest),
        "longest_to_zero": None if longest is None else len(longest),
        "can_run_out": can_run_out,
        "pass_example": None if passing is None else list(passing),
    }
    if position.over:
        ending = "the divisors have run out" if position.target else "the target is 0"
        return Solution(data, [f"The game is over: {ending}, and {_outcome(seat, lead)}."])
    return Solution(
        data,
        [
            f"Target {position.target:,}, with {_divisors(position)}. Seat {seat} is to move.",
            "1. What is the best strategy?\n" + _strategy(analysis, position, best_moves, seat, lead),
            "2. Is passing ever the best move?\n" + _passing(analysis, position, passing),
            "3. Can the divisors run out before the target reaches 0?\n" + _running_out(position),
            f"4. How short can a game be?\n{counted(len(shortest), 'turn')}. {_example(position, shortest)}",
            "5. How long can a game be and still end at 0?\n" + _longest(position, longest),
        ],
    )


def opening(analysis: Analysis, position: Position) -> dict[str, Any]:
    """One row of the table of targets."""
    value = analysis.value(position)
    return {
        "target": position.target,
        "value": value,
        "best_moves": list(analysis.best_moves(position)),
        "greedy_move": position.greedy_move,
        "greedy_move_cost": value - analysis.worth(position, position.greedy_move),
        "greedy_game_cost": value - _greedy_margin(analysis, position),
    }


def table_of_targets(openings: Sequence[dict[str, Any]]) -> Solution:
    headers = ["Target", "Value", "Best opening", "Greedy opening", "It costs", "Greedy all game costs"]
    rows = [
        [
            str(row["target"]),
            f"{row['value']:+}",
            listed(row["best_moves"], most=6),
            *(str(row[key]) for key in ("greedy_move", "greedy_move_cost", "greedy_game_cost")),
        ]
        for row in openings
    ]
    wins, losses = (sum(row["value"] * sign > 0 for row in openings) for sign in (1, -1))
    greedy_best = sum(row["greedy_move_cost"] == 0 for row in openings)
    summary = (
        "The value is the first player's margin under perfect play, and a cost is what that player loses of it against "
        f"a perfect opponent. Of {counted(len(openings), 'target')}, the first player wins {wins}, draws "
        f"{len(openings) - wins - losses} and loses {losses}. The greedy opening is a best one for {greedy_best}."
    )
    return Solution({"targets": list(openings)}, [SolutionTable(headers, rows, "rrlrrr"), summary])


def _greedy_margin(analysis: Analysis, position: Position) -> int:
    """The margin of a player who is always greedy, against one who always plays the smallest best move."""
    margin, sign = 0, 1
    while not position.over:
        divisor = position.greedy_move if sign > 0 else next(analysis.best_moves(position))
        margin += sign * (position.target % divisor)
        position, sign = position.after(divisor), -sign
    return margin


def _strategy(analysis: Analysis, position: Position, best_moves: Sequence[int], seat: int, lead: int) -> str:
    value = analysis.value(position)
    choice = "the only best move" if len(best_moves) == 1 else "which are equally good"
    from_here = f"seat {seat} gains a margin of {value:+,} from here, and " if lead else ""
    greedy = position.greedy_move
    cost = value - analysis.worth(position, greedy)
    verdict = f"gives {counted(cost, 'point')} away" if cost else "gives nothing away here"
    line, here = [], position
    while not here.over:
        line.append(next(analysis.best_moves(here)))
        here = here.after(line[-1])
    return (
        f"Play {listed(best_moves, 'or')}, {choice}. With perfect play {from_here}{_outcome(seat, lead + value)}. "
        f"The greedy move, {greedy}, scores {position.target % greedy:,} and {verdict}. "
        f"{_example(position, tuple(line), 'A perfect game')}"
    )


def _passing(analysis: Analysis, position: Position, line: Line | None) -> str:
    if PASS not in position.divisors:
        return "No: divisor 1, the pass, is not there to play."
    if line is None:
        return "Not on its own: wherever there is a choice, another move does at least as well as divisor 1."
    there = position.along(line)[-1]
    where = f"After {listed(line, 'and')}, at target {there.target:,}," if line else "Right now"
    return f"Yes. {where} divisor 1 is the only best move, for a margin of {analysis.value(there):+,} from then on."


def _running_out(position: Position) -> str:
    if not position.open:
        return f"No: {position.divisors[-1]:,} is above the target, so playing it takes all that is left."
    return f"Yes, if they are played from the largest down. {_example(position, position.divisors[::-1])}"


def _longest(position: Position, line: Line | None) -> str:
    if line is None:
        return "No game ends at 0: the target never falls below an unused divisor."
    return f"{counted(len(line), 'turn')}. {_example(position, line)}"


def _example(position: Position, line: Line, title: str = "For example") -> str:
    targets = [following.target for following in position.along(line)[1:]]
    return f"{title}:\n  moves    {listed(line)}\n  targets  {listed(targets)}"


def _outcome(seat: int, margin: int) -> str:
    return f"seat {seat if margin > 0 else 1 - seat} wins by {abs(margin):,}" if margin else "the game is a draw"


def _divisors(position: Position) -> str:
    first, last, count = position.divisors[0], position.divisors[-1], len(position.divisors)
    if count > 2 and last - first + 1 == count:
        return f"divisors {first} to {last}"
    return f"divisor{'s' * (count > 1)} {listed(position.divisors, 'and')}"


def listed(numbers: Sequence[int], last_joint: str = "", most: int = _MAX_LISTED) -> str:
    words = [str(number) for number in numbers]
    if len(words) > most:
        return ", ".join([*words[: most - 2], "...", words[-1]])
    if last_joint and len(words) > 1:
        return f"{', '.join(words[:-1])} {last_joint} {words[-1]}"
    return ", ".join(words)
