"""Arena from Python: what the commands do, with results as objects. docs/python.md is its manual.

Each name is loaded when it is first used, so that a command waits only for its own modules.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from arena.errors import ArenaError, GameError, MachineError, SettingError

if TYPE_CHECKING:
    from arena.api.comparisons import ComparisonOutcome, compare
    from arena.api.matches import MatchOutcome, match
    from arena.api.reading import results
    from arena.api.stored import StoredResults
    from arena.api.tournaments import tournament
    from arena.api.tunings import TuningOutcome, tune

__all__ = [
    "ArenaError",
    "ComparisonOutcome",
    "GameError",
    "MachineError",
    "MatchOutcome",
    "SettingError",
    "StoredResults",
    "TuningOutcome",
    "compare",
    "match",
    "results",
    "tournament",
    "tune",
]

_MODULES = {
    "ComparisonOutcome": "comparisons",
    "compare": "comparisons",
    "MatchOutcome": "matches",
    "match": "matches",
    "StoredResults": "stored",
    "results": "reading",
    "tournament": "tournaments",
    "TuningOutcome": "tunings",
    "tune": "tunings",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
