"""Finds leaks: two games that differ only in what a seat may not see must look the same to that seat."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeAlias

from arena.games.conformance.playthrough import ConformanceError, PlayedStep, Playthrough, Simulation
from arena.games.interface import Game
from arena.text import shorten

MayKnow: TypeAlias = Callable[[Any, int], object]
"""A function of a state and a seat that returns all that the rules let the seat see."""

_CHANGES_PER_GAME = 6
"""The number of draws that are changed in each game, one at a time, and the number of steps."""
_MAX_COMPARED_STEPS = 30


def check_secrecy(playthrough: Playthrough, random: Random, may_know: MayKnow | None) -> int:
    """Compare `playthrough` with variants that differ in one draw or one move. Return the number of comparisons."""
    compared = 0
    for draw in random.sample(range(1, playthrough.draws[-1] + 1), min(_CHANGES_PER_GAME, playthrough.draws[-1])):
        count = bisect_left(playthrough.draws, draw)
        pair = playthrough.replay_to(count), playthrough.replay_to(count, changed_draw=draw)
        compared += _compare_onwards(playthrough, pair, count, range(playthrough.seats), may_know)
    for number in playthrough.sample(random, _CHANGES_PER_GAME):
        moves = playthrough.steps[number].moves
        for seat, move in moves.items():
            variant = playthrough.replay_to(number)
            if others := [other for other in variant.choices(seat, random, samples=3) if other != move]:
                variant.take(PlayedStep({**moves, seat: random.choice(others)}))
                other_seats = [other for other in range(playthrough.seats) if other != seat]
                pair = playthrough.replay_to(number + 1), variant
                compared += _compare_onwards(playthrough, pair, number + 1, other_seats, may_know)
    return compared


def _compare_onwards(
    playthrough: Playthrough,
    pair: tuple[Simulation, Simulation],
    count: int,
    seats: Sequence[int],
    may_know: MayKnow | None,
) -> int:
    """Give both games the same steps from number `count` on, and compare what each of `seats` gets from them.

    A seat is compared only until the rules let it tell the games apart. Return the number of comparisons.
    """

    def knowledge(simulation: Simulation, seat: int) -> object:
        if may_know:
            return may_know(simulation.state, seat)
        # A sample is made from what the seat may see, so it adds nothing to that.
        return _sent_to_bot(simulation, seat) | {"sample": None}, simulation.to_move(), simulation.state.scores

    first, second = pair
    compared = 0
    for step in [*playthrough.steps[count : count + _MAX_COMPARED_STEPS], None]:
        seats = [seat for seat in seats if knowledge(first, seat) == knowledge(second, seat)]
        for seat in seats:
            _compare(seat, _seen_by(seat, playthrough.game, first), _seen_by(seat, playthrough.game, second))
        compared += len(seats)
        if not seats or step is None or not second.allows(step):
            break
        first.take(step)
        second.take(step)
    return compared


def _sent_to_bot(simulation: Simulation, seat: int) -> dict[str, object]:
    state = simulation.state
    offer = simulation.offer(seat) if seat in simulation.to_move() else {}
    sent = {"events": state.events_for(seat, simulation.since), "view": list(state.view(seat))}
    return sent | {"legal": offer.get("legal"), "sample": offer.get("sample")}


def _seen_by(seat: int, game: Game, simulation: Simulation) -> dict[str, object]:
    """All that a bot in `seat` is sent and a person in it is shown, by the method that gives it."""
    state = simulation.state
    picture = game.picture(state, seat)
    shown: dict[str, object] = {
        "draw": list(game.draw(state, seat)),
        "narrate": list(game.narrate(state, seat, simulation.since)),
        # As text, since the order of a picture's keys reaches the browser too.
        "scene" if "scene" in picture else "picture": repr(picture),
        "glimpse": list(game.glimpse(state)),
    }
    if seat in simulation.to_move():
        shown |= {"ask": game.ask(state, seat), "advise": game.advise(state, seat)}
    return _sent_to_bot(simulation, seat) | shown


def _compare(seat: int, first: dict[str, object], second: dict[str, object]) -> None:
    for method, seen in first.items():
        if seen != second.get(method):
            one, other = _differing_parts(repr(seen), repr(second.get(method)))
            raise ConformanceError(
                f"`{method}` tells seat {seat} something that it may not know: "
                f"two games that should look the same to it gave {one} and {other}"
            )


def _differing_parts(one: str, other: str) -> list[str]:
    """Both texts, shortened so that their first difference still shows."""
    same = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
    return [shorten(text if same < 300 else f"...{text[same - 100 :]}", 400) for text in (one, other)]
