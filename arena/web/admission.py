"""The errands that make a bot ready to play in the league."""

from pathlib import Path
from typing import NamedTuple

from arena.config.model import Config
from arena.hosting.build import build
from arena.hosting.entry import Entry, UnfitBot
from arena.hosting.host import Host
from arena.hosting.snapshot import Snapshot, pack, take_snapshot, unpack
from arena.hosting.workspace import Workspace
from arena.tournament.check import check_bot
from arena.tournament.runner import Venue
from arena.tournament.seeds import draw_seed
from arena.tournament.store.submissions import Submissions
from arena.web.errands import Line


class Checked(NamedTuple):
    """A bot that passed has a `snapshot`, built in the league's workspace, and the same `packed` for the store."""

    verdict: str
    snapshot: Snapshot | None = None
    packed: bytes | None = None


def check_upload(config: Config, line: Line, venue: Venue, name: str, upload: Path) -> Checked:
    """It has a workspace of its own, so that a bot that fails leaves nothing, and a seed that is not the league's."""
    with Workspace() as workspace:
        verdict = check_bot(config, Entry(name, upload, reuse=config.reuse), workspace.root, venue.guards, draw_seed())
        text = verdict.text().replace(f"{upload.parent}/", "")
        if not verdict.passed or verdict.snapshot is None:
            return Checked(text)
        packed = pack(verdict.snapshot)
    try:
        return Checked(text, _built(unpack(packed, venue.root), venue), packed)
    except UnfitBot as unfit:
        return Checked(f"FAILED: {name} passed its games, but on a second build it {unfit}")


def bring_back(config: Config, line: Line, venue: Venue, name: str) -> Checked:
    """A withdrawn bot, from the store or from the tournament file."""
    stored = Submissions(config.output).get(name)
    try:
        if stored and stored.snapshot:
            return Checked("", _built(unpack(stored.snapshot, venue.root), venue))
        entry = next(entry for entry in config.entries if entry.name == name)
        return Checked("", _built(take_snapshot(entry, venue.root), venue))
    except UnfitBot as unfit:
        return Checked(f"{name} cannot play: it {unfit}")


def _built(snapshot: Snapshot, venue: Venue) -> Snapshot:
    with Host(venue.root, venue.limits, venue.guards) as host:
        build(snapshot, host.launcher)
    return snapshot
