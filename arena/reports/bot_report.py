"""One bot's results and its faults in full. These quote what the bot wrote, so they are not to publish."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from arena.rating.standing import Standing, WinDrawLoss
from arena.referee.fault import Forfeit
from arena.reports.exports import json_text, leaderboard_document, referee_figures, standing_figures
from arena.reports.figures import move_times, show_share
from arena.reports.referee_figures import TRUST_NOTE
from arena.reports.report import Report
from arena.reports.sections import (
    Section,
    Table,
    counting_note,
    headline,
    legend,
    referee_sections,
    render_sections,
    standings_table,
)
from arena.reports.table import Rows, csv_lines
from arena.reports.weaknesses import OptionRecords
from arena.store.reader import Results
from arena.text import counted

_MAX_DETAILS = 5
_MAX_IDS = 3

_Forfeits: TypeAlias = list[tuple[str, Forfeit]]
"""A bot's forfeits, each after its game's id."""


def render_bot_report(
    results: Results,
    report: Report,
    bot: str,
    format: str,
    by_option: Sequence[OptionRecords] = (),
    for_entrant: bool = False,
) -> str:
    """What `arena report --bot` prints, for a bot that plays, was excluded or is disqualified.

    With `for_entrant` it points to the files of an export, in the place of commands that need the results.
    """
    standing = next((standing for standing in report.leaderboard.standings if standing.bot == bot), None)
    opponents = report.leaderboard.head_to_head.get(bot, {})
    if format == "csv":
        rows: Rows = ([bot, opponent, score.games, *score] for opponent, score in opponents.items())
        return "".join(csv_lines(["bot", "opponent", "games", *WinDrawLoss._fields], rows))
    forfeits = [
        (record.id, seat.forfeit)
        for record in (results.records(bot, forfeits=True) if standing and standing.forfeits else ())
        for seat in record.players
        if seat.bot == bot and seat.forfeit
    ]
    if format == "json":
        splits = {
            option: [{"label": label} | record._asdict() for label, record in each] for option, each, _ in by_option
        }
        return json_text(_document(report, bot, standing, forfeits) | {"by_option": splits})
    if standing is None:
        return render_sections([_why_absent(report, bot)], format)
    sections = [
        *_result_sections(report, standing, opponents, results.metadata.move_limit(bot)),
        *(Section(f"By {option}", _score_table(option, dict(each)), [note]) for option, each, note in by_option),
        *referee_sections(report, [bot]),
        *[Section(sentences=[TRUST_NOTE])] * bool(report.referee),
        *_forfeit_sections(forfeits, for_entrant),
    ]
    return render_sections(sections, format)


def _document(report: Report, bot: str, standing: Standing | None, forfeits: _Forfeits) -> dict[str, Any]:
    """The leaderboard's document, narrowed to one bot and given its faults."""
    return leaderboard_document(report) | {
        "standings": [standing_figures(standing) | referee_figures(report, bot)] if standing else [],
        "excluded": [exclusion._asdict() for exclusion in report.excluded if exclusion.bot == bot],
        "head_to_head": {bot: report.leaderboard.head_to_head.get(bot, {})},
        "bot": bot,
        "by_seat": [score._asdict() for score in standing.by_seat] if standing else [],
        "mean_ms": standing and standing.mean_ms,
        "slowest_ms": standing and standing.slowest_ms,
        "faults": [
            {"id": id, "reason": forfeit.reason, "hint": forfeit.hint, "detail": forfeit.detail}
            for id, forfeit in forfeits
        ],
    }


def _why_absent(report: Report, bot: str) -> Section:
    title = f"{bot} in {headline(report)}"
    for exclusion in report.excluded:
        if exclusion.bot == bot:
            return Section(
                title, sentences=[f"It was excluded, and played no game: {exclusion.reason}"], quote=exclusion.detail
            )
    return Section(title, sentences=["It is disqualified. Its games are kept, and do not count."])


def _result_sections(
    report: Report, standing: Standing, opponents: Mapping[str, WinDrawLoss], limit: float
) -> Iterator[Section]:
    title = f"{standing.bot} in {headline(report)}"
    yield Section(title, standings_table(report.leaderboard, [standing]), legend(report))
    if standing.games:
        yield Section("By opponent", _score_table("opponent", opponents), counting_note(report.leaderboard))
        yield Section(
            "By seat", _score_table("seat", {str(seat): score for seat, score in enumerate(standing.by_seat)})
        )
    if times := move_times(standing, None if report.referee else limit):
        yield Section("Move times", sentences=[times])


def _score_table(heading: str, scores: Mapping[str, WinDrawLoss]) -> Table:
    rows = [[name, *(f"{n:,}" for n in (score.games, *score)), show_share(score)] for name, score in scores.items()]
    return Table([heading, "games", "won", "drawn", "lost", "points"], rows, "lrrrrr")


def _forfeit_sections(forfeits: _Forfeits, for_entrant: bool) -> Iterator[Section]:
    """Each reason with its different details, the most common first."""
    reasons: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for id, forfeit in forfeits:
        reasons[forfeit.reason][forfeit.detail].append(id)
    for reason, details in sorted(reasons.items()):
        yield Section(f"Forfeits ({reason}): {sum(map(len, details.values())):,}")
        for detail, ids in sorted(details.items(), key=lambda item: -len(item[1]))[:_MAX_DETAILS]:
            more = f" and {len(ids) - _MAX_IDS:,} more" if len(ids) > _MAX_IDS else ""
            yield Section(sentences=[f"In game {', '.join(ids[:_MAX_IDS])}{more}:"], quote=detail)
        if (others := len(details) - _MAX_DETAILS) > 0:
            advice = "" if for_entrant else ": --format json has every one"
            yield Section(sentences=[f"{counted(others, 'other message')} left out{advice}."])
    if forfeits and for_entrant:
        yield Section(sentences=["debug-output.txt has what the bot wrote, and index.html replays its losses."])
    elif forfeits:
        yield Section(sentences=[f"To see a game with the bot's debug output: arena replay RESULTS {forfeits[0][0]}"])
    else:
        yield Section(sentences=["It forfeited no game."])
