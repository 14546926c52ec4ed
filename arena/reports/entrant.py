"""One bot's results and its faults in full. These quote what the bot wrote, so they are not to publish."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from arena.rating.standing import Standing, WinDrawLoss
from arena.referee.fault import Forfeit
from arena.reports.documents import json_text, leaderboard_document, standing_figures
from arena.reports.render import render_sections
from arena.reports.report import Report
from arena.reports.sections import Section, Table, headline, legend, show_share, standings_table
from arena.reports.table import Rows, csv_lines
from arena.store.reader import Results
from arena.text import counted, duration

_MAX_ACCOUNTS = 5
_MAX_IDS = 3


class _Fault(NamedTuple):
    id: str
    forfeit: Forfeit


def render_entrant(results: Results, report: Report, bot: str, format: str) -> str:
    """What `arena report --bot` prints, for a bot that plays, was excluded or is disqualified."""
    standing = next((standing for standing in report.leaderboard.standings if standing.bot == bot), None)
    opponents = report.leaderboard.head_to_head.get(bot, {})
    if format == "csv":
        rows: Rows = ([bot, opponent, score.games, *score] for opponent, score in opponents.items())
        return "".join(csv_lines(["bot", "opponent", "games", *WinDrawLoss._fields], rows))
    faults = [
        _Fault(record.id, seat.forfeit)
        for record in (results.records(bot, forfeits=True) if standing and standing.forfeits else ())
        for seat in record.players
        if seat.bot == bot and seat.forfeit
    ]
    if format == "json":
        return json_text(_document(report, bot, standing, faults))
    if standing is None:
        return render_sections([_absence(report, bot)], format)
    sections = [*_results(report, standing, opponents, results.metadata.limits.move), *_faults(faults)]
    return render_sections(sections, format)


def _document(report: Report, bot: str, standing: Standing | None, faults: list[_Fault]) -> dict[str, Any]:
    """The leaderboard's document, narrowed to one bot and given its faults."""
    return leaderboard_document(report) | {
        "standings": [standing_figures(standing)] if standing else [],
        "excluded": [out._asdict() for out in report.excluded if out.bot == bot],
        "head_to_head": {bot: report.leaderboard.head_to_head.get(bot, {})},
        "bot": bot,
        "by_seat": [score._asdict() for score in standing.by_seat] if standing else [],
        "mean_ms": standing and standing.mean_ms,
        "slowest_ms": standing and standing.slowest_ms,
        "faults": [
            {"id": id, "reason": forfeit.reason, "hint": forfeit.hint, "detail": forfeit.detail}
            for id, forfeit in faults
        ],
    }


def _absence(report: Report, bot: str) -> Section:
    title = f"{bot} in {headline(report)}"
    for out in report.excluded:
        if out.bot == bot:
            return Section(title, sentences=[f"It was excluded, and played no game: {out.reason}"], quote=out.detail)
    return Section(title, sentences=["It is disqualified. Its games are kept, and do not count."])


def _results(
    report: Report, standing: Standing, opponents: Mapping[str, WinDrawLoss], limit: float
) -> Iterator[Section]:
    title = f"{standing.bot} in {headline(report)}"
    yield Section(title, standings_table(report.leaderboard, [standing]), legend(report))
    if standing.games:
        yield Section("By opponent", _scores("opponent", opponents))
        yield Section("By seat", _scores("seat", {str(seat): score for seat, score in enumerate(standing.by_seat)}))
    if standing.mean_ms is not None and standing.slowest_ms is not None:
        mean, slowest = duration(standing.mean_ms / 1000), duration(standing.slowest_ms / 1000)
        times = f"Its mean move took {mean} and its slowest {slowest}, against a limit of {duration(limit)}."
        yield Section("Move times", sentences=[times])


def _scores(heading: str, scores: Mapping[str, WinDrawLoss]) -> Table:
    rows = [[name, *(f"{n:,}" for n in (score.games, *score)), show_share(score)] for name, score in scores.items()]
    return Table([heading, "games", "won", "drawn", "lost", "points"], rows, "lrrrrr")


def _faults(faults: list[_Fault]) -> Iterator[Section]:
    """Each reason with its different accounts, the commonest first."""
    reasons: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for id, forfeit in faults:
        reasons[forfeit.reason][forfeit.detail].append(id)
    for reason, accounts in sorted(reasons.items()):
        yield Section(f"Forfeits ({reason}): {sum(map(len, accounts.values())):,}")
        for detail, ids in sorted(accounts.items(), key=lambda account: -len(account[1]))[:_MAX_ACCOUNTS]:
            more = f" and {len(ids) - _MAX_IDS:,} more" if len(ids) > _MAX_IDS else ""
            yield Section(sentences=[f"In game {', '.join(ids[:_MAX_IDS])}{more}:"], quote=detail)
        if (others := len(accounts) - _MAX_ACCOUNTS) > 0:
            yield Section(sentences=[f"{counted(others, 'other account')} left out: --format json has every one."])
    if faults:
        yield Section(sentences=[f"To see a game with the bot's chatter: arena replay RESULTS {faults[0].id}"])
    else:
        yield Section(sentences=["It forfeited no game."])
