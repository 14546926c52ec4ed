"""Prints the opening book of Remainder's expert.

python -m arena.games.builtin.remainder.solver.book > bots/remainder/expert/book.txt
"""

from collections.abc import Iterator

from arena.games.builtin.remainder import GAME
from arena.games.builtin.remainder.solver.chooser import AnalysisChooser
from arena.games.builtin.remainder.solver.position import RemainderPosition
from arena.games.settings import default_settings
from arena.games.solver import no_progress

# After this many moves of the default game, the expert's own search reaches the end in a few milliseconds.
BOOK_MOVES = 7


def book_lines() -> Iterator[str]:
    """The book's lines: a best move for each early position of the default game that the expert can meet."""
    # The module path below is not this module's, but must stay: the bot's version is a hash of this text.
    yield "# Made by `python -m arena.games.remainder.solver.book`. After the game that it is for, each line is"
    yield "# a position (the target, then the divisors used) and a best move."
    settings = default_settings(GAME)
    start = RemainderPosition(settings["target"], tuple(settings["divisors"]))
    yield f"game {start.target} {' '.join(map(str, start.divisors))}"
    with AnalysisChooser([start.target], start.divisors, no_progress).analysis(start.target) as analysis:
        # The positions with the expert to move, and with its opponent to move.
        mine, theirs = {start}, {start}
        for _ in range(BOOK_MOVES):
            best = {position: max(analysis.best_moves(position)) for position in sorted(mine) if position.nontrivial}
            for position, move in best.items():
                used = [divisor for divisor in start.divisors if divisor not in position.divisors]
                yield f"{' '.join(map(str, [position.target, *used]))}: {move}"
            mine = {position.after(divisor) for position in theirs for divisor in position.divisors}
            theirs = {position.after(move) for position, move in best.items()}


if __name__ == "__main__":
    print("\n".join(book_lines()))
