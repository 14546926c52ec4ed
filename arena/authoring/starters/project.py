"""The files of a new project: a demo tournament with bots to read and to beat, or a small game to change."""

import re
from pathlib import Path

from arena.config.load import load_config
from arena.config.schema import SCHEMA_FILE
from arena.games.builtin.bots import builtin_bot

DEMO_FILE = Path(__file__).with_name("demo.yaml")
DEMO = "tournaments/demo.yaml"
GAME_TOURNAMENT = "tournament.yaml"
FOLDERS = ("bots", "tournaments", "reports")


def project_files() -> dict[str, bytes]:
    """Each file's contents, by its path in the project."""
    demo = DEMO_FILE
    game = load_config(demo, need_bots=False).game
    bots = [builtin_bot(game, name) for name in ("random", "greedy", "lookahead")]
    return {f"bots/{bot.name}": bot.read_bytes() for bot in bots} | {
        DEMO: demo.read_bytes(),
        f"tournaments/{SCHEMA_FILE.name}": SCHEMA_FILE.read_bytes(),
    }


def game_files(folder: Path) -> dict[str, bytes]:
    """Each file's contents, by its path in a new game's `folder`. The game takes the folder's name."""
    name = "-".join(re.findall(r"[a-z0-9_]+", folder.resolve().name.lower()))[:40] or "coins"
    templates = Path(__file__).with_name("game")
    return {
        str(path.relative_to(templates).with_suffix("")): path.read_bytes().replace(b"$NAME", name.encode())
        for path in sorted(templates.rglob("*.in"))
    }
