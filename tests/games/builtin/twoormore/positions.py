"""Sets up positions of TwoOrMore that random play would seldom reach."""

from arena.games.builtin.twoormore.tiles import CELLS
from tests.games.playing import start


def position(tiles, token, *, held=(0, 0), kept=(), bag=(1,), **options):
    """A state in which seat 0 is to flip. `tiles` lie on a1, a2 and so on, and `held` counts each seat's tokens."""
    state = start("twoormore", len(held), **options)
    state.board = dict(zip(CELLS, tiles, strict=False))
    state.token, state.bag = token, list(bag)
    state.scores = list(held)
    state.tokens = [[29] * count for count in held]
    state.kept[0] = list(kept)
    state._update_cached_lines()
    state._start_turn()
    return state


def forfeit(state, *seats):
    """Put seats out as the referee does, and return the events that follow."""
    state.events += [f"forfeited {seat}" for seat in seats]
    since = len(state.events)
    assert state.forfeit(seats)
    return state.events_for(None, since)
