"""The host of one worker's bots: it builds them, tries them, and makes their players."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from arena.entries.entry import BrokenTool, CannotPlay, Entry, MissingTool, OtherProtocol, WrongSettings
from arena.entries.languages import Language, starter_of
from arena.entries.snapshot import Snapshot, take_snapshot
from arena.games import Game
from arena.hosting.build import build
from arena.hosting.guards import Guards
from arena.hosting.launcher import Launcher
from arena.hosting.output import Trace
from arena.hosting.player import BotPlayer
from arena.hosting.pool import HostedBot, ProcessPool
from arena.hosting.retention import in_use
from arena.hosting.soundness import PassingFailure, check_files, check_space
from arena.protocols import PROTOCOLS
from arena.protocols.interface import BadParam, Protocol, Unsuited
from arena.protocols.probe import Probe
from arena.referee.fault import Fault
from arena.referee.limits import Limits
from arena.referee.match import play
from arena.referee.player import Greeting
from arena.referee.record import Record, Setup
from arena.text import quoted

TRIES = 3
_NO_ENGINE = " If it is a UCI engine, it gave no `uciok` either: set `protocol: uci` to see why."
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
        self.pool = ProcessPool(limits)
        # It starts no fork server until a bot with `sandbox: off` plays.
        self._unguarded = Launcher(root, replace(guards, sandboxed=False, landlock=0, filters=None))
        self._starter_failures: dict[Language, CannotPlay | None] = {}
        self._bots: dict[tuple[str, str, bool], HostedBot] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def build(self, snapshot: Snapshot) -> None:
        """Make a bot ready to run, or raise CannotPlay."""
        try:
            build(snapshot, self.launcher)
        except OSError:
            check_files(snapshot, built=False)
            check_space(self.launcher.root)
            raise

    def admit(self, snapshot: Snapshot, greeting: Greeting) -> None:
        """Build a bot and take it as far as being ready to play, or raise CannotPlay."""
        try:
            self._get_ready(snapshot, greeting)
        except (MissingTool, OtherProtocol, WrongSettings):
            raise
        except CannotPlay as failure:
            language = snapshot.language
            # Python is Arena's own, and bots are forked from it.
            if language and not language.is_forked and (same := self.try_starter(language, greeting)):
                reason = f"cannot run here, through no fault of its own: Arena's {language.name} starter fails too"
                raise BrokenTool(f"{reason}. The organiser must fix that", f"The starter {same}") from failure
            raise

    def try_starter(self, language: Language, greeting: Greeting) -> CannotPlay | None:
        """What stops the starter of `language` under these limits, if it has one and anything does."""
        if language not in self._starter_failures:
            self._starter_failures[language] = self._run_starter(language, greeting)
        return self._starter_failures[language]

    def check_runtime(self, snapshot: Snapshot, greeting: Greeting) -> None:
        """Raise MachineError if an admitted bot's interpreter has stopped working, as in the middle of an upgrade.

        The starter is the evidence, and it can speak only for a bot that has nothing of its own from the organiser.
        """
        language = snapshot.language
        if language is None or language.is_forked or language.run[0].startswith("{"):
            return
        if not (language.changes or snapshot.grants) and (failure := self._run_starter(language, greeting)):
            raise PassingFailure(
                f"{language.name} has stopped working on this machine, and no bot is blamed. Fix that, and run again. "
                f"Arena's own starter {failure}"
            )

    def forget(self, versions: Collection[str]) -> None:
        """Let go of all that is held for these versions of bots."""
        for key in [key for key in self._bots if key[0] in versions]:
            self.pool.release_kept(self._bots.pop(key))

    def try_admit(self, snapshot: Snapshot, greeting: Greeting) -> CannotPlay | None:
        """Admit a bot, and return what stopped it, if anything."""
        try:
            self.admit(snapshot, greeting)
        except CannotPlay as failure:
            return failure
        return None

    def player(self, snapshot: Snapshot, name: str = "", reuse: bool = False, trace: Trace | None = None) -> BotPlayer:
        """A player for one game. Bots of two names never share a kept process, though their files are the same."""
        return self._player(snapshot, PROTOCOLS[snapshot.protocol], name, reuse, trace)

    def _player(
        self,
        snapshot: Snapshot,
        protocol: type[Protocol],
        name: str = "",
        reuse: bool = False,
        trace: Trace | None = None,
    ) -> BotPlayer:
        return BotPlayer(self.pool, self.hosted(snapshot, name, reuse), protocol, trace)

    def hosted(self, snapshot: Snapshot, name: str = "", reuse: bool = False) -> HostedBot:
        key = (snapshot.version, name, reuse)
        if key not in self._bots:
            launcher = self._unguarded if snapshot.grants.sandbox_off else self.launcher
            check_files(snapshot)
            self._bots[key] = HostedBot(snapshot, self.limits.changed(snapshot.grants.limits), reuse, launcher)
        return self._bots[key]

    def play(
        self, game: Game, setup: Setup, seated: Sequence[Snapshot], reuse: Sequence[bool], greeting: Greeting
    ) -> Record:
        """Play one game between admitted bots. `greeting` is for trying a runtime, if a bot fails to start."""
        players = [self.player(*bot) for bot in zip(seated, setup.bots, reuse, strict=True)]
        record = play(game, setup, players, self.limits)
        for snapshot, seat in zip(seated, record.players, strict=True):
            if seat.forfeit and seat.forfeit.step == 0 and seat.forfeit.reason in ("crash", "timeout"):
                self.check_runtime(snapshot, greeting)
        return record

    def close(self) -> None:
        self.pool.close()
        self.launcher.close()
        self._unguarded.close()

    def _run_starter(self, language: Language, greeting: Greeting) -> CannotPlay | None:
        if starter := starter_of(language):
            try:
                snapshot = take_snapshot(Entry("starter", starter), self.launcher.root, {starter.suffix: language})
                with in_use(snapshot.home):
                    self._get_ready(snapshot, greeting)
            except CannotPlay as failure:
                return failure
        return None

    def _get_ready(self, snapshot: Snapshot, greeting: Greeting) -> None:
        try:
            self._build_and_greet(snapshot, greeting)
        except PassingFailure:
            self._build_and_greet(snapshot, greeting)

    def _build_and_greet(self, snapshot: Snapshot, greeting: Greeting) -> None:
        self.build(snapshot)
        if snapshot.may_be_engine and self._is_engine(snapshot, greeting):
            raise OtherProtocol("is an engine")
        spaced = [name for name, _ in snapshot.params if " " in name]
        for tries_left in reversed(range(TRIES)):
            player = self.player(snapshot)
            try:
                player.greet(greeting._replace(limits=player.own_limits(self.limits)))
                break
            except Fault as fault:
                if isinstance(why := fault.__cause__, Unsuited):
                    raise (WrongSettings if isinstance(why, BadParam) else CannotPlay)(*why.args) from fault
                player.confirm_fault(fault)
                if not tries_left:
                    hint = fault.hint + _NO_ENGINE * snapshot.may_be_engine
                    raise CannotPlay(f"{_NEVER_READY[fault.reason]}. {hint}", fault.evidence) from fault
            finally:
                player.leave()
        if spaced and not PROTOCOLS[snapshot.protocol].names_may_have_spaces:
            raise WrongSettings(f"has the parameter {quoted(spaced[0])}, but only an engine's may have spaces")

    def _is_engine(self, snapshot: Snapshot, greeting: Greeting) -> bool:
        player = self._player(snapshot, Probe)
        try:
            player.greet(greeting._replace(limits=player.own_limits(self.limits)))
        except Fault as fault:
            player.confirm_fault(fault)
        finally:
            player.leave()
        return isinstance(player.protocol, Probe) and player.protocol.is_engine
