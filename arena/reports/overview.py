"""The data of the report's pages, as JSON that may be published: all but the replays."""

from dataclasses import asdict
from typing import Any

from arena.errors import SettingError
from arena.formats.interface import Meeting
from arena.games import Game, Options
from arena.rating.result import Result
from arena.rating.standing import Leaderboard, Standing
from arena.referee.limits import TIME_LIMITS, Limits, show_limit
from arena.reports.exports import referee_figures, standing_figures
from arena.reports.report import Report
from arena.reports.sections import INTERVALS, figure_digits
from arena.reports.summary import ResultSummary
from arena.reports.weaknesses import records_by_option
from arena.store.metadata import TournamentMetadata
from arena.store.reader import Results
from arena.text import counted, shorten

_LEGEND = (
    "A bar is the 95% interval{}, and “above next” is the chance that a bot is really better than the one below it. "
    "Margin is the mean of its score less the best other’s."
)
_OPTIONAL_LIMITS = ("time", "cores", "nodes", "depth")
_LIMIT_LABELS = {"move": "A move", "game": "All moves of a game", "startup": "Start-up", "time": "Clock"}


def overview(results: Results, report: Report, summary: ResultSummary) -> dict[str, Any]:
    """The data of every page but the games. `bots` is in the order of `standings`, and `pairs` has their places."""
    metadata, board = results.metadata, report.leaderboard
    versions = {
        bot.name: {
            "version": bot.version[:12],
            "language": bot.language,
            "move_limit_ms": None if report.referee else metadata.move_limit(bot.name) * 1000,
        }
        | referee_figures(report, bot.name)
        for bot in metadata.bots
    }
    by_option = records_by_option(results, summary)
    return {
        "name": metadata.name,
        "game": metadata.game,
        "format": metadata.format,
        "seats": metadata.seats,
        "games": board.games,
        "complete": report.complete,
        "status": report.status,
        "findings": report.findings,
        "legend": " ".join(
            [report.order, _LEGEND.format("" if board.figure in INTERVALS else " of the rank"), *report.marks]
        ),
        "figure": {"key": board.figure, "interval": INTERVALS.get(board.figure), "digits": figure_digits(board)},
        "anchor": board.anchor,
        "standings": [standing_figures(standing) for standing in board.standings],
        "bots": [
            versions[standing.bot]
            | _bot_details(results, summary, standing)
            | {"options": [each._asdict() for each in by_option[standing.bot]]}
            for standing in board.standings
        ],
        "excluded": [{"bot": exclusion.bot, "reason": exclusion.reason} for exclusion in metadata.excluded],
        "pairs": _pairs(board),
        "bracket": report.is_bracket,
        "waves": [{"title": title, "matches": list(map(_match, matches))} for title, matches in results.waves()],
        "run": _run_settings(metadata, game_if_available(results), board.rank_by),
        "notes": report.notes,
    }


def game_row(result: Result) -> dict[str, Any]:
    """One row of a list of games, for a game whose replay is available."""
    keys = ("id", "round", "bots", "ranks", "scores", "forfeits")
    return {key: getattr(result, key) for key in keys} | {"replay": True}


def game_if_available(results: Results) -> Game | None:
    """The game, or None if its plug-in is no longer installed: the leaderboard must still be shown."""
    try:
        return results.game
    except SettingError:
        return None


def show_options(game: Game | None, options: Options) -> list[tuple[str, str]]:
    kinds = game.options if game else {}
    return [
        (name, shorten(kinds[name].show(value) if name in kinds else str(value), 120))
        for name, value in options.items()
    ]


def _bot_details(results: Results, summary: ResultSummary, standing: Standing) -> dict[str, Any]:
    bot, bands = standing.bot, summary.time_bands(standing.bot)
    forfeits = []
    for reason, count in sorted(standing.forfeit_reasons.items(), key=lambda kind: -kind[1]):
        hints: dict[str, str] = {}
        for example in summary.forfeit_examples[bot][reason]:
            forfeit = results.record(example.id).players[example.bots.index(bot)].forfeit
            hints.setdefault(forfeit.hint if forfeit else "", example.id)
        examples = [{"hint": hint, "id": id} for hint, id in hints.items()]
        forfeits.append({"reason": reason, "count": count, "examples": examples})
    times = {"mean": standing.mean_ms, "slowest": standing.slowest_ms, "bands": bands}
    return {"seats": standing.by_seat, "forfeits": forfeits, "times": times if bands else None}


def _pairs(board: Leaderboard) -> list[tuple[int, ...]]:
    """Each pair that met, once: their two places, then the higher one's wins, draws and losses.

    The other's follow where they are not the mirror of those, since two that forfeit together both lose.
    """
    places = {standing.bot: place for place, standing in enumerate(board.standings)}
    return [
        (place, places[opponent], *score, *(() if (back := board.head_to_head[opponent][bot]) == score[::-1] else back))
        for bot, place in places.items()
        for opponent, score in board.head_to_head[bot].items()
        if place < places[opponent]
    ]


def _match(match: Meeting) -> dict[str, Any]:
    void = counted(match.void, "void game") if match.void else None
    if not match.games:
        return {"bots": match.bots, "points": None, "winners": match.winners, "note": void}
    points, winners = dict(zip(match.bots, match.points, strict=True)), match.winners
    tied = {points[bot] for bot in winners} & {points[bot] for bot in points if bot not in winners}
    winners, note = winners if len(winners) < len(points) else (), "by the tie-break" if tied else None
    return {"bots": match.bots, "points": match.points, "winners": winners, "note": void or note}


def _is_shown(limit: str, value: object, metadata: TournamentMetadata) -> bool:
    """Whether a limit is one that every tournament has, or one that this tournament sets."""
    if limit == "referee" or (metadata.referee_program and limit in TIME_LIMITS):
        return metadata.referee_program and limit == "referee"
    if limit == "game":
        return not metadata.limits.time
    return limit not in _OPTIONAL_LIMITS or value != getattr(Limits(), limit)


def _run_settings(metadata: TournamentMetadata, game: Game | None, rank_by: str) -> list[dict[str, Any]]:
    settings = [
        ("Game", metadata.game),
        *((f"Option {name}", shown) for name, shown in show_options(game, metadata.settings)),
        ("Seats", str(metadata.seats)),
        ("Format", metadata.format + (", a balanced sample of the groups" if metadata.sampled else "")),
        ("Challengers", ", ".join(metadata.challengers)),
        ("Budget of games", f"{metadata.budget:,}") if metadata.budget else ("Rounds", f"{metadata.rounds:,}"),
        ("Places played for", str(metadata.top or "")),
        ("Newcomers, who add to the budget", str(sum(one.newcomer for one in metadata.arrivals) or "")),
        ("Rating", f"{metadata.rating} TrueSkill"),
        ("Ranked by", rank_by),
        ("Reuse of processes", "on" if metadata.reuse else "off"),
        ("Disqualified", ", ".join(metadata.disqualified)),
        ("Arena", metadata.arena_version),
    ]
    values = [(limit, value) for limit, value in asdict(metadata.limits).items() if _is_shown(limit, value, metadata)]
    limits = [(_LIMIT_LABELS.get(limit, limit.capitalize()), show_limit(limit, value)) for limit, value in values]
    limits.append(("Guards in force", ", ".join(metadata.guards) or "none"))
    limits.append(("Guards missing", ", ".join(metadata.missing_guards)))
    groups = {"Settings": settings, "Limits and guards": limits}
    return [{"title": title, "facts": [fact for fact in facts if fact[1]]} for title, facts in groups.items()]
