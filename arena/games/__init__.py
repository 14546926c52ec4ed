"""The Game interface and the games. These names are all that the author of a new game needs."""

from arena.games.chance import Chance
from arena.games.choice_options import Choice, Files
from arena.games.interface import Game, Secret, State
from arena.games.number_options import NumberPerRound, NumberSet, WholeNumber
from arena.games.options import Option, Options
from arena.games.scene import Scene

__all__ = [
    "Chance",
    "Choice",
    "Files",
    "Game",
    "NumberPerRound",
    "NumberSet",
    "Option",
    "Options",
    "Scene",
    "Secret",
    "State",
    "WholeNumber",
]
