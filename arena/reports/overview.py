"""The data of the report's pages, as JSON that may be published: all but the replays.

The page works out no result, so each figure that it shows is here: a whole number, or text as the terminal has it.
"""

from collections.abc import Collection
from typing import Any

from arena.errors import SettingError
from arena.formats.interface import Meeting
from arena.games import Game
from arena.rating.standing import Leaderboard, Standing, WinDrawLoss
from arena.reports.exports import referee_figures, standing_figures
from arena.reports.figures import (
    MISSING,
    TIMEOUT,
    figure_digits,
    move_times,
    show_chance,
    show_fixed,
    show_margin,
    show_ms,
    show_share,
)
from arena.reports.report import Report
from arena.reports.run_settings import run_settings
from arena.reports.sections import INTERVALS
from arena.reports.summary import ResultSummary
from arena.reports.weaknesses import records_by_option
from arena.store.reader import Results
from arena.text import counted, listed


def overview(results: Results, report: Report, summary: ResultSummary) -> dict[str, Any]:
    """The data of every page but the games. `bots` is in the order of `standings`, and `pairs` has their places."""
    metadata, board = results.metadata, report.leaderboard
    entered, digits = {bot.name: bot for bot in metadata.bots}, figure_digits(board)
    by_option = records_by_option(results, summary)
    return {
        "name": metadata.name,
        "game": metadata.game,
        "format": metadata.format,
        "seats": metadata.seats,
        "games": board.games,
        "scored": not report.referee or any(standing.score or standing.margin for standing in board.standings),
        "complete": report.complete,
        "status": report.status,
        "findings": report.findings,
        "legend": _legend(report),
        "figure": {"key": board.figure, "interval": INTERVALS.get(board.figure), "digits": digits},
        "anchor": board.anchor,
        "standings": [standing_figures(standing) for standing in board.standings],
        "bots": [
            {
                "version": entered[standing.bot].version[:12],
                "language": entered[standing.bot].language,
                "shown": _shown(board, standing, digits),
                "seats": list(map(_record, standing.by_seat)),
                "forfeits": _forfeits(results, summary, standing),
                "options": [
                    {"option": option, "records": [(label, _record(one)) for label, one in records], "note": note}
                    for option, records, note in by_option[standing.bot]
                ],
            }
            | (_from_referee(report, standing) if report.referee else _times(results, summary, standing))
            for standing in board.standings
        ],
        "excluded": [{"bot": exclusion.bot, "reason": exclusion.reason} for exclusion in metadata.excluded],
        "disqualified": metadata.disqualified,
        **_pairs(board),
        "bracket": report.is_bracket,
        "waves": [
            {"title": title, "matches": [_match(match, entered, metadata.disqualified) for match in matches]}
            for title, matches in results.waves()
        ],
        "run": run_settings(metadata, game_if_available(results), board.rank_by),
        "notes": report.notes,
    }


def game_if_available(results: Results) -> Game | None:
    """The game, or None if its plug-in is no longer installed: the leaderboard must still be shown."""
    try:
        return results.game
    except SettingError:
        return None


def _legend(report: Report) -> list[tuple[str | None, str]]:
    """Sentences, each after the label of the column that it explains, so that the two are hidden together."""
    of_what = "" if report.leaderboard.figure in INTERVALS else " of the rank"
    return [
        (None, f"{report.order} A bar is the 95% interval{of_what}."),
        ("Above next", "“Above next” is the chance that a bot is really better than the one below it."),
        ("Margin", "Margin is the mean of its score less the best other’s."),
        *((None, mark) for mark in report.marks),
    ]


def _shown(board: Leaderboard, standing: Standing, digits: int) -> dict[str, str]:
    """The figures of a standing that are not whole numbers."""
    shown = {key: show_fixed(getattr(standing, key)) for key in ("mu", "low", "high")}
    if board.figure:
        keys = board.figure, *INTERVALS.get(board.figure, ())
        shown |= {key: show_fixed(getattr(standing, key), digits) for key in keys}
    return shown | {
        "elo": show_fixed(standing.elo, 0),
        "better_than_next": show_chance(standing.better_than_next),
        "margin": show_margin(standing.margin),
        "won": f"{standing.wins / standing.games:.0%}" if standing.games else MISSING,
    }


def _record(record: WinDrawLoss) -> tuple[int, int, int, str]:
    """Wins, draws, losses, and the share of the points."""
    return *record, show_share(record)


def _forfeits(results: Results, summary: ResultSummary, standing: Standing) -> list[dict[str, Any]]:
    bot, forfeits = standing.bot, []
    for reason, count in sorted(standing.forfeit_reasons.items(), key=lambda kind: -kind[1]):
        hints: dict[str, str] = {}
        for example in summary.forfeit_examples[bot][reason]:
            forfeit = results.record(example.id).players[example.bots.index(bot)].forfeit
            hints.setdefault(forfeit.hint if forfeit else "", example.id)
        examples = [{"hint": hint, "id": id} for hint, id in hints.items()]
        forfeits.append({"reason": reason, "count": count, "examples": examples})
    return forfeits


def _times(results: Results, summary: ResultSummary, standing: Standing) -> dict[str, Any]:
    limit = results.metadata.move_limit(standing.bot)
    times = {
        "note": move_times(standing, limit) or "It has made no move.",
        "bands": summary.time_bands(standing.bot),
        "timeouts": standing.forfeit_reasons.get(TIMEOUT, 0),
        "limit": show_ms(limit * 1000),
    }
    return {"times": times, "move_limit_ms": limit * 1000}


def _from_referee(report: Report, standing: Standing) -> dict[str, Any]:
    figures = referee_figures(report, standing.bot)
    return figures | {"player_data": {name: f"{mean:z.6g}" for name, mean in figures["player_data"].items()}}


def _pairs(board: Leaderboard) -> dict[str, Any]:
    """Each pair that met, once: their two places, then the place of their results among the `pair_results`.

    Those are the higher one's record, the other's, and the games that both lost by forfeiting together.
    """
    places = {standing.bot: place for place, standing in enumerate(board.standings)}
    kinds: dict[tuple[WinDrawLoss, WinDrawLoss], int] = {}
    pairs = [
        (place, places[opponent], kinds.setdefault((record, board.head_to_head[opponent][bot]), len(kinds)))
        for bot, place in places.items()
        for opponent, record in board.head_to_head[bot].items()
        if place < places[opponent]
    ]
    return {
        "pairs": pairs,
        "pair_results": [(_record(own), _record(back), own.losses - back.wins) for own, back in kinds],
    }


def _match(match: Meeting, field: Collection[str], disqualified: Collection[str]) -> dict[str, Any]:
    """A match with no `points` has no game that counts, and its `note` says why."""
    void = counted(match.void, "void game") if match.void else None
    gone = [bot for bot in match.bots if bot not in field]
    shared = {"bots": match.bots, "gone": gone}
    if gone:
        why = "disqualified" if set(gone) <= set(disqualified) else "no longer in the tournament"
        note = f"Void: {listed(gone)} {'is' if len(gone) == 1 else 'are'} {why}"
        return shared | {"points": None, "winners": [bot for bot in match.winners if bot in field], "note": note}
    if not match.games:
        waiting = "Not played yet" if len(match.bots) > 1 else None
        return shared | {"points": None, "winners": match.winners, "note": void or waiting}
    if not match.winners:
        return shared | {"points": match.points, "winners": (), "note": void or "Not finished"}
    points, winners = dict(zip(match.bots, match.points, strict=True)), match.winners
    tied = {points[bot] for bot in winners} & {points[bot] for bot in points if bot not in winners}
    return shared | {
        "points": match.points,
        "winners": winners if len(winners) < len(points) else (),
        "note": void or ("by the tie-break" if tied else None),
    }
