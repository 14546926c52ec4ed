"""Checks that a game follows the contract of the Game interface. Call `check_game` from a test."""

import json
from collections.abc import Iterator, Mapping
from itertools import cycle
from random import Random
from typing import NamedTuple

from arena.games.chance import Chance
from arena.games.conformance.contract import check_moves, check_replay, check_views, play_at_random
from arena.games.conformance.playthrough import ConformanceError, Playthrough, require
from arena.games.conformance.secrecy import MayKnow, check_secrecy
from arena.games.interface import Game
from arena.games.options import Options
from arena.games.protocol_text import is_word
from arena.games.settings import default_settings, draw_options, parse_option

__all__ = ["Checked", "ConformanceError", "check_game"]


class Checked(NamedTuple):
    """Counts of what `check_game` checked.

    `lookalikes` counts the comparisons of two positions that must look the same to one seat.
    """

    games: int
    steps: int
    lookalikes: int


def check_game(
    game: Game,
    options: Mapping[str, str] | None = None,
    *,
    may_know: MayKnow | None = None,
    games: int = 10,
    seed: int = 0,
    most_steps: int = 100_000,
) -> Checked:
    """Play `games` random games, at each allowed number of seats in turn. Raise ConformanceError at the first error.

    It checks that play ends within `most_steps`; that moves are single words and lines fit the protocol; that listed
    moves are accepted and others refused; that the same deal and moves give the same game; that forfeits work; and
    that no seat is shown what it may not see. `options` are as typed after `--option`.

    `may_know(state, seat)` returns all that the rules let `seat` see at this moment, as any value that `==` compares.
    Each game is played again with one draw or one move changed. While `may_know` has been the same in both, all that
    the seat is sent or shown must be the same too. Without `may_know`, the seat's events and `view` are trusted,
    and what a person is shown must reveal no more than they do.
    """
    require(is_word(getattr(game, "name", None)), "the game's `name` must be one word")
    require(len(game.seats) > 0 and game.seats[0] >= 2, "the game's `seats` must be a range that starts at 2 or more")
    settings = default_settings(game) | dict(parse_option(game, key, typed) for key, typed in (options or {}).items())
    seat_counts = cycle(_allowed_seats(game, settings))
    steps = lookalikes = 0
    for number in range(games):
        random = Random(f"{seed} {number}")
        drawn = draw_options(game, settings, number + 1, Chance(random.getrandbits(64)))
        seats = next(seat_counts)
        playthrough = Playthrough(game, drawn, seats, deal=random.getrandbits(64))
        try:
            require(json.loads(json.dumps(drawn)) == drawn, "the value of each option must be plain JSON")
            play_at_random(playthrough, random, most_steps, forfeits=number % 3 == 1)
            check_replay(playthrough)
            check_moves(playthrough, random)
            check_views(playthrough, random)
            lookalikes += check_secrecy(playthrough, random, may_know)
        except Exception as error:
            problem = str(error) if isinstance(error, ConformanceError) else f"its code raised {error!r}"
            where = f"game {number + 1} of seed {seed}, {seats} seats, options {drawn}"
            raise ConformanceError(f"{game.name}: {problem} ({where})") from error
        steps += len(playthrough.steps)
    return Checked(games, steps, lookalikes)


def _allowed_seats(game: Game, settings: Options) -> Iterator[int]:
    """The numbers of seats at which the game accepts `settings`. It is an error if there is none."""
    errors = []
    for seats in game.seats:
        try:
            game.check(settings, seats)
        except ValueError as error:
            errors.append(error)
        else:
            yield seats
    if len(errors) == len(game.seats):
        raise ConformanceError(f"{game.name}: `check` refuses these options at every number of seats: {errors[0]}")
