"""The checks that every game must pass, whether or not it hides anything."""

import json
import math
from collections.abc import Iterable, Mapping
from random import Random

from arena.games.conformance.free_form import check_parse, check_sample
from arena.games.conformance.playthrough import ConformanceError, PlayedStep, Playthrough, Simulation, require
from arena.games.protocol_text import lines_problem, moves_problem
from arena.text import shorten

_FORFEIT_CHANCE = 0.1
_SAMPLED_POSITIONS = 6
"""The number of positions in each game at which other moves are tried, and the number that are drawn."""
_MAX_REPLAYED_STEPS = 1500
"""About how many steps may be replayed to try the listed moves of one position."""


def play_at_random(playthrough: Playthrough, random: Random, most_steps: int, *, forfeits: bool) -> None:
    """Play to the end, checking each position, and keep the steps in `playthrough`."""
    simulation = playthrough.replay_to(0)
    events = list(simulation.state.events)
    while True:
        _check_position(simulation, playthrough.seats)
        playthrough.positions.append(simulation.position())
        playthrough.draws.append(simulation.chance.draws)
        seats = simulation.to_move()
        if not seats:
            break
        require(len(playthrough.steps) < most_steps, f"random play did not end in {most_steps:,} steps")
        if forfeits and random.random() < _FORFEIT_CHANCE:
            # Before the first step any seat may forfeit, since any bot may fail to start.
            step = PlayedStep({}, random.choice(seats if playthrough.steps else simulation.playing))
        else:
            step = PlayedStep({seat: random.choice(simulation.choices(seat, random)) for seat in seats})
        _take_listed_step(simulation, step)
        playthrough.steps.append(step)
        playthrough.event_kinds.append(
            frozenset(line.partition(" ")[0] for line in simulation.state.events_for(None, simulation.since))
        )
        events += simulation.state.events[simulation.since :]
    most = playthrough.game.most_moves(playthrough.options, playthrough.seats)
    moves = sum(len(step.moves) for step in playthrough.steps)
    require(most is None or moves <= most, f"a game took {moves} moves, but `most_moves` is {most}")
    require(events == simulation.state.events, "`events` may only be appended to")
    require(simulation.options == playthrough.options, "the game changed its `options`, which a whole round shares")
    require(
        playthrough.game.hidden_deal or not simulation.chance.draws,
        "a game that draws on chance must set `hidden_deal = True`",
    )


def _take_listed_step(simulation: Simulation, step: PlayedStep) -> None:
    try:
        simulation.take(step)
    except Exception as error:
        what = f"the listed move {dict(step.moves)}" if step.moves else f"the forfeit of seat {step.forfeit}"
        raise ConformanceError(f"{what} was not accepted: {error!r}") from error


def _check_position(simulation: Simulation, seats: int) -> None:
    state, to_move = simulation.state, simulation.to_move()
    require(to_move == sorted(set(to_move)), f"`to_move` must be ascending, with no seat twice, not {to_move}")
    require(
        set(to_move) <= set(simulation.playing),
        f"`to_move` is {to_move}, but the seats in the game are {simulation.playing}",
    )
    require(len(state.scores) == seats, "`scores` must have one number for each seat")
    numbers = [*state.scores, *map(state.merit, simulation.playing)]
    require(all(map(math.isfinite, numbers)), "every score and `merit` must be a finite number")
    for seat in to_move:
        if (legal := state.legal(seat)) is None:
            check_sample(simulation, seat)
        elif problem := moves_problem(legal):
            raise ConformanceError(problem)
    for seat in simulation.playing:
        view = state.view(seat)
        require(not isinstance(view, str), "`view` must be a list of lines, not one string")
        if problem := lines_problem(state.events_for(seat, simulation.since)) or lines_problem(list(view)):
            raise ConformanceError(problem)


def check_replay(playthrough: Playthrough) -> None:
    """Check that the same deal and steps give the same game, even beside another and with no view asked for."""
    problem = "the same deal and moves gave another game; draw only on `chance`, and keep all that changes in the state"
    watched, unwatched = playthrough.replay_to(0), playthrough.replay_to(0)
    for step, position in zip(playthrough.steps, playthrough.positions, strict=False):
        require(watched.position() == position, problem)
        watched.take(step)
        require(not step.moves or unwatched.allows(step), problem)
        unwatched.take(step)
    require(watched.position() == unwatched.position() == playthrough.positions[-1], problem)


def check_moves(playthrough: Playthrough, random: Random) -> None:
    """Check that listed moves are accepted and all others refused, at a sample of positions and at the end."""
    known = sorted({move for step in playthrough.steps for move in step.moves.values()})
    for number in playthrough.sample(random, _SAMPLED_POSITIONS):
        moves = playthrough.steps[number].moves
        simulation = playthrough.replay_to(number)
        for seat, move in moves.items():
            if (legal := simulation.state.legal(seat)) is None:
                check_parse(playthrough, number, seat, random)
                continue
            for other in random.sample(legal, min(len(legal), 3 + _MAX_REPLAYED_STEPS // (number + 10))):
                _take_listed_step(playthrough.replay_to(number), PlayedStep({**moves, seat: other}))
            unlisted = [
                word for word in [*known, "", "?", f"{move} ", f"0{move}", move.swapcase()] if word not in legal
            ]
            _check_refused(simulation, ({**moves, seat: word} for word in unlisted))
        for seat, move in moves.items():
            _check_refused(simulation, [{other: moves[other] for other in moves if other != seat}])
            _check_refused(
                simulation, ({**moves, other: move} for other in range(playthrough.seats) if other not in moves)
            )
    simulation = playthrough.replay_to(len(playthrough.steps))
    if not simulation.state.to_move():
        _check_refused(simulation, [{}, *(step.moves for step in playthrough.steps[-2:])])


def _check_refused(simulation: Simulation, steps: Iterable[Mapping[int, str]]) -> None:
    before = simulation.position()
    for moves in steps:
        try:
            simulation.state.play(moves)
        except ValueError:
            continue
        raise ConformanceError(f"`play` accepted {dict(moves)}, which is not a listed step")
    require(simulation.position() == before, "a refused move changed the state")


def check_views(playthrough: Playthrough, random: Random) -> None:
    """Check that the start, the end and a sample between can be shown to every viewer, and are not changed by it."""
    game = playthrough.game
    for count in sorted(
        {0, len(playthrough.steps), *(number + 1 for number in playthrough.sample(random, _SAMPLED_POSITIONS))}
    ):
        simulation = playthrough.replay_to(count)
        for viewer in (None, *range(playthrough.seats)):
            for lines in (
                game.draw(simulation.state, viewer),
                game.narrate(simulation.state, viewer, simulation.since),
            ):
                is_text = not isinstance(lines, str) and all(isinstance(line, str) for line in lines)
                require(is_text, f"`draw` and `narrate` must give lists of lines, not {shorten(repr(lines))}")
            picture = game.picture(simulation.state, viewer)
            try:
                json.dumps(picture, allow_nan=False)
            except (TypeError, ValueError) as error:
                raise ConformanceError(f"`picture` must be plain JSON: {error}") from error
        for seat in simulation.to_move():
            move = random.choice(simulation.choices(seat, random))
            require(
                game.read_move(simulation.state, seat, move) == move,
                f"`read_move` must return the legal move {move} unchanged",
            )
        require(simulation.position() == playthrough.positions[count], "showing a position changed it")
