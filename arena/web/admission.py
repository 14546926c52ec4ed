"""The errands that make a bot ready to play in the league."""

from pathlib import Path
from typing import NamedTuple

from arena.authoring.check import check_bot
from arena.config.model import Config
from arena.entries.entry import CannotPlay, Entry
from arena.entries.snapshot import Snapshot, pack, take_snapshot, unpack
from arena.hosting.build import build
from arena.hosting.host import Host
from arena.hosting.workspace import Workspace
from arena.runners.runner import RunContext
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
    with Workspace() as workspace:
        verdict = check_bot(
            config, Entry(name, upload, reuse=config.reuse), workspace.root, context.guards, draw_seed()
        )
        text = verdict.text().replace(f"{upload.parent}/", "")
        if not verdict.passed or verdict.snapshot is None:
            return Checked(text)
        packed = pack(verdict.snapshot)
    try:
        return Checked(text, _built(unpack(packed, context.root), context), packed)
    except CannotPlay as failure:
        return Checked(f"FAILED: {name} passed its games, but on a second build it {failure}")


def bring_back(config: Config, line: Line, context: RunContext, name: str) -> Checked:
    """A withdrawn bot, from the store or from the tournament file."""
    stored = Submissions(config.output).get(name)
    try:
        if stored and stored.snapshot:
            return Checked("", _built(unpack(stored.snapshot, context.root), context))
        entry = next(entry for entry in config.entries if entry.name == name)
        return Checked("", _built(take_snapshot(entry, context.root), context))
    except CannotPlay as failure:
        return Checked(f"{name} cannot play: it {failure}")


def _built(snapshot: Snapshot, context: RunContext) -> Snapshot:
    with Host(context.root, context.limits, context.guards) as host:
        build(snapshot, host.launcher)
    return snapshot
