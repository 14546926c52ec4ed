"""`arena play`: people and bots at one terminal."""

import os
from collections.abc import Sequence
from contextlib import ExitStack

import click

from arena.authoring.match import play_match
from arena.cli._flags import PrintWarnings, given_or_drawn_seed, option_flag, seed_flag
from arena.config.model import Config
from arena.config.overrides import config_for, entries_for, override
from arena.errors import SettingError
from arena.games.builtin.bots import builtin_bots
from arena.terminal.person import Person
from arena.terminal.screen import Screen
from arena.terminal.sitting import Quit, Sitting
from arena.text import quoted
from arena.tournament.seeds import Seeds

HUMAN = "human"


@click.command("play")
@click.argument("game")
@click.argument("players", nargs=-1, metavar="[human|BOT]...")
@option_flag
@seed_flag
def command(game: str, players: tuple[str, ...], options: tuple[str, ...], seed: int | None) -> None:
    """Play GAME at this terminal, with people and bots in the seats given.

    GAME is a game's name or a tournament file, and BOT is a path or builtin:NAME. With too few players named, you
    take the first seat and builtin:greedy takes the rest. People have no clock. Type help, hint or quit at any turn.

    \b
    Example:
      arena play remainder
      arena play twoormore human human builtin:expert
    """
    config = config_for(game)
    words = _fill_seats(config, [_read_player(word) for word in players])
    config = override(config, options, seats=len(words))
    people = [seat for seat, word in enumerate(words) if word == HUMAN]
    entries = entries_for(config, [word for word in words if word != HUMAN])
    bots = iter(entries)
    names = [("you" if len(people) == 1 else HUMAN) if word == HUMAN else next(bots).name for word in words]
    setup = Seeds(given_or_drawn_seed(seed), config.game, config.settings).single(names)
    screen = Screen(config.game.colours)
    sitting = Sitting(config.game, setup, people, screen)
    bots = iter(entries)
    seated = [Person(sitting, seat) if seat in people else next(bots) for seat in range(len(words))]
    try:
        with ExitStack() as stack:
            stack.callback(screen.restore)
            record = play_match(config, setup, seated, PrintWarnings(), sitting.watch)
    except Quit as left:
        click.echo(left, err=True)
    else:
        sitting.show_result(record)


def _read_player(word: str) -> str:
    if word.lower() == HUMAN:
        return HUMAN
    if word.isalpha() and not os.path.exists(word):
        raise SettingError(f"there is no player {quoted(word)}; write {HUMAN}, builtin:NAME or the path of a bot")
    return word


def _fill_seats(config: Config, words: Sequence[str]) -> list[str]:
    if len(words) < config.seats and HUMAN not in words:
        words = [HUMAN, *words]
    opponent = "builtin:greedy" if "greedy" in builtin_bots(config.game) else "builtin:random"
    return [*words, *[opponent] * (config.seats - len(words))]
