"""Plays pairs of games between a new bot and an old one until a sequential test has its verdict."""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from statistics import fmean

from arena.config.model import Config
from arena.rating.pairs import PairCount
from arena.rating.points import DRAW, LOSS, WIN, half_points
from arena.rating.result import Result
from arena.rating.sprt import Hypotheses, Verdict
from arena.rating.standing import WinDrawLoss
from arena.referee.fault import Forfeit
from arena.runners.job import FinishedJob, Job
from arena.runners.observer import RunObserver
from arena.runners.run import open_run
from arena.runners.runner import Runner
from arena.store.metadata import BotVersion
from arena.tournament.seeds import Seeds


@dataclass(frozen=True, slots=True)
class ComparisonSpec:
    """What to compare: `new` with `old`, whose names must differ. With more than two seats they alternate."""

    new: BotVersion
    old: BotVersion
    seats: int
    hypotheses: Hypotheses
    max_games: int


class Comparison:
    """A comparison's results so far. Pairs count in the order of the schedule, so the runner changes nothing."""

    def __init__(self, spec: ComparisonSpec) -> None:
        self.spec = spec
        self.verdict: Verdict = "undecided"
        self.games = 0
        self.pairs = PairCount()
        self.forfeits = {bot.name: Counter[str]() for bot in (spec.new, spec.old)}
        """The number of forfeits, by bot and reason."""
        self.first_forfeits: dict[str, Forfeit] = {}
        self._outcomes = Counter[tuple[str, int]]()

    def win_draw_loss(self, bot: str) -> WinDrawLoss:
        """One bot's games, repeats included."""
        return WinDrawLoss(*(self._outcomes[bot, outcome] for outcome in (WIN, DRAW, LOSS)))

    @property
    def log_ratio(self) -> float:
        return self.spec.hypotheses.log_ratio(self.pairs.counts)

    @property
    def over(self) -> bool:
        return self.verdict != "undecided" or self.pairs.exhausted or self.games + 2 > self.spec.max_games

    def play(self, runner: Runner, seeds: Seeds) -> Iterator[None]:
        """Play to the end, pausing several times a second for the caller to show progress."""
        uncounted: dict[int, list[FinishedJob]] = {}
        for finished in runner.play(self._jobs(seeds)):
            for played in finished:
                uncounted.setdefault(played.job.setup.round, []).append(played)
            while not self.over and len(uncounted.get(round_ := self.games // 2 + 1, ())) == 2:
                self._count(sorted(uncounted.pop(round_), key=lambda played: played.job.setup.bots))
            yield
            if self.over:
                return

    def _jobs(self, seeds: Seeds) -> Iterator[Job]:
        spec = self.spec
        for round_ in range(1, spec.max_games // 2 + 1):
            for swap in (0, 1):
                seating = [(spec.new, spec.old)[(seat + swap) % 2] for seat in range(spec.seats)]
                names, versions, reuse = zip(*seating, strict=True)
                yield Job(seeds.single(names, round_, swap, any(reuse)), versions, reuse)

    def _count(self, pair: list[FinishedJob]) -> None:
        results = [played.result() for played in pair]
        new, old = self.spec.new.name, self.spec.old.name
        lead = 0
        for result in results:
            ours, theirs = _side_half_points(result, new), _side_half_points(result, old)
            self._outcomes.update([(new, ours), (old, theirs)])
            lead += ours - theirs
        self.games += 2
        # A game that both sides lose gives neither a lead, so it is no evidence against the new bot.
        self.pairs.add(results, 2 + int(lead / 2))
        self.verdict = self.spec.hypotheses.verdict(self.pairs.counts)
        for played, result in zip(pair, results, strict=True):
            for seat in played.record().players if result.forfeits else ():
                if seat.forfeit:
                    self.forfeits[seat.bot][seat.forfeit.reason] += 1
                    self.first_forfeits.setdefault(seat.bot, seat.forfeit)


def compare_bots(
    config: Config, seed: int, hypotheses: Hypotheses, max_games: int, observer: RunObserver
) -> Generator[Comparison, None, None]:
    """Compare the first of `config.entries` with the second. Yield the results so far, several times a second."""
    with open_run(config, observer) as run:
        runner = run.start_runner(max_workers=max_games)
        run.add({entry.name: entry for entry in config.entries})
        run.admit()
        run.check_all_can_play()
        run.tell_main_files()
        new, old = (BotVersion(entry.name, run.snapshots[entry.name].version, entry.reuse) for entry in config.entries)
        comparison = Comparison(ComparisonSpec(new, old, config.seats, hypotheses, max_games))
        for _ in comparison.play(runner, Seeds(seed, config.game, config.settings)):
            yield comparison


def _side_half_points(result: Result, bot: str) -> int:
    """The half points of a bot that may have several seats. It plays as one seat with their mean rank."""
    own = [seat for seat, name in enumerate(result.bots) if name == bot]
    rank = fmean([result.ranks[seat] for seat in own])
    other_rank = fmean([rank for seat, rank in enumerate(result.ranks) if seat not in own])
    forfeited = result.forfeits is not None and all(result.forfeits[seat] for seat in own)
    return int(half_points(rank, other_rank, forfeited))
