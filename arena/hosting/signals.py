"""Warns of the bots that an old kernel keeps from signalling their own child processes."""

from collections.abc import Mapping

from arena.entries.entry import CannotPlay
from arena.entries.snapshot import Snapshot
from arena.hosting.guards import Guards
from arena.hosting.program import program_of
from arena.referee.limits import Limits
from arena.text import listed, shorten


def signals_warning(guards: Guards, snapshots: Mapping[str, Snapshot], limits: Limits) -> str | None:
    if not guards.limits_signals:
        return None
    names = sorted(name for name, snapshot in snapshots.items() if _may_have_children(snapshot, limits))
    if not names:
        return None
    return (
        "before Linux 6.12 the sandbox cannot let a bot signal its own child processes, as `timeout`, `kill`, "
        "`subprocess.run(timeout=...)` and a Go program that a script starts without `exec` do. That may cost "
        f"{shorten(listed(names), 200)} games, through no fault of the bot."
    )


def _may_have_children(snapshot: Snapshot, limits: Limits) -> bool:
    limits = limits.changed(snapshot.grants.limits)
    if snapshot.grants.sandbox_off:
        return False
    if snapshot.language:
        return max(limits.processes, snapshot.language.processes) > 1
    try:
        return program_of(snapshot, limits)("").resources.processes > 1
    except CannotPlay:
        return False
