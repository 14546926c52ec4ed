"""Makes the HTML report: one page that holds its styles, its scripts and, unless a server feeds it, its data."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from arena import __version__
from arena.errors import GameError
from arena.games.engine_game import EngineGame
from arena.reports.game_rows import packed_row
from arena.reports.overview import game_if_available, overview
from arena.reports.published import Published, embedded_json
from arena.reports.report import Report
from arena.reports.sample import Occasion, ReplayBudget, ReplaySample, sample_replays
from arena.reports.sections import legend, standings_table
from arena.reports.summary import ResultSummary
from arena.store.reader import Results
from arena.text import counted, printable

_HERE = Path(__file__).parent
_STATIC = _HERE / "static"
# The pages' scripts stand in the order of their tabs.
_SCRIPTS = (
    *("dom", "components", "scene", "clicks", "board", "app"),
    *("leaderboard", "bot", "pairs", "waves", "games", "replay", "run"),
)
_STYLES = ("base", "components", "standings", "pairs", "replay", "scene")
FRONT_END = (*(_STATIC / f"{name}.js" for name in _SCRIPTS), *(_STATIC / f"{name}.css" for name in _STYLES))
"""The scripts and styles of the report's pages. A script that calls `Arena.start(source)` must follow them."""
EMBEDDED = _STATIC / "embedded.js"
"""That script, for a page that holds its data."""

_MAX_DATA_BYTES = 9_000_000
_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
)


class HtmlReport(NamedTuple):
    """The text of `index.html`, and any bug of the game's that kept replays out of it."""

    text: str
    bug: GameError | None


def report_page(
    results: Results,
    report: Report,
    summary: ResultSummary,
    occasion: Occasion = Occasion.END_OF_RUN,
    published: Published | None = None,
) -> HtmlReport:
    """The page with its data. It keeps the replays that an earlier page `published`, as far as they fit."""
    board, game = report.leaderboard, game_if_available(results)
    files = [*FRONT_END, *(game.view_files if game else ()), EMBEDDED]
    places = {standing.bot: place for place, standing in enumerate(board.standings)}
    games = [packed_row(result, places) for result in summary.listed]
    pages = overview(results, report, summary)
    parts = {"overview": embedded_json(pages), "games": embedded_json(games), "bot": embedded_json(summary.only)}
    room = _MAX_DATA_BYTES - sum(map(len, parts.values()))
    budget = ReplayBudget.for_page(results.metadata, board, summary, room, occasion)
    if isinstance(game, EngineGame) and occasion is not Occasion.REQUEST:
        # Engines may move faster than their board is drawn, so the replays get a small share of their thinking time.
        budget.pictures = min(budget.pictures, 2_000 + int(summary.thinking_ms / 200))
    sample = ReplaySample(failed=True)
    if game:
        sample = sample_replays(results, game, board, summary, budget, published, __version__ + _joined(files, ".js"))
    total = sum(standing.games for standing in board.standings if standing.bot == summary.only)
    parts["sample"] = embedded_json(
        sample.describe(board.games if summary.only is None else total, len(games), occasion)
    )
    parts["marks"] = embedded_json(sample.describe_marks(occasion))
    parts["replays"] = f"[{','.join(sample.replays)}]"
    data = "{" + ",".join(f'"{key}":{part}' for key, part in parts.items()) + "}"
    return HtmlReport(assemble_page(report, files, data), sample.bug)


def assemble_page(report: Report, files: Sequence[Path], data: str | None = None) -> str:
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
    return _TEMPLATES.get_template("page.html").render(
        report=report,
        table=standings_table(report.leaderboard, report.leaderboard.standings),
        legend=" ".join(legend(report)),
        counted=counted,
        version=__version__,
        policy="; ".join(f"{directive} {sources}" for directive, sources in policy.items()),
        script=Markup(script),
        style=Markup(style),
        data=Markup(data or ""),
    )


def plain_page(template: str, styles: Iterable[str], **values: object) -> str:
    """A page with no script, which holds the named `styles` of the report."""
    style = _joined((_STATIC / f"{name}.css" for name in styles), ".css")
    policy = f"default-src 'none'; style-src {_hash(style)}; img-src data:; base-uri 'none'; form-action 'none'"
    shared = {"counted": counted, "version": __version__, "policy": policy, "style": Markup(style)}
    return _TEMPLATES.get_template(template).render(shared | values)


def _joined(files: Iterable[Path], suffix: str) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files if file.suffix == suffix)


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
