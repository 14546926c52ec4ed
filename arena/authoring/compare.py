"""Plays pairs of games between a new bot and an old one until a sequential test has its verdict."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from arena.rating.pairs import PairCount
from arena.rating.result import Result
from arena.rating.sprt import Hypotheses, Verdict
from arena.rating.standing import WinDrawLoss
from arena.referee.record import Forfeit
from arena.runners.runner import FinishedJob, Job, Runner
from arena.tournament.seeds import BotVersion, Seeds


@dataclass(frozen=True, slots=True)
class Question:
    """Whether `new` is stronger than `old`, whose names must differ. With more than two seats they take turns."""

    new: BotVersion
    old: BotVersion
    seats: int
    hypotheses: Hypotheses
    max_games: int


class Comparison:
    """The answer so far. Pairs count in the order of the schedule, so it does not depend on the runner."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.verdict: Verdict = "undecided"
        self.games = 0
        self.pairs = PairCount()
        self.forfeits = {bot.name: Counter[str]() for bot in (question.new, question.old)}
        """By bot and reason."""
        self.first_forfeits: dict[str, Forfeit] = {}
        self._half_points = Counter[int]()

    @property
    def score(self) -> WinDrawLoss:
        """The new bot's, repeats included."""
        return WinDrawLoss(wins=self._half_points[2], draws=self._half_points[1], losses=self._half_points[0])

    @property
    def log_ratio(self) -> float:
        return self.question.hypotheses.log_ratio(self.pairs.counts)

    @property
    def over(self) -> bool:
        return self.verdict != "undecided" or self.pairs.exhausted or self.games + 2 > self.question.max_games

    def play(self, runner: Runner, seeds: Seeds) -> Iterator[None]:
        """Play to the end, pausing several times a second for the caller to show progress."""
        early: dict[int, list[FinishedJob]] = {}
        for finished in runner.play(self._jobs(seeds)):
            for played in finished:
                early.setdefault(played.job.setup.round, []).append(played)
            while not self.over and len(early.get(round_ := self.games // 2 + 1, ())) == 2:
                self._count(sorted(early.pop(round_), key=lambda played: played.job.setup.bots))
            yield
            if self.over:
                return

    def _jobs(self, seeds: Seeds) -> Iterator[Job]:
        question = self.question
        for round_ in range(1, question.max_games // 2 + 1):
            for swap in (0, 1):
                seating = [(question.new, question.old)[(seat + swap) % 2] for seat in range(question.seats)]
                names, versions, reuse = zip(*seating, strict=True)
                yield Job(seeds.single(names, round_, swap), versions, reuse)

    def _count(self, pair: list[FinishedJob]) -> None:
        results = [played.result() for played in pair]
        half_points = [_half_points(result, self.question.new.name) for result in results]
        self.games += 2
        self._half_points.update(half_points)
        self.pairs.add(results, sum(half_points))
        self.verdict = self.question.hypotheses.verdict(self.pairs.counts)
        for played, result in zip(pair, results, strict=True):
            for seat in played.record().players if result.forfeits else ():
                if seat.forfeit:
                    self.forfeits[seat.bot][seat.forfeit.reason] += 1
                    self.first_forfeits.setdefault(seat.bot, seat.forfeit)


def _half_points(result: Result, new: str) -> int:
    """Two for a win and one for a draw. The side whose seats have the better mean rank wins."""
    seats = list(zip(result.bots, result.ranks, strict=True))
    ours = fmean([rank for bot, rank in seats if bot == new])
    theirs = fmean([rank for bot, rank in seats if bot != new])
    return 1 + (ours < theirs) - (ours > theirs)
