"""The settings and limits that the page lists under "How it was run"."""

from dataclasses import asdict
from typing import Any

from arena.games import Game, Options
from arena.referee.limits import TIME_LIMITS, Limits, show_limit
from arena.store.metadata import TournamentMetadata
from arena.text import shorten

_OPTIONAL_LIMITS = ("time", "cores", "nodes", "depth")
_LIMIT_LABELS = {"move": "A move", "game": "All moves of a game", "startup": "Start-up", "time": "Clock"}


def show_options(game: Game | None, options: Options) -> list[tuple[str, str]]:
    kinds = game.options if game else {}
    return [
        (name, shorten(kinds[name].show(value) if name in kinds else str(value), 120))
        for name, value in options.items()
    ]


def _is_shown(limit: str, value: object, metadata: TournamentMetadata) -> bool:
    """Whether a limit is one that every tournament has, or one that this tournament sets."""
    if limit == "referee" or (metadata.referee_program and limit in TIME_LIMITS):
        return metadata.referee_program and limit == "referee"
    if limit == "game":
        return not metadata.limits.time
    return limit not in _OPTIONAL_LIMITS or value != getattr(Limits(), limit)


def run_settings(metadata: TournamentMetadata, game: Game | None, rank_by: str) -> list[dict[str, Any]]:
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
