"""A game file that fails as it loads."""

from arena.games import Game

raise RuntimeError(Game)
