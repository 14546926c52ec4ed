"""The leaderboard for programs: the document of `leaderboard.json` and the rows of `leaderboard.csv`."""

import json
from collections.abc import Mapping
from typing import Any

from arena.rating.standing import Leaderboard, Standing
from arena.reports.report import Report
from arena.reports.table import Rows, csv_lines

SCHEMA = 1
COLUMNS = (
    *("rank", "bot", "mu", "sigma", "games", "wins", "draws", "losses", "forfeits", "margin"),
    *("low", "high", "better_than_next"),
    *("score", "score_low", "score_high", "points", "elo", "rank_low", "rank_high", "provisional"),
)
_ORDER_COLUMN = 13
"""The place of `order` in the CSV. Programs may read columns by their places, so new ones go last."""
CSV_COLUMNS = (*COLUMNS[:_ORDER_COLUMN], "order", *COLUMNS[_ORDER_COLUMN:])


def leaderboard_document(report: Report) -> dict[str, Any]:
    """The contents of `leaderboard.json`. It holds no times, so that the same games always give the same document."""
    board, metadata = report.leaderboard, report.metadata
    document = {
        "schema": SCHEMA,
        "name": report.name,
        "game": report.game,
        "complete": report.complete,
        "games": board.games,
        "standings": [
            standing_figures(standing)
            | {"forfeit_reasons": dict(sorted(standing.forfeit_reasons.items()))}
            | referee_figures(report, standing.bot)
            for standing in board.standings
        ],
        "excluded": [{"bot": exclusion.bot, "reason": exclusion.reason} for exclusion in report.excluded],
        "rating": board.method,
        "order": board.order,
        "rank_by": board.rank_by,
        "anchor": board.anchor,
        "seat_advantages": [seat._asdict() for seat in board.seat_advantages],
        "draw_probability": board.draw_probability,
        "repeats": board.repeats,
        "findings": report.findings,
        "notes": report.notes,
    }
    if metadata:
        document |= {
            "format": metadata.format,
            "planned": metadata.planned,
            "disqualified": list(metadata.disqualified),
            "reuse": metadata.reuse,
            "grants": metadata.granted,
            "guards": list(metadata.guards),
            "missing_guards": list(metadata.missing_guards),
            "redos": [redo._asdict() for redo in metadata.redos],
            "raised_limits": [raised._asdict() for raised in metadata.raised_limits],
        }
    if report.referee:
        document["void_games"] = report.referee.void_games
    return document | {"head_to_head": board.head_to_head}


def standing_figures(standing: Standing) -> dict[str, Any]:
    figures = {column: getattr(standing, column) for column in COLUMNS}
    return figures | {"margin": None if standing.margin is None else round(standing.margin, 6)}


def referee_figures(report: Report, bot: str) -> dict[str, Any]:
    """What a bot's standing gains if a referee program played the games."""
    figures = report.referee
    return {"void": figures.void.get(bot, 0), "player_data": figures.means.get(bot, {})} if figures else {}


def leaderboard_csv(report: Report) -> str:
    if figures := report.referee:
        names, board = figures.columns, report.leaderboard
        rows = (
            [*row, figures.void.get(standing.bot, 0), *map(figures.means.get(standing.bot, {}).get, names)]
            for row, standing in zip(csv_rows(board), board.standings, strict=True)
        )
        return "".join(csv_lines([*CSV_COLUMNS, "void", *(f"data_{name}" for name in names)], rows))
    return "".join(csv_lines(CSV_COLUMNS, csv_rows(report.leaderboard)))


def csv_rows(board: Leaderboard) -> Rows:
    for standing in board.standings:
        figures = standing_figures(standing) | {"order": board.order, "provisional": json.dumps(standing.provisional)}
        yield [figures[column] for column in CSV_COLUMNS]


def json_text(document: Mapping[str, Any]) -> str:
    """JSON with a line for each standing or other item. Python's own indenting is many times slower."""
    lines = [f"  {_one_line(key)}: {_line_per_item(value)}" for key, value in document.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _line_per_item(value: object) -> str:
    if value and isinstance(value, list):
        return "[\n" + ",\n".join(f"    {_one_line(item)}" for item in value) + "\n  ]"
    if value and isinstance(value, dict):
        return "{\n" + ",\n".join(f"    {_one_line(key)}: {_one_line(item)}" for key, item in value.items()) + "\n  }"
    return _one_line(value)


def _one_line(value: object) -> str:
    """JSON in which other alphabets stay readable, unless something in the text could control a terminal."""
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)
