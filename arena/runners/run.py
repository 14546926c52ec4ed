"""A run: the one way in which a command gets guards, a workspace, snapshots, admitted bots and a runner."""

import logging
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property, partial
from pathlib import PurePosixPath
from typing import TypeAlias

from arena.config.model import Config
from arena.entries.entry import CannotPlay, Entry, MissingTool, Origin, OtherProtocol, WrongSettings
from arena.entries.languages import Languages, language_of
from arena.entries.snapshot import Snapshot, take_snapshot, unpack, with_main
from arena.errors import SettingError
from arena.games import Chance, Options
from arena.games.builtin.bots import BOTS
from arena.games.engine_game import engine_protocol
from arena.games.registry import GameCode
from arena.games.settings import draw_options, options_for_bots
from arena.hosting.cores import cores_problem
from arena.hosting.guards import find_guards
from arena.hosting.host import Host
from arena.hosting.output import Trace
from arena.hosting.player import BotPlayer
from arena.hosting.referee_program.host import host_for
from arena.hosting.retention import Sweeper, in_use
from arena.hosting.signals import signals_warning
from arena.hosting.soundness import list_files, space_warning
from arena.hosting.workspace import Workspace
from arena.protocols import DEFAULT_PROTOCOL, PROTOCOLS
from arena.referee.player import Greeting
from arena.referee.record import Record, Setup
from arena.runners.cluster.address import SchedulerAddress
from arena.runners.job import RunContext
from arena.runners.observer import RunObserver
from arena.runners.runner import Runner
from arena.runners.second_tries import SecondTries
from arena.runners.watchdog import watching
from arena.text import quoted

BotSource: TypeAlias = Entry | Snapshot | bytes
"""A bot's files: as they were listed, already in the workspace, or as a packed snapshot."""
_MakeRunner: TypeAlias = Callable[[RunContext, int], Runner]

log = logging.getLogger(__name__)


@contextmanager
def open_run(
    config: Config,
    observer: RunObserver | None = None,
    *,
    cluster: SchedulerAddress | None = None,
    within: RunContext | None = None,
    options: Options | None = None,
) -> Iterator["Run"]:
    """Open a run of `config`'s game. Leaving it ends every worker and bot, and removes its workspace.

    With `cluster`, its runner plays there. With `within`, it shares the guards and the workspace of another run.
    With `options`, bots are greeted with those when they are tried, in the place of a draw.
    """
    observer = observer or RunObserver()
    if not cluster and (problem := cores_problem(config.cores_per_game)):
        raise SettingError(f"{problem}. Lower it, or use a larger machine.")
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
            if not cluster and (warning := space_warning(root, config.worker_count * config.seats)):
                observer.warn(warning)
        # Not from the run's seed, of which a bot should learn nothing before its games.
        options = draw_options(config.game, config.settings, 1, Chance(0)) if options is None else options
        greeting = Greeting(config.game.name, 0, config.seats, 0, options_for_bots(config.game, options), config.limits)
        context = RunContext(GameCode.of(config.game, config.game_spec), greeting, guards, root, config.cores_per_game)
        if context.game.version:
            stack.enter_context(watching(config.game.name, announce=True))
        yield Run(config, context, observer, make_runner, stack, None if within else Sweeper(root))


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
        sweeper: Sweeper | None,
    ) -> None:
        self.config = config
        self.context = context
        self.snapshots: dict[str, Snapshot] = {}
        self.failures: dict[str, CannotPlay] = {}
        self._passed_over: dict[str, dict[str, CannotPlay]] = {}
        """For each bot, the candidates for its main file that could not play."""
        self._observer = observer
        self._make_runner = make_runner
        self._stack = stack
        self._sweeper = sweeper
        """None in a workspace that another run owns."""
        self._runner: Runner | None = None

    def start_runner(self, max_workers: int | None = None) -> Runner:
        """Start the workers. Bots are then admitted by them, and not in this process."""
        workers = self.config.worker_count
        self._runner = self._stack.enter_context(self._make_runner(self.context, min(workers, max_workers or workers)))
        return self._runner

    def add(self, bots: Mapping[str, BotSource], versions: Collection[tuple[str, str]] = ()) -> None:
        """Take a snapshot of each bot, in the place of any that has its name.

        A project starts with the candidate for its main file that gives it a name and version of `versions`, if any.
        """
        root, languages = self.context.root, self.config.languages
        if entering := [source for source in bots.values() if isinstance(source, Snapshot)]:
            self._sweep([*self.snapshots.values(), *entering])
        for name, source in bots.items():
            self.remove(name)
            try:
                if isinstance(source, Entry) and source.origin:
                    source = self._as_it_finished(source, source.origin)
                elif isinstance(source, Entry):
                    source = self._as_it_played(name, self._snapshot_of(source), versions, languages)
                elif isinstance(source, bytes):
                    protocol = self.config.protocol or DEFAULT_PROTOCOL
                    source = replace(unpack(source, root, languages), protocol=protocol)
                self._take(name, source)
            except CannotPlay as failure:
                self.failures[name] = failure

    def remove(self, name: str) -> None:
        for bots in (self.snapshots, self.failures, self._passed_over):
            bots.pop(name, None)

    def exclude(self, name: str, reason: str) -> None:
        self.remove(name)
        self.failures[name] = CannotPlay(reason)

    def admit(self) -> None:
        """Build every bot and take it as far as `ready`. Where a project fails, its next candidate is tried."""
        tried: dict[str, CannotPlay | None] = {}
        while True:
            waiting = {one.version: one for one in self.snapshots.values() if one.version not in tried}.values()
            total = len(tried) + len(waiting)
            for snapshot, failure in self._try(waiting):
                tried[snapshot.version] = failure
                self._observer.admitting(len(tried), total)
            for name in list(self.snapshots):
                while name in self.snapshots and (failure := tried.get(self.snapshots[name].version)):
                    self._next_candidate(name, failure)
            if all(snapshot.version in tried for snapshot in self.snapshots.values()):
                break
        for entry in self.config.entries:
            # The organiser's own mistake stops the run. What a glob found may be anybody's, and is only excluded.
            if isinstance(wrong := self.failures.get(entry.name), WrongSettings) and not entry.is_match:
                raise SettingError(f"{entry.name} {wrong.reason}. {wrong.detail}".strip())
        if warning := signals_warning(self.context.guards, self.snapshots, self.context.limits):
            self._observer.warn(warning)

    def reuses(self, entry: Entry) -> bool:
        """Whether an admitted bot's process may play several games. An engine's may, unless `reuse` is false."""
        declined = entry.declines_reuse or self.config.declines_reuse
        return entry.reuse or (PROTOCOLS[self.snapshots[entry.name].protocol].keeps_process and not declined)

    def main_file_note(self, name: str) -> str:
        """Which file of a project plays, and which others might have. Most bots of one source file have none."""
        snapshot, passed_over = self.snapshots[name], self._passed_over.get(name, {})
        untried = [main for main, _ in snapshot.candidates if main != snapshot.main and main not in passed_over]
        sentences = [f"{name} plays {snapshot.main}."] if snapshot.candidates or snapshot.manifest_warning else []
        sentences += [snapshot.manifest_warning] if snapshot.manifest_warning else []
        sentences += [f"{main} was tried first, but it {why.reason.rstrip('.')}." for main, why in passed_over.items()]
        return " ".join([*sentences, *[f"Other candidates: {', '.join(untried)}."] * bool(untried)])

    def tell_main_files(self) -> None:
        """Tell the observer each note. It is a warning where the likeliest file or a manifest has failed."""
        for name in sorted(self.snapshots):
            if note := self.main_file_note(name):
                log.info("%s", note)
                has_failed = name in self._passed_over or self.snapshots[name].manifest_warning
                (self._observer.warn if has_failed else self._observer.note)(note)

    def build(self) -> None:
        """Build every bot in this process, without trying it: for bots that are known to start."""
        for name, snapshot in list(self.snapshots.items()):
            try:
                self._host.build(snapshot)
            except CannotPlay as failure:
                del self.snapshots[name]
                self.failures[name] = failure

    def check_all_can_play(self) -> None:
        """Raise SettingError for the first bot that cannot."""
        for name, failure in self.failures.items():
            raise SettingError(f"{name} cannot play: it {failure}")

    def player(self, name: str, reuse: bool = False, trace: Trace | None = None) -> BotPlayer:
        """A player for one game in this process."""
        return self._host.player(self.snapshots[name], name, reuse, trace)

    def play(self, setup: Setup) -> Record:
        """Play one game in this process, between the admitted bots that `setup` names."""
        seated, game = [self.snapshots[name] for name in setup.bots], self.config.game
        once = partial(self._host.play, game, setup, seated, [False] * len(seated), self.context.greeting)
        return replace(SecondTries().play(once), versions=tuple(one.version for one in seated))

    @cached_property
    def _host(self) -> Host:
        context = self.context
        return self._stack.enter_context(host_for(self.config.game, context.root, context.limits, context.guards))

    def _snapshot_of(self, entry: Entry) -> Snapshot:
        is_builtin = entry.path is not None and entry.path.is_relative_to(BOTS)
        settings = entry.origin or self.config
        protocol = entry.protocol or (DEFAULT_PROTOCOL if is_builtin else settings.protocol)
        # A league stores only an upload's files, so its protocol must be the tournament's.
        may_be_engine = bool(engine_protocol(self.config.game)) and not (protocol or entry.uploaded)
        return take_snapshot(replace(entry, protocol=protocol), self.context.root, settings.languages, may_be_engine)

    def _as_it_finished(self, entry: Entry, origin: Origin) -> Snapshot:
        """A qualifier's snapshot. Raises SettingError unless it is the version that qualified, or is being tuned."""
        problem = "has changed since"
        try:
            if origin.upload:
                snapshot = unpack(origin.upload, self.context.root, origin.languages)
                snapshot = replace(snapshot, protocol=origin.protocol or DEFAULT_PROTOCOL, params=entry.params)
            else:
                snapshot = self._snapshot_of(replace(entry, name=origin.name))
                snapshot = self._as_it_played("", snapshot, [("", origin.version)], origin.languages)
            if snapshot.version == origin.version:
                return replace(snapshot, candidates=(), may_be_engine=False)
            if entry.params != origin.params:
                return snapshot
        except CannotPlay as failure:
            problem = failure.reason.rstrip(".")
        raise SettingError(
            f"{quoted(origin.name)} qualified in {origin.source}, but it {problem}. Put it back as it was, or list it "
            f"under `disqualified` in {self.config.path.name}. Or run {origin.source} again, and then this tournament, "
            "with --fresh if it has begun."
        )

    def _as_engine(self, snapshot: Snapshot) -> Snapshot:
        return replace(snapshot, protocol=engine_protocol(self.config.game), may_be_engine=False)

    def _as_it_played(
        self, name: str, snapshot: Snapshot, versions: Collection[tuple[str, str]], languages: Languages
    ) -> Snapshot:
        """`snapshot` with the protocol and the main file that give it one of `versions`, if any do."""
        for form in [snapshot, *[self._as_engine(snapshot)] * snapshot.may_be_engine]:
            for candidate in form.candidates:
                language = language_of(PurePosixPath(candidate.main), languages)
                if (name, form.version_with(candidate.source_hash, language)) in versions:
                    return with_main(form, candidate, languages)
            if (name, form.version) in versions:
                return form
        return snapshot

    def _take(self, name: str, snapshot: Snapshot) -> None:
        if self._sweeper is None:
            self._stack.enter_context(in_use(snapshot.home))
        list_files(snapshot)
        if self._sweeper:
            self._sweeper.note_entered(snapshot.home)
        self.snapshots[name] = snapshot

    def _sweep(self, needed: Collection[Snapshot]) -> None:
        """Remove the versions that have left the field. One that is leaving stays, as a live game may be starting."""
        if self._sweeper and self._runner:
            in_play = self._runner.retain({snapshot.version for snapshot in needed})
            self._sweeper.sweep({snapshot.home for snapshot in (*needed, *in_play)})

    def _try(self, snapshots: Collection[Snapshot]) -> Iterator[tuple[Snapshot, CannotPlay | None]]:
        if self._runner is None:
            return ((snapshot, self._host.try_admit(snapshot, self.context.greeting)) for snapshot in snapshots)
        self._runner.name_bots(self.snapshots)
        return self._runner.admit(snapshots)

    def _next_candidate(self, name: str, failure: CannotPlay) -> None:
        if isinstance(failure, OtherProtocol) and self.snapshots[name].may_be_engine:
            self.snapshots[name] = self._as_engine(self.snapshots[name])
            return
        snapshot, passed_over = self.snapshots.pop(name), self._passed_over.setdefault(name, {})
        passed_over[snapshot.main] = failure
        following = next((one for one in snapshot.candidates if one.main not in passed_over), None)
        # No other file may play in the place of one that only this machine has failed.
        if following and not isinstance(failure, MissingTool | WrongSettings):
            self._take(name, with_main(snapshot, following, self.config.languages))
            return
        (main, first), *others = passed_over.items()
        if not (snapshot.candidates or snapshot.manifest_warning):
            self.failures[name] = failure
            return
        also = f" Also tried: {', '.join(other for other, _ in others)}." if others else ""
        details = [first.detail, *(f"{other} {why}" for other, why in others)]
        reason = f"{first.reason.rstrip('.')}. Its main file is {main}.{also} {snapshot.manifest_warning}".rstrip()
        self.failures[name] = type(first)(reason, "\n\n".join(details).strip())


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
