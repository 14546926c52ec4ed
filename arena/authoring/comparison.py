"""A comparison of a new bot with an old one: its games, the counting of them, and its result."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple, Protocol

from arena.errors import GameError
from arena.rating.pairs import PairCount
from arena.rating.points import DRAW, LOSS, WIN, half_points
from arena.rating.result import Result
from arena.rating.sprt import MAX_ELO, Hypotheses, Verdict, elo_interval, estimate_elo
from arena.rating.standing import WinDrawLoss
from arena.referee.record import Record
from arena.runners.job import Job
from arena.store.metadata import BotVersion
from arena.text import counted
from arena.tournament.seeds import Seeds

TELLING_VOID_GAMES = 4
"""If so many games are void from the first on, the referee program is broken."""
_TELLING_LEFT_OUT = 40


@dataclass(frozen=True, slots=True)
class StoppingRule:
    """When a comparison ends. One that is not `sequential` plays all of `max_games`, and its interval decides."""

    hypotheses: Hypotheses
    max_games: int
    sequential: bool = True


class PlayedGame(Protocol):
    """A game that has just finished, or a stored one."""

    def result(self) -> Result: ...

    def record(self) -> Record: ...


class ForfeitCause(NamedTuple):
    """How often a bot forfeited for one reason, and the first `game` of those. `detail` may quote the bot."""

    bot: str
    reason: str
    times: int
    game: str
    hint: str
    detail: str


@dataclass(frozen=True, slots=True)
class ComparisonResult:
    """What a comparison has found. `pairs` has how many gave the new bot 0 to 4 half points, but for repeats."""

    new: BotVersion
    old: BotVersion
    rule: StoppingRule
    verdict: Verdict
    games: int
    pairs: tuple[int, ...]
    repeats: int
    """The games that only repeat others."""
    starts: int
    only_repeats: bool
    """Whether more games would add little but repeats."""
    outcomes: dict[str, WinDrawLoss]
    forfeit_causes: tuple[ForfeitCause, ...]
    seed: int
    max_forfeits: int | None = None
    void: int = 0
    """The games that a referee program did not finish. The other game of their pair is left out too."""
    first_void: str = ""
    """Why the first of them is void."""

    @property
    def elo(self) -> float:
        return estimate_elo(self.pairs) if any(self.pairs) else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        return elo_interval(self.pairs) if any(self.pairs) else (-MAX_ELO, MAX_ELO)

    @property
    def log_ratio(self) -> float:
        return self.rule.hypotheses.log_ratio(self.pairs)

    def forfeits(self, bot: str) -> Counter[str]:
        """The number of a bot's forfeits, by reason."""
        return Counter({cause.reason: cause.times for cause in self.forfeit_causes if cause.bot == bot})

    @property
    def too_many_forfeits(self) -> bool:
        return self.max_forfeits is not None and self.forfeits(self.new.name).total() > self.max_forfeits

    @property
    def passed(self) -> bool:
        """Whether the new bot is stronger, and kept within `max_forfeits`."""
        return self.verdict == "stronger" and not self.too_many_forfeits

    @property
    def elo_text(self) -> str:
        low, high = self.interval
        if high == MAX_ELO:
            interval = f"{round(low):+} or more"
        elif low == -MAX_ELO:
            interval = f"{round(high):+} or less"
        else:
            interval = f"{round(low):+} to {round(high):+}"
        return f"Elo {self.elo:+z.1f} (95%: {interval})"

    @property
    def progress(self) -> str:
        """The evidence so far, in a few words."""
        words = [counted(self.games, "game"), self.elo_text, f"LLR {self.log_ratio:+z.2f}"]
        return ", ".join(words[: 2 + self.rule.sequential] if self.games else words[:1])

    @property
    def reasons(self) -> list[str]:
        """The verdict in sentences."""
        return list(_reasons(self))

    @property
    def forfeit_failure(self) -> str:
        """A sentence if there are `too_many_forfeits`."""
        failure = f"FAILED: {self.new.name} has more forfeits than --max-forfeits {self.max_forfeits}."
        return failure if self.too_many_forfeits else ""

    @property
    def reason(self) -> str:
        """Why it `passed` or not, in one line."""
        return " ".join([*self.reasons, self.forfeit_failure]).rstrip()

    def to_json(self) -> dict[str, Any]:
        """The JSON of `arena compare`. It has the detail of forfeits, so is not to publish."""
        hypotheses = self.rule.hypotheses
        return {
            "verdict": self.verdict,
            "games": self.games,
            "elo": round(self.elo, 2),
            "interval": [round(end, 2) for end in self.interval],
            "reason": self.reason,
            "new": self.new.name,
            "old": self.old.name,
            "elo0": hypotheses.elo0,
            "elo1": hypotheses.elo1,
            "alpha": hypotheses.alpha,
            "beta": hypotheses.beta,
            "llr": round(self.log_ratio, 4),
            **self.outcomes[self.new.name]._asdict(),
            "pairs": list(self.pairs),
            "repeats": self.repeats,
            "void": self.void,
            "forfeits": {bot.name: dict(self.forfeits(bot.name)) for bot in (self.new, self.old)},
            "forfeit_causes": [cause._asdict() for cause in self.forfeit_causes],
            "passed": self.passed,
        }


class Comparison:
    """Counts the games of `new` against `old`, whose names must differ. With more than two seats they alternate.

    Pairs count in the order of the schedule, so neither the runner nor a stop changes anything.
    """

    def __init__(self, new: BotVersion, old: BotVersion, seats: int, rule: StoppingRule) -> None:
        self.new, self.old, self.rule = new, old, rule
        self.verdict: Verdict = "undecided"
        self.games = self._void = self._left_out = 0
        self._first_void = ""
        self._seats = seats
        self._pairs = PairCount()
        self._outcomes = Counter[tuple[str, int]]()
        self._causes: dict[tuple[str, str], ForfeitCause] = {}
        self._uncounted: dict[int, dict[tuple[str, ...], PlayedGame]] = {}

    @property
    def over(self) -> bool:
        ended = self.verdict != "undecided" or self._pairs.exhausted or self.games + 2 > self.rule.max_games
        return (
            ended or self._void == self.games >= TELLING_VOID_GAMES or self._left_out == self.games >= _TELLING_LEFT_OUT
        )

    def check_referee(self) -> None:
        """Raise GameError if it is over, and every pair had a void game."""
        if self.over and self._left_out == self.games > 0:
            raise referee_failure(self._void, self.games, self._first_void)

    def jobs(self, seeds: Seeds) -> Iterator[Job]:
        """The games that have not been added, in order."""
        for round_ in range(self.games // 2 + 1, self.rule.max_games // 2 + 1):
            for swap in (0, 1):
                seating = [(self.new, self.old)[(seat + swap) % 2] for seat in range(self._seats)]
                names, versions, reuse = zip(*seating, strict=True)
                if round_ > self.games // 2 and names not in self._uncounted.get(round_, ()):
                    yield Job(seeds.single(names, round_, swap, any(reuse)), versions, reuse)

    def add(self, games: Iterable[PlayedGame]) -> None:
        """Take games in any order, until the comparison is over."""
        for game in games:
            result = game.result()
            self._uncounted.setdefault(result.round, {})[result.bots] = game
            while not self.over and len(self._uncounted.get(round_ := self.games // 2 + 1, ())) == 2:
                pair = self._uncounted.pop(round_)
                self._count([pair[bots] for bots in sorted(pair)])
            if self.over:
                return

    def result(self, seed: int, max_forfeits: int | None = None) -> ComparisonResult:
        pairs = self._pairs
        outcomes = {
            bot.name: WinDrawLoss(*(self._outcomes[bot.name, outcome] for outcome in (WIN, DRAW, LOSS)))
            for bot in (self.new, self.old)
        }
        return ComparisonResult(
            new=self.new,
            old=self.old,
            rule=self.rule,
            verdict=self.verdict,
            games=self.games,
            pairs=tuple(pairs.counts),
            repeats=2 * pairs.repeats,
            starts=pairs.starts,
            only_repeats=pairs.exhausted or pairs.repeats >= sum(pairs.counts),
            outcomes=outcomes,
            forfeit_causes=tuple(self._causes.values()),
            seed=seed,
            max_forfeits=max_forfeits,
            void=self._void,
            first_void=self._first_void,
        )

    def _count(self, pair: list[PlayedGame]) -> None:
        results = [played.result() for played in pair]
        hypotheses = self.rule.hypotheses
        self.games += 2
        if void := [played for played, result in zip(pair, results, strict=True) if result.void]:
            self._void += len(void)
            self._left_out += 2
            self._first_void = self._first_void or void[0].record().void
        else:
            self._count_points(results)
        if self.rule.sequential and self._left_out < self.games:
            self.verdict = hypotheses.verdict(self._pairs.counts)
        elif self.over and self._left_out < self.games:
            self.verdict = hypotheses.verdict_by_interval(self._pairs.counts)
        for played, result in zip(pair, results, strict=True):
            for seat in played.record().players if result.forfeits else ():
                if forfeit := seat.forfeit:
                    first = ForfeitCause(seat.bot, forfeit.reason, 0, result.id, forfeit.hint, forfeit.detail)
                    cause = self._causes.get((seat.bot, forfeit.reason), first)
                    self._causes[seat.bot, forfeit.reason] = cause._replace(times=cause.times + 1)

    def _count_points(self, results: list[Result]) -> None:
        new, old, lead = self.new.name, self.old.name, 0
        for result in results:
            ours, theirs = side_half_points(result, new), side_half_points(result, old)
            self._outcomes.update([(new, ours), (old, theirs)])
            lead += ours - theirs
        # A game that both sides lose gives neither a lead, so it is no evidence against the new bot.
        self._pairs.add(results, 2 + int(lead / 2))


def referee_failure(void: int, games: int, why: str) -> GameError:
    return GameError(
        f"the referee failed in {void:,} of the first {counted(games, 'game')}, and nothing can be counted. "
        f"Fix that, and run the same command again.\n{why}"
    )


def side_half_points(result: Result, bot: str) -> int:
    """The half points of a bot that may have several seats. It plays as one seat with their mean rank."""
    own = [seat for seat, name in enumerate(result.bots) if name == bot]
    rank = fmean([result.ranks[seat] for seat in own])
    other_rank = fmean([rank for seat, rank in enumerate(result.ranks) if seat not in own])
    forfeited = result.forfeits is not None and all(result.forfeits[seat] for seat in own)
    return int(half_points(rank, other_rank, forfeited))


def _reasons(result: ComparisonResult) -> Iterator[str]:
    new, old, hypotheses = result.new.name, result.old.name, result.rule.hypotheses
    if result.verdict == "stronger" and hypotheses.elo0 < 0:
        yield f"{new} is not {-hypotheses.elo0:g} Elo behind {old}. With --elo0 below 0, stronger does not mean ahead."
    elif result.verdict == "stronger":
        yield f"{new} is ahead of {old} by more than {hypotheses.elo0:g} Elo."
    elif result.verdict == "not-stronger" and hypotheses.elo1 <= 0:
        yield f"{new} is behind {old} by more than {abs(hypotheses.elo1):g} Elo."
    elif result.verdict == "not-stronger":
        yield f"{new} is not {hypotheses.elo1:g} Elo ahead of {old}."
        yield "not-stronger does not mean weaker: the interval says how large the difference may be."
    elif result.only_repeats:
        yield f"The bots are deterministic: from {counted(result.starts, 'start')}, their games repeat move for move."
        yield "Vary the start (--option with a range or a list), or let a bot play by chance."
    elif result.rule.sequential:
        lower, upper = hypotheses.bounds
        needs = f"{upper:.2f} either way" if upper == -lower else f"{lower:+.2f} or {upper:+.2f}"
        evidence = f"the log likelihood ratio is {result.log_ratio:+z.2f}, and a verdict needs {needs}"
        yield f"{result.games:,} games were too few to tell: {evidence}."
        yield "Raise --max-games, or move --elo0 and --elo1 further apart."
    else:
        yield f"{result.games:,} games were too few to tell {new} from {old}."
    if result.void:
        yield f"The referee left {counted(result.void, 'game')} void, and the test leaves out each pair that has one."
    if result.repeats:
        yield f"{result.repeats:,} of the games only repeat earlier ones, and the test leaves them out."
