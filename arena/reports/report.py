"""A leaderboard, and what every output format says about it in sentences."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from arena.formats import FORMATS
from arena.rating.standing import MIN_GAMES, Leaderboard
from arena.rating.tally import Tally
from arena.referee.limits import show_limit
from arena.reports.referee_figures import TRUST_NOTE, RefereeFigures, read_referee_figures
from arena.store.metadata import Exclusion, TournamentMetadata
from arena.store.reader import Results
from arena.text import counted, listed

_MAX_NAMED = 6


@dataclass(frozen=True, slots=True)
class Report:
    """A leaderboard and its tournament. Results from elsewhere have no `metadata`, and may have no `game`."""

    name: str
    game: str | None
    leaderboard: Leaderboard
    metadata: TournamentMetadata | None = None
    referee: RefereeFigures | None = None
    """It is there if a referee program played the games."""

    @property
    def played(self) -> int:
        """The games that count, and the void ones."""
        return self.leaderboard.games + (self.referee.void_games if self.referee else 0)

    @property
    def complete(self) -> bool:
        return self.metadata is None or self.metadata.complete

    @property
    def is_bracket(self) -> bool:
        """Whether the standings follow a bracket, and not the ratings."""
        metadata = self.metadata
        return metadata is not None and not metadata.comparison and FORMATS[metadata.format].places is not None

    @property
    def excluded(self) -> tuple[Exclusion, ...]:
        return self.metadata.excluded if self.metadata else ()

    @property
    def status(self) -> str:
        if self.metadata is None or self.metadata.complete:
            return "complete"
        to_play = self.metadata.planned - self.played
        return f"unfinished, {counted(to_play, 'game')} to play" if to_play > 0 else "unfinished"

    @property
    def order(self) -> str:
        board = self.leaderboard
        rest = f" Among the bots still in, it is by {board.rank_by}." * (self.is_bracket and not self.complete)
        if board.figure != "mu":
            return f"The order is by {board.order}.{rest}"
        return f"The rating is {board.method} TrueSkill's mu, and the order is by {board.order}.{rest}"

    @property
    def marks(self) -> list[str]:
        """What the marks in the standings mean, if there are any."""
        provisional = any(standing.provisional for standing in self.leaderboard.standings)
        return [f'A rank with "?" is provisional: the bot has played fewer than {MIN_GAMES} games.'] * provisional

    @property
    def findings(self) -> list[str]:
        """What a reader should know first."""
        return list(_findings(self))

    @property
    def advice(self) -> list[str]:
        """What the organiser could do better. The page, which entrants read, leaves it out."""
        advice = (
            "To get fewer repeats, give the game more different starts (a wider range or a longer list in its "
            "options), or let the bots play by chance."
        )
        return [advice] * bool(self.leaderboard.repeats)

    @property
    def notes(self) -> list[str]:
        """What was unusual in the way that the tournament was run."""
        return list(_notes(self.metadata)) if self.metadata else []


def read_report(results: Results, tally: Tally | None = None, rank_by: str | None = None) -> Report:
    """Rate a tournament. Give `tally` if it already holds the games that count, and `rank_by` to replace its own."""
    from arena.rating.leaderboard import rate

    metadata = results.metadata
    referee = read_referee_figures(results) if metadata.referee_program else None
    leaderboard = rate(
        Tally(results.results()) if tally is None else tally,
        metadata.rating,
        bots=[bot.name for bot in metadata.bots],
        places=results.places() or None,
        rank_by=rank_by or metadata.rank_by,
        anchor=metadata.anchor,
        only_void=referee.void if referee else (),
        unfinished=not metadata.complete,
    )
    return Report(metadata.name, metadata.game, leaderboard, metadata, referee)


def _findings(report: Report) -> Iterator[str]:
    board, metadata = report.leaderboard, report.metadata
    first = [standing.bot for standing in board.standings if standing.rank == 1]
    if metadata and report.is_bracket and report.complete and len(first) == 1:
        yield f"{first[0]} won the {metadata.format}."
    # A comparison stops when one bot looks better, which the findings of the ratings do not allow for.
    yield from metadata.comparison.findings if metadata and metadata.comparison else board.findings
    if reasons := board.forfeits:
        bots = [standing.bot for standing in board.standings if standing.forfeits]
        total = sum(reasons.values())
        kinds = ", ".join(reason if count == total else f"{reason}: {count:,}" for reason, count in reasons.items())
        yield f"{_list_names(bots)} forfeited {'once' if total == 1 else counted(total, 'time')} ({kinds})."
    if report.referee:
        yield from report.referee.findings
    if report.excluded:
        yield f"Excluded before play: {_list_names([exclusion.bot for exclusion in report.excluded])}."
    if metadata and metadata.disqualified:
        yield f"Disqualified, so that their games do not count: {', '.join(metadata.disqualified)}."


def _notes(metadata: TournamentMetadata) -> Iterator[str]:
    yield from metadata.qualifier_notes
    if metadata.referee_program:
        yield TRUST_NOTE
    if reused := [bot.name for bot in metadata.bots if bot.reuse]:
        who = "every bot" if len(reused) == len(metadata.bots) else _list_names(reused)
        yield f"The reuse setting was on for {who}: a process played several games, and could remember them."
    if metadata.comparison and metadata.seats > 2:
        yield "Each bot filled every other seat. The tables count it once for each seat, and the verdict once a game."
    if metadata.missing_guards:
        yield f"The bots ran without these guards of the sandbox: {', '.join(metadata.missing_guards)}."
    for name, grants in metadata.granted.items():
        yield f"The organiser granted {name}: {'; '.join(_describe_grants(grants))}."
    for when, bot, games in metadata.redos:
        which = counted(games, "game") + f" of {bot}" if bot else counted(games, "forfeited game")
        yield f"Redo on {when[:10]}: {which} set aside and played again."
    for when, limit, before, after, games in metadata.raised_limits:
        change = f"from {show_limit(limit, before)} to {show_limit(limit, after)}"
        yield f"The {limit} limit was raised {change} on {when[:10]}, after {counted(games, 'game')}."


def _describe_grants(grants: Mapping[str, Any]) -> Iterator[str]:
    if "sandbox" in grants:
        yield "no sandbox"
    if "limits" in grants:
        yield "its own limits (" + ", ".join(f"{key} {show_limit(key, n)}" for key, n in grants["limits"].items()) + ")"
    if "env" in grants:
        yield f"the environment variable{'s' * (len(grants['env']) > 1)} {', '.join(grants['env'])}"
    if "read" in grants:
        yield f"{counted(grants['read'], 'more path')} to read"


def _list_names(bots: Sequence[str]) -> str:
    return counted(len(bots), "bot") if len(bots) > _MAX_NAMED else listed(bots)
