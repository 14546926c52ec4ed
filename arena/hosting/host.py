"""The host of one worker's bots: it builds them, tries them, and makes their players."""

from pathlib import Path
from typing import Self

from arena.entries.entry import CannotPlay
from arena.entries.snapshot import Snapshot
from arena.hosting.build import build
from arena.hosting.guards import Guards
from arena.hosting.launcher import Launcher
from arena.hosting.output import Trace
from arena.hosting.player import BotPlayer
from arena.hosting.pool import HostedBot, ProcessPool
from arena.protocols.interface import Protocol
from arena.protocols.line import LineProtocol
from arena.referee.fault import Fault
from arena.referee.limits import Limits
from arena.referee.player import Greeting

TRIES = 3
_NEVER_READY = {
    "timeout": "never says ready",
    "illegal": "moves before it says ready",
    "crash": "crashes before it says ready",
    "memory": "passes its memory or process limit before it says ready",
    "output": "passes its output limit before it says ready",
}


class Host:
    """Runs bots from the workspace at `root`. Only the thread that makes it may use it."""

    def __init__(self, root: Path, limits: Limits, guards: Guards) -> None:
        self.limits = limits
        self.launcher = Launcher(root, guards)
        self.pool = ProcessPool(self.launcher, limits)
        self._bots: dict[tuple[str, str, bool], HostedBot] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def build(self, snapshot: Snapshot) -> None:
        """Make a bot ready to run, or raise CannotPlay."""
        build(snapshot, self.launcher)

    def admit(self, snapshot: Snapshot, greeting: Greeting) -> None:
        """Build a bot and take it as far as being ready to play, or raise CannotPlay."""
        self.build(snapshot)
        for tries_left in reversed(range(TRIES)):
            player = self.player(snapshot)
            try:
                return player.greet(greeting)
            except Fault as fault:
                if not tries_left:
                    raise CannotPlay(f"{_NEVER_READY[fault.reason]}. {fault.hint}", fault.evidence) from fault
            finally:
                player.leave()
        return None

    def try_admit(self, snapshot: Snapshot, greeting: Greeting) -> CannotPlay | None:
        """Admit a bot, and return what stopped it, if anything."""
        try:
            self.admit(snapshot, greeting)
        except CannotPlay as failure:
            return failure
        return None

    def player(
        self,
        snapshot: Snapshot,
        name: str = "",
        reuse: bool = False,
        trace: Trace | None = None,
        protocol: type[Protocol] = LineProtocol,
    ) -> BotPlayer:
        """A player for one game. Bots of two names never share a kept process, though their files are the same."""
        key = (snapshot.version, name, reuse)
        if key not in self._bots:
            self._bots[key] = HostedBot(snapshot, self.limits, reuse)
        return BotPlayer(self.pool, self._bots[key], protocol, trace)

    def close(self) -> None:
        self.pool.close()
        self.launcher.close()
