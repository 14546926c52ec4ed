"""The errands that make a bot ready to play in the league."""

from pathlib import Path
from typing import NamedTuple

from arena.authoring.check import check_bot
from arena.config.model import Config
from arena.entries.entry import CannotPlay, Entry
from arena.entries.snapshot import Snapshot, pack
from arena.runners.job import RunContext
from arena.runners.run import BotSource, open_run
from arena.store.submissions import Submissions
from arena.tournament.seeds import draw_seed
from arena.web.errands import Line


class Checked(NamedTuple):
    """A bot that passed has a `snapshot`, built in the league's workspace, and the same `packed` for the store."""

    verdict: str
    snapshot: Snapshot | None = None
    packed: bytes | None = None


def check_upload(config: Config, line: Line, context: RunContext, name: str, upload: Path) -> Checked:
    """It has a workspace of its own, so that a bot that fails leaves nothing, and a seed that is not the league's."""
    with open_run(config) as run:
        verdict = check_bot(run, Entry(name, upload, reuse=config.reuse), draw_seed())
        text = verdict.text().replace(f"{upload.parent}/", "")
        if not verdict.passed or verdict.snapshot is None:
            return Checked(text)
        packed = pack(verdict.snapshot)
    try:
        return Checked(text, _build(config, context, name, packed), packed)
    except CannotPlay as failure:
        return Checked(f"FAILED: {name} passed its games, but on a second build it {failure}")


def bring_back(config: Config, line: Line, context: RunContext, name: str) -> Checked:
    """A withdrawn bot, from the store or from the tournament file."""
    stored = Submissions(config.output).get(name)
    source = (stored and stored.snapshot) or next(entry for entry in config.entries if entry.name == name)
    try:
        return Checked("", _build(config, context, name, source))
    except CannotPlay as failure:
        return Checked(f"{name} cannot play: it {failure}")


def _build(config: Config, context: RunContext, name: str, source: BotSource) -> Snapshot:
    """Build a bot in the league's workspace."""
    with open_run(config, within=context) as run:
        run.add({name: source})
        run.build()
        if name in run.failures:
            raise run.failures[name]
        return run.snapshots[name]
