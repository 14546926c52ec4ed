"""A run: the one way in which a command gets guards, a workspace, snapshots, admitted bots and a runner."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from typing import TypeAlias

from arena.config.model import Config
from arena.entries.entry import CannotPlay, Entry
from arena.entries.snapshot import Snapshot, take_snapshot, unpack
from arena.errors import SettingError
from arena.games import Chance
from arena.games.registry import GameCode
from arena.games.settings import draw_options
from arena.hosting.cores import usable_cores
from arena.hosting.guards import find_guards
from arena.hosting.host import Host
from arena.hosting.output import Trace
from arena.hosting.player import BotPlayer
from arena.hosting.workspace import Workspace
from arena.referee.player import Greeting
from arena.runners.cluster.address import SchedulerAddress
from arena.runners.job import RunContext
from arena.runners.observer import RunObserver
from arena.runners.runner import Runner

BotSource: TypeAlias = Entry | Snapshot | bytes
"""A bot's files: as they were listed, already in the workspace, or as a packed snapshot."""
_MakeRunner: TypeAlias = Callable[[RunContext, int], Runner]


@contextmanager
def open_run(
    config: Config,
    observer: RunObserver | None = None,
    *,
    cluster: SchedulerAddress | None = None,
    within: RunContext | None = None,
) -> Iterator["Run"]:
    """Open a run of `config`'s game. Leaving it ends every worker and bot, and removes its workspace.

    With `cluster`, its runner plays there. With `within`, it shares the guards and the workspace of another run.
    """
    observer = observer or RunObserver()
    make_runner = _cluster_runner(cluster, config, observer) if cluster else _local_runner
    with ExitStack() as stack:
        if within:
            guards, root = within.guards, within.root
        else:
            # A cluster's runner holds each machine to the setting, and warns of the guards that it lacks.
            guards = find_guards("auto" if cluster and config.sandbox == "required" else config.sandbox)
            if guards.warning and not cluster:
                observer.warn(guards.warning)
            root = stack.enter_context(Workspace()).root
        # Not from the run's seed, of which a bot should learn nothing before its games.
        options = draw_options(config.game, config.settings, 1, Chance(0))
        greeting = Greeting(config.game.name, 0, config.seats, 0, options, config.limits)
        context = RunContext(GameCode.of(config.game, config.game_spec), greeting, guards, root)
        yield Run(config, context, observer, make_runner, stack)


class Run:
    """The bots of an open run, by name. Each is in `snapshots` or in `failures`.

    Add them and admit them. Then play jobs on the runner from `start_runner`, or single games with `player`.
    """

    def __init__(
        self,
        config: Config,
        context: RunContext,
        observer: RunObserver,
        make_runner: _MakeRunner,
        stack: ExitStack,
    ) -> None:
        self.config = config
        self.context = context
        self.snapshots: dict[str, Snapshot] = {}
        self.failures: dict[str, CannotPlay] = {}
        self._observer = observer
        self._make_runner = make_runner
        self._stack = stack
        self._runner: Runner | None = None

    def start_runner(self, max_workers: int | None = None) -> Runner:
        """Start the workers. Bots are then admitted by them, and not in this process."""
        workers = self.config.workers or usable_cores()
        self._runner = self._stack.enter_context(self._make_runner(self.context, min(workers, max_workers or workers)))
        return self._runner

    def add(self, bots: Mapping[str, BotSource]) -> None:
        """Take a snapshot of each bot, in the place of any that has its name."""
        for name, source in bots.items():
            self.remove(name)
            try:
                if isinstance(source, Entry):
                    source = take_snapshot(source, self.context.root)
                self.snapshots[name] = unpack(source, self.context.root) if isinstance(source, bytes) else source
            except CannotPlay as failure:
                self.failures[name] = failure

    def remove(self, name: str) -> None:
        self.snapshots.pop(name, None)
        self.failures.pop(name, None)

    def admit(self) -> None:
        """Build every bot and take it as far as `ready`. Copies of one bot are tried once."""
        distinct = {snapshot.version: snapshot for snapshot in self.snapshots.values()}.values()
        if self._runner:
            self._runner.name_bots(self.snapshots)
            tried = self._runner.admit(distinct)
        else:
            tried = ((snapshot, self._host.try_admit(snapshot, self.context.greeting)) for snapshot in distinct)
        for done, (snapshot, failure) in enumerate(tried, 1):
            if failure:
                self._fail(snapshot, failure)
            self._observer.admitting(done, len(distinct))

    def build(self) -> None:
        """Build every bot in this process, without trying it: for bots that are known to start."""
        for snapshot in list(self.snapshots.values()):
            try:
                self._host.build(snapshot)
            except CannotPlay as failure:
                self._fail(snapshot, failure)

    def check_all_can_play(self) -> None:
        """Raise SettingError for the first bot that cannot."""
        for name, failure in self.failures.items():
            raise SettingError(f"{name} cannot play: it {failure}")

    def player(self, name: str, reuse: bool = False, trace: Trace | None = None) -> BotPlayer:
        """A player for one game in this process."""
        return self._host.player(self.snapshots[name], name, reuse, trace)

    @cached_property
    def _host(self) -> Host:
        return self._stack.enter_context(Host(self.context.root, self.context.limits, self.context.guards))

    def _fail(self, snapshot: Snapshot, failure: CannotPlay) -> None:
        for name in [name for name, other in self.snapshots.items() if other.version == snapshot.version]:
            del self.snapshots[name]
            self.failures[name] = failure


def _local_runner(context: RunContext, workers: int) -> Runner:
    # A single game needs no workers, and starts sooner without their modules.
    from arena.runners.local import LocalRunner

    return LocalRunner(context, workers)


def _cluster_runner(address: SchedulerAddress, config: Config, observer: RunObserver) -> _MakeRunner:
    try:
        from arena.runners.cluster.runner import ClusterRunner
    except ImportError as error:
        raise SettingError(
            f"--cluster needs the cluster extra ({error}). In Arena's folder, run: pip install '.[cluster]'"
        ) from None
    return partial(ClusterRunner, address=address, sandbox=config.sandbox, observer=observer)
