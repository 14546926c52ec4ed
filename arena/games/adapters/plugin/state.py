"""Stands between the referee and a plug-in's state, so that nothing invalid ever reaches a bot."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from numbers import Integral, Real
from typing import Any

from arena.errors import GameError
from arena.games.adapters.plugin.bugs import call, contract_error
from arena.games.chance import Chance
from arena.games.interface import Secret, State, parse_move
from arena.games.protocol_text import MAX_WORD_LENGTH, free_form_problem, lines_problem, moves_problem
from arena.text import printable, quoted, shorten

MAX_STEPS = 100_000
_MAX_SCORE = 1e15


class CheckedState(State):
    """Checks every answer of `inner`, the game's own state. Its other attributes are passed through."""

    def __init__(self, game: str, inner: State, seats: int, start: object) -> None:
        self.inner = inner
        self._game = game
        self._error = partial(contract_error, game)
        self._seats = seats
        self._playing = set(range(seats))
        self._steps = self._events_seen = 0
        self._free_form: set[int] = set()
        """The seats whose move in this step is known to be free-form."""
        self._check_scores_and_events(start)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "inner"), name)

    def to_move(self) -> Sequence[int]:
        method = self.inner.to_move
        seats = call_for_list(self._game, method)
        if not all(isinstance(seat, Integral) and seat in self._playing for seat in seats):
            raise self._error(method, f"`to_move` is {seats}, but the seats in the game are {sorted(self._playing)}")
        if seats != sorted(set(seats)):
            raise self._error(method, f"`to_move` must be ascending, with no seat twice, not {seats}")
        if seats and self._steps >= MAX_STEPS:
            raise self._error(method, f"a game has not ended after {MAX_STEPS:,} steps, which is the most")
        return [int(seat) for seat in seats]

    def legal(self, seat: int) -> Sequence[str] | None:
        method = self.inner.legal
        if (given := call(self._game, method, seat)) is None:
            self._free_form.add(seat)
            return None
        moves = _as_list(self._game, method, given)
        if problem := moves_problem(moves):
            raise self._error(method, problem)
        return moves

    def parse(self, seat: int, text: str) -> str:
        try:
            move = call(self._game, self.inner.parse, seat, text, may_raise=(ValueError, RecursionError))
        except GameError as error:
            advice = "`parse` must refuse any text with a ValueError"
            raise GameError(f"{error}\nThe move was {quoted(text)}, and {advice}.") from None
        if problem := free_form_problem(move):
            raise self._error(self.inner.parse, problem)
        return move

    def sample(self, seat: int, chance: Chance) -> str:
        """The sample in its plain form, which is known to be accepted: a bot may play it."""
        method = self.inner.sample
        move = call(self._game, method, seat, chance)
        if not isinstance(move, str):
            raise self._error(method, f"`sample` must give a move as a string, not {move!r}")
        try:
            plain = parse_move(self, seat, move)
            again = plain if plain == move else parse_move(self, seat, move := plain)
        except ValueError as error:
            raise self._error(method, f"`parse` refuses the sample {quoted(move)}: {error}") from None
        if again != plain:
            raise self._error(self.inner.parse, f"`parse` must not change a plain move, as it does {quoted(plain)}")
        return plain

    def view(self, seat: int) -> Sequence[str]:
        lines = call_for_list(self._game, self.inner.view, seat)
        self._check_lines(self.inner.view, lines, seat in self._free_form)
        return lines

    def events_for(self, seat: int | None, start: int = 0) -> list[str]:
        lines = call_for_list(self._game, self.inner.events_for, seat, start)
        if seat in self._free_form:
            self._check_lines(self.inner.apply, [line for line in lines if "example" in line], free_form=True)
        return lines

    def apply(self, moves: Mapping[int, str]) -> None:
        self._steps += 1
        self._free_form.clear()
        call(self._game, self.inner.apply, moves)
        self._check_scores_and_events(self.inner.apply)

    def forfeit(self, seats: Sequence[int]) -> bool:
        self._playing -= set(seats)
        self._free_form.clear()
        goes_on = bool(call(self._game, self.inner.forfeit, seats))
        self._check_scores_and_events(self.inner.forfeit)
        return goes_on

    def merit(self, seat: int) -> float:
        return self._number(self.inner.merit, call(self._game, self.inner.merit, seat))

    def _check_scores_and_events(self, method: object) -> None:
        scores, events = getattr(self.inner, "scores", None), getattr(self.inner, "events", None)
        if scores is None or not isinstance(events, list):
            raise self._error(method, "the state lacks `scores` or `events`: call `super().__init__(seats)`")
        if not isinstance(scores, Sequence) or len(scores) != self._seats:
            raise self._error(method, f"`scores` must be a list of one number for each seat, not {scores!r}")
        if len(events) < self._events_seen:
            raise self._error(method, "`events` may only be appended to")
        for event in events[self._events_seen :]:
            if not isinstance(event, Secret):
                self._check_lines(method, [event])
            elif isinstance(event.seat, Integral):
                self._check_lines(method, [event.line] if event.others is None else [event.line, event.others])
            else:
                raise self._error(method, f"a Secret begins with a seat's number, unlike {event!r}")
        self.scores = [self._number(method, score) for score in scores]
        self.events, self._events_seen = events, len(events)
        # A game of the first release may have an attribute of this name with another meaning.
        why = getattr(self.inner, "termination", "")
        self.termination = shorten(printable(why), MAX_WORD_LENGTH) if isinstance(why, str) else ""

    def _check_lines(self, method: object, lines: Sequence[object], free_form: bool = False) -> None:
        if problem := lines_problem(lines, free_form):
            raise self._error(method, problem)

    def _number(self, method: object, score: Any) -> float:
        """`score` as a plain int or float, which can be stored. It may be NumPy's, a fraction or a boolean."""
        if not isinstance(score, Real) or not score <= _MAX_SCORE or score < -_MAX_SCORE:
            problem = f"every score and `merit` must be a number of size {_MAX_SCORE:g} at most, not {score!r}"
            raise self._error(method, problem)
        return int(score) if isinstance(score, Integral) else float(score)


def call_for_list(game: str, method: Callable[..., Any], *arguments: object) -> list[Any]:
    """What `method` returns or yields, as a list. A set will not do: its order differs from run to run."""
    return _as_list(game, method, call(game, method, *arguments))


def _as_list(game: str, method: object, items: Any) -> list[Any]:
    if isinstance(items, str | bytes | set | frozenset) or not hasattr(items, "__iter__"):
        raise contract_error(game, method, f"`{getattr(method, '__name__', method)}` must give a list, not {items!r}")
    return list(items) if isinstance(items, list | tuple) else call(game, list, items)
