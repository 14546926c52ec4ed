"""Makes the HTML report: one page that holds its styles, its scripts and, unless a server feeds it, its data."""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from arena import __version__
from arena.errors import GameError
from arena.reports.digest import Digest
from arena.reports.overview import game_if_available, overview
from arena.reports.report import Report
from arena.reports.sample import Budget, Sample, embeddable, take_sample
from arena.reports.sections import legend, standings_table
from arena.store.reader import Results
from arena.text import counted, printable

_HERE = Path(__file__).parent
_STATIC = _HERE / "static"
# The pages' scripts stand in the order of their tabs.
_SCRIPTS = ("dom", "parts", "board", "app", "leaderboard", "bot", "pairs", "waves", "games", "replay", "run")
_STYLES = ("base", "parts", "standings", "pairs", "replay")
FRONT_END = (*(_STATIC / f"{name}.js" for name in _SCRIPTS), *(_STATIC / f"{name}.css" for name in _STYLES))
"""The scripts and styles of the report's pages. A script that calls `Arena.start(source)` must follow them."""

_MAX_DATA_BYTES = 9_000_000


class Page(NamedTuple):
    """The text of `index.html`, and any bug of the game's that kept replays out of it."""

    text: str
    bug: GameError | None


def report_page(results: Results, report: Report, digest: Digest) -> Page:
    summary = overview(results, report, digest)
    places = {standing.bot: place for place, standing in enumerate(report.leaderboard.standings)}
    games = [
        (game.id, game.round, [places[bot] for bot in game.bots], game.ranks, game.scores, game.forfeits or 0)
        for game in digest.listed
    ]
    parts = {"overview": embeddable(summary), "games": embeddable(games), "bot": embeddable(digest.only)}
    budget = Budget.of(results.metadata, digest, _MAX_DATA_BYTES - sum(map(len, parts.values())))
    game = game_if_available(results)
    sample = take_sample(results, game, report.leaderboard, digest, budget) if game else Sample(failed=True)
    parts["sample"] = embeddable(sample.describe(report.leaderboard.games, len(games)))
    parts["marks"] = embeddable(sample.describe_marks())
    parts["replays"] = f"[{','.join(sample.replays)}]"
    data = "{" + ",".join(f'"{key}":{part}' for key, part in parts.items()) + "}"
    files = [*FRONT_END, *(game.view_files if game else ()), _STATIC / "embedded.js"]
    return Page(assemble(report, files, data), sample.bug)


def assemble(report: Report, files: Sequence[Path], data: str | None = None) -> str:
    """A page of `files`, .js and .css in order. Without `data`, its scripts may talk to the server that sent it.

    The standings and the findings are also there as plain HTML, for a reader that runs no script.
    """
    # These would end the element early, and mean the same with a backslash.
    script = re.sub(r"(?i)<(?=/script|!--)", r"<\\", _joined(files, ".js"))
    style = re.sub(r"(?i)<(?=/style)", r"<\\", _joined(files, ".css"))
    policy = {
        "default-src": "'none'",
        "script-src": _hash(script),
        "style-src": _hash(style),
        "img-src": "data:",
        "connect-src": "'none'" if data else "'self'",
        "base-uri": "'none'",
        "form-action": "'none'",
    }
    return _render(
        {
            "report": report,
            "table": standings_table(report.leaderboard, report.leaderboard.standings),
            "legend": " ".join(legend(report)),
            "version": __version__,
            "policy": "; ".join(f"{directive} {sources}" for directive, sources in policy.items()),
            "script": Markup(script),
            "style": Markup(style),
            "data": Markup(data or ""),
        }
    )


def _joined(files: Iterable[Path], suffix: str) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files if file.suffix == suffix)


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _render(values: Mapping[str, Any]) -> str:
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters["counted"] = counted
    return environment.get_template("page.html").render(values)
