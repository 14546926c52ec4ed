"""Reads a tournament file as a league's."""

from pathlib import Path

from arena.config.load import load_config
from arena.config.model import Config
from arena.errors import SettingError
from arena.formats import FORMATS


def load_league_config(path: Path, output: Path | None, workers: int | None) -> Config:
    config = load_config(path, league=True, output=output)
    if (format := FORMATS[config.format]).follows_results and not format.takes_newcomers:
        raise SettingError(
            f"{path}: a league is adaptive, a round-robin or a gauntlet, since no bot can join a {config.format}"
        )
    return config.with_workers(workers)
