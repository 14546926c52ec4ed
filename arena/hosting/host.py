"""One worker's bots: builds them, starts them, and keeps those that may be reused."""

from collections import OrderedDict
from pathlib import Path
from typing import Self
from weakref import WeakSet

from arena.entries.entry import CannotPlay
from arena.entries.snapshot import Snapshot
from arena.hosting.build import build
from arena.hosting.guards import Guards
from arena.hosting.launcher import Launcher
from arena.hosting.output import Trace
from arena.hosting.player import BotPlayer
from arena.hosting.process import Process
from arena.hosting.program import program_of
from arena.referee.limits import Limits
from arena.referee.player import Fault

TRIES = 3
MAX_KEPT = 16

_NEVER_READY = {
    "timeout": "never says ready",
    "illegal": "moves before it says ready",
    "crash": "crashes before it says ready",
    "memory": "passes its memory or process limit before it says ready",
    "output": "passes its output limit before it says ready",
}


class Host:
    """For the use of the thread that makes it. `root` is a Workspace's."""

    def __init__(self, root: Path, limits: Limits, guards: Guards) -> None:
        self.limits = limits
        self.launcher = Launcher(root, guards)
        self.processes: WeakSet[Process] = WeakSet()
        self.kept: OrderedDict[_Supply, Process] = OrderedDict()
        self._supplies: dict[tuple[str, str, bool], _Supply] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def admit(self, snapshot: Snapshot, greeting: str) -> None:
        """Build a bot and take it as far as `ready`, or raise CannotPlay."""
        build(snapshot, self.launcher)
        for tries_left in reversed(range(TRIES)):
            player = self.player(snapshot)
            try:
                return player.greet(greeting, self.limits.startup)
            except Fault as fault:
                if not tries_left:
                    raise CannotPlay(f"{_NEVER_READY[fault.reason]}. {fault.hint}", fault.evidence) from fault
            finally:
                player.leave()
        return None

    def player(self, snapshot: Snapshot, name: str = "", reuse: bool = False, trace: Trace | None = None) -> BotPlayer:
        """A player for one game. Bots of two names never share a kept process, though their files are the same."""
        key = (snapshot.version, name, reuse)
        if key not in self._supplies:
            self._supplies[key] = _Supply(self, snapshot, reuse)
        return BotPlayer(self._supplies[key], trace)

    def close(self) -> None:
        for process in list(self.processes):
            process.release()
        self.kept.clear()
        self.launcher.close()


class _Supply:
    """The processes of one bot."""

    def __init__(self, host: Host, snapshot: Snapshot, reuse: bool) -> None:
        self.folder = str(snapshot.files)
        self.reuse = reuse
        self.sandboxed = host.launcher.guards.sandboxed
        self._host = host
        self._program = program_of(snapshot, host.limits)

    def start(self) -> Process:
        launcher = self._host.launcher
        scratch = launcher.new_scratch()
        process = launcher.start(self._program(scratch), scratch)
        self._host.processes.add(process)
        return process

    def take_kept(self) -> Process | None:
        return self._host.kept.pop(self, None)

    def keep(self, process: Process) -> None:
        """Those unused for longest make way, so that the rest hold no more than one game's bots may."""
        kept, most_memory = self._host.kept, 2 * self._host.limits.memory
        if twin := kept.pop(self, None):
            twin.release()
        kept[self] = process
        while len(kept) > MAX_KEPT or (len(kept) > 2 and sum(p.usage.peak_memory for p in kept.values()) > most_memory):
            kept.popitem(last=False)[1].release()

    def stop_reusing(self) -> None:
        self.reuse = False

    def patrol(self, running: Process) -> None:
        """While one bot thinks, no other may."""
        for process in self._host.processes:
            if process is not running:
                process.hold_frozen(int(self._host.limits.move * 1e9))
