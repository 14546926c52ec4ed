"""Finds leaks: two games that differ only in what a seat may not see must look the same to that seat."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeAlias

from arena.games.conformance.playthrough import ConformanceError, Playthrough, Run, Step
from arena.games.interface import Game
from arena.text import shorten

MayKnow: TypeAlias = Callable[[Any, int], object]
"""All that the rules let a seat see of a state."""

_TWINS = 6
"""In each game, how many draws are changed, and how many moves."""
_FOLLOWED_STEPS = 30


def check_secrecy(played: Playthrough, random: Random, may_know: MayKnow | None) -> int:
    """Follow twins of `played` that differ in one draw or one move. Return the number of look-alikes compared."""
    compared = 0
    for draw in random.sample(range(1, played.draws[-1] + 1), min(_TWINS, played.draws[-1])):
        count = bisect_left(played.draws, draw)
        twins = played.run_to(count), played.run_to(count, changed_draw=draw)
        compared += _follow(played, twins, count, range(played.seats), may_know)
    for number in played.sample(random, _TWINS):
        moves = played.steps[number].moves
        for seat, move in moves.items():
            twin = played.run_to(number)
            if others := [other for other in twin.state.legal(seat) if other != move]:
                twin.take(Step({**moves, seat: random.choice(others)}))
                onlookers = [other for other in range(played.seats) if other != seat]
                compared += _follow(played, (played.run_to(number + 1), twin), number + 1, onlookers, may_know)
    return compared


def _follow(
    played: Playthrough, twins: tuple[Run, Run], count: int, seats: Sequence[int], may_know: MayKnow | None
) -> int:
    """Give both twins the same steps from number `count` on, while some of `seats` may not tell them apart."""

    def knowledge(run: Run, seat: int) -> object:
        if may_know:
            return may_know(run.state, seat)
        return _sent(run, seat), run.to_move(), run.state.scores

    first, second = twins
    compared = 0
    for step in [*played.steps[count : count + _FOLLOWED_STEPS], None]:
        seats = [seat for seat in seats if knowledge(first, seat) == knowledge(second, seat)]
        for seat in seats:
            _compare(seat, *(_sent(run, seat) | _shown(played.game, run, seat) for run in twins))
        compared += len(seats)
        if not seats or step is None or not second.allows(step):
            break
        first.take(step)
        second.take(step)
    return compared


def _sent(run: Run, seat: int) -> dict[str, object]:
    state = run.state
    legal = list(state.legal(seat)) if seat in run.to_move() else None
    return {"events": state.events_for(seat, run.since), "view": list(state.view(seat)), "legal": legal}


def _shown(game: Game, run: Run, seat: int) -> dict[str, object]:
    state = run.state
    shown: dict[str, object] = {
        "draw": list(game.draw(state, seat)),
        "narrate": list(game.narrate(state, seat, run.since)),
        # As text, since the order of a picture's keys reaches the browser too.
        "picture": repr(game.picture(state, seat)),
        "glimpse": list(game.glimpse(state)),
    }
    if seat in run.to_move():
        shown |= {"ask": game.ask(state, seat), "advise": game.advise(state, seat)}
    return shown


def _compare(seat: int, first: dict[str, object], second: dict[str, object]) -> None:
    for channel, seen in first.items():
        if seen != second[channel]:
            one, other = (shorten(repr(value), 400) for value in (seen, second[channel]))
            raise ConformanceError(
                f"`{channel}` tells seat {seat} something that it may not know: "
                f"two games that should look the same to it gave {one} and {other}"
            )
