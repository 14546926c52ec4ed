"""The checks that every game must pass, whether or not it hides anything."""

import json
import math
from collections.abc import Iterable, Mapping
from random import Random

from arena.games.conformance.playthrough import ConformanceError, Playthrough, Run, Step, require
from arena.games.words import lines_fault, moves_fault
from arena.text import shorten

_FORFEIT_CHANCE = 0.1
_POSITIONS = 6
"""In each game, the positions at which other moves are tried, and those at which it is drawn."""
_REPLAYED_STEPS = 1500
"""The work allowed for trying the listed moves of one position."""


def play_at_random(played: Playthrough, random: Random, most_steps: int, *, forfeits: bool) -> None:
    """Play to the end, checking each position, and keep the steps in `played`."""
    run = played.run_to(0)
    events = list(run.state.events)
    while True:
        _check_position(run, played.seats)
        played.positions.append(run.position())
        played.draws.append(run.deal.draws)
        seats = run.to_move()
        if not seats:
            break
        require(len(played.steps) < most_steps, f"random play did not end in {most_steps:,} steps")
        if forfeits and random.random() < _FORFEIT_CHANCE:
            # Before the first step any seat may go out, since any bot may fail to start.
            step = Step({}, random.choice(seats if played.steps else run.playing))
        else:
            step = Step({seat: random.choice(run.state.legal(seat)) for seat in seats})
        _take(run, step)
        played.steps.append(step)
        played.kinds.append(frozenset(line.partition(" ")[0] for line in run.state.events_for(None, run.since)))
        events += run.state.events[run.since :]
    most = played.game.most_moves(played.options, played.seats)
    moves = sum(len(step.moves) for step in played.steps)
    require(most is None or moves <= most, f"a game took {moves} moves, but `most_moves` is {most}")
    require(events == run.state.events, "`events` may only be appended to")
    require(run.options == played.options, "the game changed its `options`, which a whole round shares")
    require(played.game.hidden_deal or not run.deal.draws, "a game that draws on chance must set `hidden_deal = True`")


def _take(run: Run, step: Step) -> None:
    try:
        run.take(step)
    except Exception as error:
        what = f"the listed move {dict(step.moves)}" if step.moves else f"the forfeit of seat {step.forfeit}"
        raise ConformanceError(f"{what} was not accepted: {error!r}") from error


def _check_position(run: Run, seats: int) -> None:
    state, to_move = run.state, run.to_move()
    require(to_move == sorted(set(to_move)), f"`to_move` must be ascending, with no seat twice, not {to_move}")
    require(set(to_move) <= set(run.playing), f"`to_move` is {to_move}, but the seats in the game are {run.playing}")
    require(len(state.scores) == seats, "`scores` must have one number for each seat")
    numbers = [*state.scores, *map(state.merit, run.playing)]
    require(all(map(math.isfinite, numbers)), "every score and `merit` must be a finite number")
    for seat in to_move:
        if fault := moves_fault(state.legal(seat)):
            raise ConformanceError(fault)
    for seat in run.playing:
        view = state.view(seat)
        require(not isinstance(view, str), "`view` must be a list of lines, not one string")
        if fault := lines_fault(state.events_for(seat, run.since)) or lines_fault(list(view)):
            raise ConformanceError(fault)


def check_replay(played: Playthrough) -> None:
    """The same deal and steps give the same game: beside another game, and whether or not anyone looks at it."""
    fault = "the same deal and moves gave another game; draw only on `chance`, and keep all that changes in the state"
    watched, unwatched = played.run_to(0), played.run_to(0)
    for step, position in zip(played.steps, played.positions, strict=False):
        require(watched.position() == position, fault)
        watched.take(step)
        require(not step.moves or unwatched.allows(step), fault)
        unwatched.take(step)
    require(watched.position() == unwatched.position() == played.positions[-1], fault)


def check_moves(played: Playthrough, random: Random) -> None:
    """At a sample of positions, and at the end, the listed moves are accepted and all else is refused."""
    known = sorted({move for step in played.steps for move in step.moves.values()})
    for number in played.sample(random, _POSITIONS):
        moves = played.steps[number].moves
        run = played.run_to(number)
        for seat, move in moves.items():
            legal = run.state.legal(seat)
            for other in random.sample(legal, min(len(legal), 3 + _REPLAYED_STEPS // (number + 10))):
                _take(played.run_to(number), Step({**moves, seat: other}))
            unlisted = [
                word for word in [*known, "", "?", f"{move} ", f"0{move}", move.swapcase()] if word not in legal
            ]
            _check_refused(run, ({**moves, seat: word} for word in unlisted))
            _check_refused(run, [{other: moves[other] for other in moves if other != seat}])
            _check_refused(run, ({**moves, other: move} for other in range(played.seats) if other not in moves))
    run = played.run_to(len(played.steps))
    if not run.state.to_move():
        _check_refused(run, [{}, *(step.moves for step in played.steps[-2:])])


def _check_refused(run: Run, steps: Iterable[Mapping[int, str]]) -> None:
    before = run.position()
    for moves in steps:
        try:
            run.state.play(moves)
        except ValueError:
            continue
        raise ConformanceError(f"`play` accepted {dict(moves)}, which is not a listed step")
    require(run.position() == before, "a refused move changed the state")


def check_views(played: Playthrough, random: Random) -> None:
    """The start, the end and a sample between can be shown to every viewer, and showing them changes nothing."""
    game = played.game
    for count in sorted({0, len(played.steps), *(number + 1 for number in played.sample(random, _POSITIONS))}):
        run = played.run_to(count)
        for viewer in (None, *range(played.seats)):
            for lines in (game.draw(run.state, viewer), game.narrate(run.state, viewer, run.since)):
                is_text = not isinstance(lines, str) and all(isinstance(line, str) for line in lines)
                require(is_text, f"`draw` and `narrate` must give lists of lines, not {shorten(repr(lines))}")
            try:
                json.dumps(game.picture(run.state, viewer), allow_nan=False)
            except (TypeError, ValueError) as error:
                raise ConformanceError(f"`picture` must be plain JSON: {error}") from error
        for seat in run.to_move():
            move = random.choice(run.state.legal(seat))
            require(game.read_move(run.state, seat, move) == move, f"`read_move` does not take {move} as itself")
        require(run.position() == played.positions[count], "showing a position changed it")
