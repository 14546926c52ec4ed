"""Puts Remainder's five answers, or a table of targets, into sentences and JSON."""

from collections.abc import Sequence
from typing import Any

from arena.games.builtin.remainder.solver.analysis import Analysis
from arena.games.builtin.remainder.solver.position import PASS, MoveSequence, RemainderPosition
from arena.games.seat_names import ORDINALS
from arena.games.solver import Solution, SolutionTable
from arena.text import counted, listed

# A longer list of numbers is cut short in sentences. The JSON has it whole.
_MAX_LISTED = 40


def five_answers(analysis: Analysis, position: RemainderPosition, seat: int, lead: int) -> Solution:
    """Answer the five questions of the game's author. `seat` is to move in `position`, and is ahead by `lead`."""
    value = analysis.value(position)
    best_moves = list(analysis.best_moves(position))
    shortest = analysis.shortest_game(position)
    longest = analysis.longest_to_zero(position)
    passing = analysis.pass_example(position)
    # Going down through the divisors never brings the target under the next one, so only the largest can be too large.
    can_run_out = position.nontrivial or (position.over and position.target > 0)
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
            f"Target {position.target:,}, with {_describe_divisors(position)}. The {ORDINALS[seat]} player is to move.",
            "1. What is the best strategy?\n" + _describe_strategy(analysis, position, best_moves, seat, lead),
            "2. Is passing ever the best move?\n" + _describe_passing(analysis, position, passing),
            "3. Can the divisors run out before the target reaches 0?\n" + _describe_running_out(position),
            f"4. How short can a game be?\n{counted(len(shortest), 'turn')}. {_example(position, shortest)}",
            "5. How long can a game be and still end at 0?\n" + _describe_longest(position, longest),
        ],
    )


def opening(analysis: Analysis, position: RemainderPosition) -> dict[str, Any]:
    """One row of the table of targets."""
    value = analysis.value(position)
    return {
        "target": position.target,
        "value": value,
        "best_moves": list(analysis.best_moves(position)),
        "greedy_move": position.greedy_move,
        "greedy_move_cost": value - analysis.move_value(position, position.greedy_move),
        "greedy_game_cost": value - _greedy_margin(analysis, position),
    }


def table_of_targets(openings: Sequence[dict[str, Any]]) -> Solution:
    """The solution for several targets, from one `opening` for each."""
    headers = ["Target", "Value", "Best opening", "Greedy opening", "It costs", "Greedy all game costs"]
    rows = [
        [
            str(row["target"]),
            f"{row['value']:+}",
            join_numbers(row["best_moves"], limit=6),
            *(str(row[key]) for key in ("greedy_move", "greedy_move_cost", "greedy_game_cost")),
        ]
        for row in openings
    ]
    wins, losses = (sum(row["value"] * sign > 0 for row in openings) for sign in (1, -1))
    greedy_best = sum(row["greedy_move_cost"] == 0 for row in openings)
    summary = (
        "The value is the first player's margin under perfect play, and a cost is how much of it that player loses "
        f"against a perfect opponent. Of {counted(len(openings), 'target')}, the first player wins {wins}, "
        f"draws {len(openings) - wins - losses} and loses {losses}. The greedy opening is a best one for {greedy_best}."
    )
    return Solution({"targets": list(openings)}, [SolutionTable(headers, rows, "rrlrrr"), summary])


def _greedy_margin(analysis: Analysis, position: RemainderPosition) -> int:
    """The margin of a player who is always greedy, against one who always plays the smallest best move."""
    margin, sign = 0, 1
    while not position.over:
        divisor = position.greedy_move if sign > 0 else next(analysis.best_moves(position))
        margin += sign * (position.target % divisor)
        position, sign = position.after(divisor), -sign
    return margin


def _describe_strategy(
    analysis: Analysis, position: RemainderPosition, best_moves: Sequence[int], seat: int, lead: int
) -> str:
    value = analysis.value(position)
    choice = "the only best move" if len(best_moves) == 1 else "which are equally good"
    from_here = f"the {ORDINALS[seat]} player gains a margin of {value:+,} from here, and " if lead else ""
    greedy = position.greedy_move
    cost = value - analysis.move_value(position, greedy)
    loss = f"gives {counted(cost, 'point')} away" if cost else "gives nothing away here"
    sequence, here = [], position
    while not here.over:
        sequence.append(next(analysis.best_moves(here)))
        here = here.after(sequence[-1])
    return (
        f"Play {join_numbers(best_moves, 'or')}, {choice}. "
        f"With perfect play {from_here}{_outcome(seat, lead + value)}. "
        f"The greedy move, {greedy}, scores {position.target % greedy:,} and {loss}. "
        f"{_example(position, tuple(sequence), 'A perfect game')}"
    )


def _describe_passing(analysis: Analysis, position: RemainderPosition, sequence: MoveSequence | None) -> str:
    if PASS not in position.divisors:
        return "No: the pass, divisor 1, is not available."
    if sequence is None:
        return "It is never the only best move: wherever there is a choice, another move is at least as good."
    there = position.positions_along(sequence)[-1]
    where = f"After {join_numbers(sequence, 'and')}, at target {there.target:,}," if sequence else "Right now"
    return f"Yes. {where} divisor 1 is the only best move, for a margin of {analysis.value(there):+,} from then on."


def _describe_running_out(position: RemainderPosition) -> str:
    if not position.nontrivial:
        return f"No: {position.divisors[-1]:,} is above the target, so playing it takes all that is left."
    return f"Yes, if they are played from the largest down. {_example(position, position.divisors[::-1])}"


def _describe_longest(position: RemainderPosition, sequence: MoveSequence | None) -> str:
    if sequence is None:
        return "No game ends at 0: the target never falls below an unused divisor."
    return f"{counted(len(sequence), 'turn')}. {_example(position, sequence)}"


def _example(position: RemainderPosition, sequence: MoveSequence, title: str = "For example") -> str:
    targets = [following.target for following in position.positions_along(sequence)[1:]]
    return f"{title}:\n  moves    {join_numbers(sequence)}\n  targets  {join_numbers(targets)}"


def _outcome(seat: int, margin: int) -> str:
    winner = ORDINALS[seat if margin > 0 else 1 - seat]
    return f"the {winner} player wins by {abs(margin):,}" if margin else "the game is a draw"


def _describe_divisors(position: RemainderPosition) -> str:
    first, last, count = position.divisors[0], position.divisors[-1], len(position.divisors)
    if count > 2 and last - first + 1 == count:
        return f"divisors {first} to {last}"
    return f"divisor{'s' * (count > 1)} {join_numbers(position.divisors, 'and')}"


def join_numbers(numbers: Sequence[int], conjunction: str = "", limit: int = _MAX_LISTED) -> str:
    """Write numbers as `1, 2 or 3`. A list of more than `limit` is cut short with `...`."""
    words = [str(number) for number in numbers]
    if len(words) > limit:
        return ", ".join([*words[: limit - 2], "...", words[-1]])
    return listed(words, conjunction) if conjunction else ", ".join(words)
