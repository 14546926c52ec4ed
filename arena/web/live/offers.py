"""The games that people can play on a league's pages: its own, as it is set there, and those that ship with Arena."""

from contextlib import suppress

from arena.config.model import Config
from arena.config.single_game import default_config
from arena.games.registry import shipped_games
from arena.league import limits


def offered_games(league: Config) -> dict[str, Config]:
    """The settings of each game by its name, the league's first. People cannot play under a referee program."""
    return ({} if league.game.runs_bots else {league.game.name: league}) | {
        name: default_config(name) for name in shipped_games() if name != league.game.name
    }


def seat_counts(config: Config) -> list[int]:
    """The usual number of seats, and then the others that the game's settings allow."""
    counts = [config.seats]
    for count in config.game.seats:
        if count <= limits.MAX_SEATS and count != config.seats:
            with suppress(ValueError):
                config.game.check(config.settings, count)
                counts.append(count)
    return counts
