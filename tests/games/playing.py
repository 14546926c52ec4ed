"""Starts games and referees them between players that live in the test's own process."""

from random import Random

from arena.games import Chance
from arena.games.registry import load_game
from arena.games.settings import default_settings, draw_options, parse_option
from arena.referee.fault import Fault
from arena.referee.limits import Limits
from arena.referee.match import play
from arena.referee.player import Player, Reply
from arena.referee.record import Setup


def options_of(game, **typed):
    settings = default_settings(game) | dict(parse_option(game, key, str(value)) for key, value in typed.items())
    return draw_options(game, settings, 1, Chance(0))


def start(name, seats=2, deal=0, **typed):
    game = load_game(name)
    return game.start(options_of(game, **typed), seats, Chance(deal))


def take(state, *moves):
    """Play the moves of a turn-based game, and return the events that they cause."""
    since = len(state.events)
    for move in moves:
        [seat] = state.to_move()
        state.play({seat: str(move)})
    return state.events_for(None, since)


def random_step(state, random):
    state.play({seat: random.choice(state.legal(seat)) for seat in state.to_move()})


def referee(game, players, deal=0, watch=None, **typed):
    seats = range(len(players))
    setup = Setup("test", 1, options_of(game, **typed), deal, tuple(map(str, seats)), tuple(seats))
    return play(game, setup, players, Limits(), watch)


class Scripted(Player):
    """Plays the given moves, and crashes when it runs out of them."""

    def __init__(self, *moves):
        self.moves = list(moves)

    def move(self, turn):
        if not self.moves:
            raise Fault("crash", "It had no move left.")
        return Reply(str(self.moves.pop(0)))


class AtRandom(Player):
    def __init__(self, seed):
        self.random = Random(seed)

    def move(self, turn):
        return Reply(self.random.choice(turn.known_moves))
