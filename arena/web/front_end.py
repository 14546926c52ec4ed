"""The scripts and styles of the league's page, in the order that it loads them."""

from collections.abc import Iterable
from pathlib import Path

from arena.games import Game
from arena.reports.page import FRONT_END
from arena.web.live_files import LIVE_FILES

_STATIC = Path(__file__).parent / "static"
_OWN_FILES = (
    *("storage.js", "api.js", "forms.js", "parts.js", "league.css"),
    *LIVE_FILES,
    *("upload.js", "bot_row.js", "own_bots.js", "debug_output.js", "submit_form.js", "submit.js", "entrant.js"),
    *("deadline.js", "roster.js", "rules.js", "organiser.js", "league.js", "submit.css"),
)


def front_end(games: Iterable[Game]) -> list[Path]:
    """The report's files, then those that draw `games`, then the league's own."""
    return [*FRONT_END, *(file for game in games for file in game.view_files), *(_STATIC / name for name in _OWN_FILES)]
