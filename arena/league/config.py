"""Reads a tournament file as a league's."""

from contextlib import suppress
from pathlib import Path

from arena.config.load import load_config
from arena.config.model import Config
from arena.errors import SettingError
from arena.formats import FORMATS
from arena.league.entrants import enrol
from arena.store.database import NotAStore
from arena.tournament.qualifiers import with_qualifiers


def load_league_config(path: Path, output: Path | None, workers: int | None) -> Config:
    config = load_config(path, league=True, output=output)
    if (format := FORMATS[config.format]).follows_results and not format.takes_newcomers:
        raise SettingError(
            f"{path}: a league is adaptive, a round-robin or a gauntlet, since no bot can join a {config.format}"
        )
    return with_qualifiers(config.with_workers(workers))


def startup_warnings(config: Config) -> list[str]:
    """Enrol a league's roster before it starts, so that a fault in it is told at once. Return its warnings."""
    warnings = []
    if config.roster:
        # The start of the run deals with a damaged store, which --fresh may replace.
        with suppress(NotAStore):
            warnings += enrol(config).warnings
        if config.roster.path.is_relative_to(config.output):
            warnings.append("the roster is in the output folder. Move it out before you publish that folder")
    return warnings
