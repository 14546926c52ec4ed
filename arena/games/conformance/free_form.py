"""The checks of free-form moves: that `sample` gives legal ones, and that `parse` stands up to any text."""

import re
from collections.abc import Iterator
from random import Random

from arena.games.chance import Chance
from arena.games.conformance.playthrough import ConformanceError, PlayedStep, Playthrough, Simulation, require
from arena.games.interface import parse_move
from arena.games.protocol_text import free_form_problem, lines_problem
from arena.text import quoted

_ODD_WORDS = ("", "?", "x", "0", "-1", "1.5", "99", "9" * 30, "1e999", "nan", "\u00b2", "go", ";", ",", ":", "[" * 2000)
_CHANGED_PLACES = 4
_MAX_APPLIED = 8


def check_sample(simulation: Simulation, seat: int) -> None:
    """Check one seat's free-form turn: its lines, and that a sample is legal and leaves the game's draws alone."""
    state, draws = simulation.state, simulation.chance.draws
    move = state.sample(seat, Chance(0))
    require(isinstance(move, str), f"`sample` must give a move as a string, not {move!r}")
    require(_plain_form(simulation, seat, move) is not None, f"`parse` refuses the sample {quoted(move)}")
    require(simulation.chance.draws == draws, "`sample` and `parse` must not draw on the game's own chance")
    require(state.sample(seat, Chance(0)) == move, "`sample` must draw only on the chance that it is given")
    if problem := lines_problem([*state.events_for(seat, simulation.since), *state.view(seat)], free_form=True):
        raise ConformanceError(problem)


def check_parse(playthrough: Playthrough, number: int, seat: int, random: Random) -> None:
    """Give `parse` mistaken forms of a move of step `number`. It must refuse each, or else `apply` must take it."""
    simulation, moves = playthrough.replay_to(number), playthrough.steps[number].moves
    accepted = {
        plain for text in _mistakes(moves[seat], random) if (plain := _plain_form(simulation, seat, text)) is not None
    }
    require(simulation.position() == playthrough.positions[number], "`parse` must not change the state")
    for move in random.sample(sorted(accepted), min(len(accepted), _MAX_APPLIED)):
        try:
            playthrough.replay_to(number).take(PlayedStep({**moves, seat: move}))
        except Exception as error:
            raise ConformanceError(f"`parse` accepts {quoted(move)}, on which `apply` raised {error!r}") from error


def _plain_form(simulation: Simulation, seat: int, text: str) -> str | None:
    """What `parse` makes of `text`, or None if it refuses it."""
    try:
        plain = parse_move(simulation.state, seat, text)
    except ValueError:
        return None
    except Exception as error:
        problem = f"`parse` must give a move or raise ValueError, but for {quoted(text)} the result was {error!r}"
        raise ConformanceError(problem) from error
    if wrong := free_form_problem(plain):
        raise ConformanceError(wrong)
    stays = simulation.accepts(seat, plain) and simulation.state.parse(seat, plain) == plain
    require(stays, f"`parse` must give a plain move back unchanged, unlike {quoted(plain)}")
    return plain


def _mistakes(move: str, random: Random) -> Iterator[str]:
    """Texts that a faulty bot might send in place of `move`."""
    yield from (*_ODD_WORDS, move.swapcase(), f"{move} {move}", f"{move};{move}", move.replace(" ", "  "))
    parts = [found.span() for found in re.finditer(r"\w+|[^\w ]", move)]
    for start, end in random.sample(parts, min(len(parts), _CHANGED_PLACES)):
        yield from (move[:start], move[:end], move[end:])
        yield from (move[:start] + word + move[end:] for word in _ODD_WORDS)
