"""Plays any game by the choice of the module beside it."""

from choice import choose

from arena.bot import run

run(choose)
