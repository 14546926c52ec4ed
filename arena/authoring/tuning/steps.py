"""The games of each step of a tuning, and what they add up to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from arena.authoring.comparison import side_half_points
from arena.authoring.tuning.parameters import Values, with_values
from arena.authoring.tuning.spsa import Spsa
from arena.referee.player import Params
from arena.runners.job import FinishedJob, Job
from arena.store.metadata import BotVersion
from arena.tournament.seeds import Seeds

_PLUS, _MINUS, _OPPONENT = "plus", "minus", "opponent"


class StepForfeit(NamedTuple):
    """A forfeit in a step: by the tuned bot with these `values`, or with none by an opponent."""

    bot: str
    values: Values | None
    reason: str
    detail: str


class SearchStep(NamedTuple):
    """A finished step. `lead` is how much better `plus` did than `minus`, from -1 to 1."""

    plus: Values
    minus: Values
    lead: float
    alike: bool
    """Whether the two variants made the very same moves."""
    forfeited: int = 0
    """The games that the tuned bot forfeited."""
    opponent_forfeited: int = 0
    forfeit: StepForfeit | None = None
    """One of the forfeits, and the tuned bot's if it has any."""
    void: int = 0
    """The games that a referee program did not finish. With any, the step moves no value."""
    why_void: str = ""


def games_per_step(opponents: int) -> int:
    return 4 if opponents else 2


class StepGames:
    """Turns the steps that `spsa` has planned into jobs, and finished jobs into steps.

    The variants play a pair of games with each other or, given `opponents`, a pair each with one of those in turn.
    A step is one round, and the first is `first_round`. `params` are those that `bot` has already.
    """

    def __init__(
        self,
        spsa: Spsa,
        bot: BotVersion,
        params: Params,
        opponents: Sequence[BotVersion],
        seats: int,
        seeds: Seeds,
        first_round: int,
        own_deals: bool,
    ) -> None:
        self._spsa, self._bot, self._params, self._opponents = spsa, bot, params, opponents
        self._seats, self._seeds, self._first_round, self._own_deals = seats, seeds, first_round, own_deals
        self._size = games_per_step(len(opponents))
        self._next_game = spsa.done * self._size
        self._finished: dict[int, list[FinishedJob]] = {}

    def jobs(self) -> Iterator[Job]:
        """The games that can be played now, and that no earlier call gave."""
        while self._next_game // self._size in self._spsa.planned:
            job = self._job(*divmod(self._next_game, self._size))
            self._next_game += 1
            yield job

    def add(self, games: Iterable[FinishedJob]) -> Iterator[SearchStep]:
        """Take games in any order, and yield the next steps. The caller gives each to `spsa` at once."""
        for game in games:
            self._finished.setdefault(game.job.setup.round - self._first_round, []).append(game)
        while len(self._finished.get(step := self._spsa.done, ())) == self._size:
            yield self._step(step, sorted(self._finished.pop(step), key=lambda game: game.job.setup.bots))

    def _opponent(self, step: int) -> BotVersion:
        return self._opponents[step % len(self._opponents)] if self._opponents else self._bot

    def _job(self, step: int, number: int) -> Job:
        variants, parameters = self._spsa.planned[step], self._spsa.parameters
        sides = ((_PLUS, _MINUS)[number // 2], _OPPONENT) if self._opponents else (_PLUS, _MINUS)
        names = tuple(sides[(seat + number) % 2] for seat in range(self._seats))
        bots = [self._opponent(step) if name == _OPPONENT else self._bot for name in names]
        params = {
            _PLUS: with_values(self._params, parameters, variants.plus),
            _MINUS: with_values(self._params, parameters, variants.minus),
            _OPPONENT: (),
        }
        # With the same seeds in a seat, the variants' games differ only by what their values change.
        setup = self._seeds.single(names, self._first_round + step, number % 2 if self._opponents else 0)
        if self._own_deals:
            setup = replace(setup, deal=self._seeds.single(names, setup.round, number, reuse=True).deal)
        _, versions, reuse = zip(*bots, strict=True)
        return Job(setup, versions, reuse, tuple(params[name] for name in names))

    def _step(self, step: int, games: Sequence[FinishedJob]) -> SearchStep:
        plus, minus, _ = self._spsa.planned[step]
        results = [game.result() for game in games]
        if void := [game for game, result in zip(games, results, strict=True) if result.void]:
            return SearchStep(plus, minus, 0.0, False, void=len(void), why_void=void[0].record().void)
        own = {name: [result for result in results if name in result.bots] for name in (_PLUS, _MINUS)}
        points = {name: sum(side_half_points(result, name) for result in own[name]) for name in own}
        moves = {name: {result.bots[0] == name: result.moves_hash for result in own[name]} for name in own}
        values = {_PLUS: plus, _MINUS: minus}
        forfeits = [
            [
                StepForfeit(bot.name, values.get(seat.bot), seat.forfeit.reason, seat.forfeit.detail)
                for seat in game.record().players
                if seat.forfeit
                for bot in [self._bot if seat.bot in values else self._opponent(step)]
            ]
            for game in games
            if game.packed.forfeits
        ]
        return SearchStep(
            plus,
            minus,
            (points[_PLUS] - points[_MINUS]) / 4,
            moves[_PLUS] == moves[_MINUS] and not forfeits and all(result.moves_hash for result in results),
            sum(any(one.values for one in game) for game in forfeits),
            sum(any(not one.values for one in game) for game in forfeits),
            min((one for game in forfeits for one in game), key=lambda one: not one.values, default=None),
        )
