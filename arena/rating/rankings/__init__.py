"""The ways to put the bots in order, which `rank_by` chooses among.

To add one, write a module here with a function `rank(evidence: Evidence) -> Ranking`, and add its name to `RANKINGS`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arena.rating.rankings.interface import Evidence, Ranking

RANKINGS = ("rating", "score", "points", "head-to-head")
"""Names, and not functions, so that reading a tournament file does not import NumPy."""
DEFAULT_RANKING = "rating"


def rank(name: str, evidence: "Evidence") -> "Ranking":
    ranking: Ranking = import_module(f"{__name__}.{name.replace('-', '_')}").rank(evidence)
    return ranking
