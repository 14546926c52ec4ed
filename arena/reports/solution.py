"""A solver's answers, as `arena solve` prints them."""

import json
import shutil
import textwrap

from arena.games import Game
from arena.games.solver import Solution, SolutionTable
from arena.reports.table import terminal_table
from arena.text import printable

_MAX_COLUMNS = 100


def render_solution(solution: Solution, format: str) -> str:
    return json.dumps(solution.data) if format == "json" else "\n\n".join(map(_text, solution.text))


def why_unsolved(game: Game) -> str:
    reasons = " and ".join(["chance"] * bool(game.hidden_deal) + ["hidden information"] * bool(game.has_secrets))
    reasons = "a referee program, whose rules Arena does not know" if game.runs_bots else reasons
    return (
        f"there is no exact solution of {game.name}{f': it has {reasons}' if reasons else ''}. "
        "To learn which of two bots plays it better, use `arena compare`."
    )


def _text(part: str | SolutionTable) -> str:
    if isinstance(part, SolutionTable):
        return terminal_table(part.headers, part.rows, part.align)
    width = min(shutil.get_terminal_size((_MAX_COLUMNS, 0)).columns, _MAX_COLUMNS)
    return "\n".join(textwrap.fill(printable(line), width) for line in part.split("\n"))
