"""Checks and builds a bot for the league. Each public function is the work of one ChildProcess."""

from pathlib import Path
from typing import NamedTuple

from arena.authoring.check import check_bot
from arena.config.model import Config
from arena.entries.entry import CannotPlay, Entry
from arena.entries.snapshot import Snapshot, pack
from arena.league.child_process import Pipe
from arena.runners.job import RunContext
from arena.runners.run import BotSource, open_run
from arena.store.submissions import Submissions
from arena.tournament.seeds import draw_seed


class BuildResult(NamedTuple):
    """The verdict on a bot. If it passed, its `snapshot` in the league's workspace, also `packed` for the store."""

    verdict: str
    snapshot: Snapshot | None = None
    packed: bytes | None = None


def check_upload(config: Config, pipe: Pipe, context: RunContext, name: str, upload: Path) -> BuildResult:
    """Check a bot in a workspace of its own, so that a failure leaves nothing, and never with the league's seed."""
    with open_run(config) as run:
        verdict = check_bot(run, Entry(name, upload, reuse=config.reuse, uploaded=True), draw_seed())
        text = verdict.text().replace(f"{upload.parent}/", "")
        if not verdict.passed or verdict.snapshot is None:
            return BuildResult(text)
        packed = pack(verdict.snapshot)
    try:
        return BuildResult(text, _build(config, context, name, packed), packed)
    except CannotPlay as failure:
        return BuildResult(f"FAILED: {name} passed its games, but on a second build it {failure}")


def rebuild(config: Config, pipe: Pipe, context: RunContext, name: str) -> BuildResult:
    """Build a withdrawn bot, from the store or from the tournament file."""
    stored = Submissions(config.output).get(name)
    source = (stored and stored.snapshot) or next(entry for entry in config.entries if entry.name == name)
    try:
        return BuildResult("", _build(config, context, name, source))
    except CannotPlay as failure:
        return BuildResult(f"{name} cannot play: it {failure}")


def _build(config: Config, context: RunContext, name: str, source: BotSource) -> Snapshot:
    """Build a bot in the league's workspace."""
    with open_run(config, within=context) as run:
        run.add({name: source})
        if isinstance(source, Entry):
            run.admit()  # Which file of a project plays is found by trying.
        run.build()
        if name in run.failures:
            raise run.failures[name]
        return run.snapshots[name]
