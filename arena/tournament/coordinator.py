"""Runs a tournament or a league: takes jobs from the schedule, hands them to a runner and stores the games."""

import logging
import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from typing import Self

from arena import __version__
from arena.config.model import Config
from arena.entries.snapshot import Snapshot
from arena.errors import ArenaError
from arena.games.builtin.bots import BOTS
from arena.games.registry import game_folder
from arena.games.stored_rules import cache_game_file
from arena.hosting.guards import Guards, exposed
from arena.runners.cluster.address import SchedulerAddress
from arena.runners.job import FinishedJob, RunContext
from arena.runners.observer import RunObserver
from arena.runners.run import open_run
from arena.store.create import create_store
from arena.store.database import FILE
from arena.store.lock import lock_folder
from arena.store.metadata import BotVersion, Exclusion, Redo, TournamentMetadata
from arena.store.writer import Store
from arena.text import counted, shorten
from arena.tournament.arrivals import with_arrivals
from arena.tournament.changes import challenger_warnings, sandbox_warnings
from arena.tournament.field import FieldBuilder
from arena.tournament.log import logging_to
from arena.tournament.pace import Pace
from arena.tournament.plan import Plan, check_redo, choose_seed, load_previous_run, make_plan
from arena.tournament.qualifiers import keep_uploads, with_qualifiers
from arena.tournament.resume import PreviousRun, check_field, next_metadata, now, read_previous_run
from arena.tournament.schedule import Schedule
from arena.tournament.seeds import Seeds
from arena.tournament.void_start import VoidStart

_SAVE_SECONDS = 0.25

log = logging.getLogger(__name__)


class TournamentObserver(RunObserver):
    """An observer of what a coordinator does, besides what its run does."""

    def excluded(self, exclusion: Exclusion) -> None:
        """A bot will not play."""

    def planned(self, plan: Plan) -> None:
        """Play is about to begin, or the field has changed."""

    def stored(self, games: Sequence[FinishedJob]) -> None:
        """These games are safe, and count. It is called a few times a second during play, often with none."""

    def progressed(self, pace: Pace) -> None:
        """This is the pace since the plan. It is called after each call of `stored`."""


class Coordinator:
    """Plays one tournament. Entering it locks the folder, starts a runner, admits the bots and opens the store.

    One thread then drives it, with `play` or `step`. A `league` may have too few bots.
    """

    context: RunContext
    metadata: TournamentMetadata

    def __init__(
        self,
        config: Config,
        observer: TournamentObserver | None = None,
        *,
        fresh: bool = False,
        league: bool = False,
        cluster: SchedulerAddress | None = None,
    ) -> None:
        self.config = config
        self._observer = observer or TournamentObserver()
        self._fresh = fresh
        self._league = league
        self._cluster = cluster
        self._schedule: Schedule | None = None
        self._pending_ids: set[str] = set()
        self._unsaved: list[FinishedJob] = []
        self._field: set[tuple[str, str]] = set()
        self._save_at = self._planned_at = 0.0
        self._pace = Pace()
        self._timed = False

    def __enter__(self) -> Self:
        config = self.config = with_qualifiers(self.config, self._fresh)
        with ExitStack() as stack:
            self._run = stack.enter_context(open_run(config, self._observer, cluster=self._cluster))
            self.context = self._run.context
            command = f"arena {'serve' if self._league else 'tournament'} {config.path}"
            stack.enter_context(lock_folder(config.output, command))
            previous, submissions = load_previous_run(config, self._fresh)
            stack.enter_context(logging_to(config.output))
            log.info("Arena %s begins a run of %s", __version__, config.path)
            self._runner = self._run.start_runner()
            cache_game_file(config.game, config.game_spec)
            seed = choose_seed(config, previous)
            self._seeds = Seeds(seed, config.game, config.settings)
            self._builder = FieldBuilder(
                self._run, submissions, previous.bots if previous and previous.has_waves else ()
            )
            self._warn()
            self._admit(previous)
            self._store = stack.enter_context(closing(self._open_store(previous, seed)))
            self._void_start = VoidStart(bool(previous and not previous.only_void), self._league)
            self._previous = previous.metadata if previous else None
            self.metadata = self._with_field(self._previous)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        with self._stack:
            log.info("the run ends%s", f": {str(error) or 'interrupted'}" if error else "")
            with suppress(*[ArenaError] if error else []):
                self.stop()

    @property
    def snapshots(self) -> dict[str, Snapshot]:
        """The bots in the field, by name."""
        return self._run.snapshots

    def redo(self, bots: Collection[str] = (), forfeits: bool = False) -> None:
        """Set aside the games of `bots` and, with `forfeits`, every forfeited game. Call it before play."""
        check_redo(bots, self.snapshots)
        results, numbers = self._store.results(self.metadata), set[int]()
        for bot in [*bots, *[None] * forfeits]:
            if new := set(results.numbers_to_redo([] if bot is None else [bot], bot is None)) - numbers:
                numbers |= new
                self.metadata = replace(self.metadata, redos=(*self.metadata.redos, Redo(now(), bot, len(new))))
                log.info("%d games are set aside, to redo %s", len(new), bot or "the forfeits")
        if numbers:
            self._store.set_aside(numbers, self.metadata)

    def play(self) -> None:
        """Play all that is missing."""
        while self.step():
            pass

    def play_until(self, deadline: float) -> None:
        """Play until `time.monotonic()` reaches `deadline`, or nothing is missing. Call `stop` next.

        No pairing begins that is unlikely to finish in time, so that each is played from every seat, and long games
        count as often as short ones.
        """
        self._timed = True
        schedule = self._schedule = self._plan()
        while (left := deadline - time.monotonic()) > 0:
            unfinished = len(self._pending_ids) - len(self._unsaved)
            schedule.held = left < self._pace.seconds_to_stop(unfinished + self.metadata.seats)
            idle = not self._runner.busy
            if not self.step() or (schedule.held and idle and not self._runner.busy):
                return

    def step(self) -> bool:
        """Work for a fraction of a second. Return False, at once, if there is nothing to play."""
        if self._schedule is None:
            self._schedule = self._plan()
        runner, schedule = self._runner, self._schedule
        if self.metadata.complete and not runner.busy and not self._unsaved:
            return False
        runner.feed(schedule.jobs())
        if runner.busy:
            self._unsaved += runner.collect()
            runner.feed(schedule.jobs())
        if not runner.busy or time.monotonic() > self._save_at:
            self._save()
        self._void_start.check(len(self.metadata.bots), self.metadata.seats, schedule.finished)
        if schedule.finished and not self.metadata.complete:
            self._write_metadata(replace(self.metadata, complete=True))
        return True

    def stop(self) -> None:
        """End the workers, dropping the games in play, and store the rest. The folder stays locked."""
        self._runner.close()
        if self._unsaved:
            self._save()

    def check_can_join(self, name: str, snapshot: Snapshot) -> None:
        """Raise SettingError if the stored pairings leave no room for this bot."""
        others = [BotVersion(other, entered.version) for other, entered in self.snapshots.items() if other != name]
        if previous := read_previous_run(self.config.output):
            check_field(self.config, previous, [*others, BotVersion(name, snapshot.version)])

    def enter(self, name: str, snapshot: Snapshot) -> None:
        """Add or replace a bot from the next step on. It must be built already, in this run's workspace."""
        log.info("%s enters as version %s", name, snapshot.version)
        self._runner.name_bots({name: snapshot})
        self._runner.accept(snapshot)
        self._builder.enter(name, snapshot)
        self._tell_identical(newcomer=name)
        self._schedule = None

    def withdraw(self, name: str) -> None:
        """Take a bot out from the next step on. Its games then do not count."""
        log.info("%s is withdrawn", name)
        self._run.remove(name)
        self._schedule = None

    def _warn(self) -> None:
        config, guards = self.config, self.context.guards
        if guards.warning and not self._cluster:
            log.warning("%s", guards.warning)  # The run has told the observer.
        warnings = self._builder.warnings(config.sandbox)
        own_bots = [entry.path for entry in config.entries if entry.path and not entry.path.is_relative_to(BOTS)]
        private = [
            config.output,
            config.path,
            *([config.roster.path] if config.roster else []),
            *own_bots,
            *filter(None, [game_folder(config.game)] * config.game.runs_bots),
        ]
        if readable := [str(path) for path in exposed(private)]:
            warnings.append(
                f"bots can read {shorten(', '.join(readable), 300)}, which lie among the system's or a language's "
                "own files. Move the tournament elsewhere."
            )
        self._tell(warnings)
        self._tell_identical()

    def _tell_identical(self, newcomer: str | None = None) -> None:
        """Tell of every group, or only of a newcomer's. That is kept short, since a whole class may send one file."""
        names = {newcomer} if newcomer else self.snapshots.keys()
        for group in (group for group in self._builder.identical if not names.isdisjoint(group.bots)):
            sentence = group.sentence
            if newcomer and len(group.bots) > 2:
                first, *rest = (bot for bot in group.bots if bot != newcomer)
                sentence = f"{group._replace(bots=(newcomer, first)).sentence}, like {counted(len(rest), 'other bot')}"
            self._tell([sentence]) if group.likeness == "copies" else log.info("%s", sentence)

    def _tell(self, warnings: Iterable[str]) -> None:
        for warning in warnings:
            log.warning("%s", warning)
            self._observer.warn(warning)

    def _admit(self, previous: PreviousRun | None) -> None:
        self._run.admit()
        self._builder.exclude_latecomers(previous)
        self._run.tell_main_files()
        for exclusion in self._builder.excluded:
            log.warning("%s is excluded: %s\n%s", *exclusion)
            self._observer.excluded(exclusion)
        if not self._league:
            self._builder.check_enough()

    def _open_store(self, previous: PreviousRun | None, seed: int) -> Store:
        config, bots = self.config, self._builder.field
        self.metadata = self._builder.with_field(next_metadata(config, previous, bots, self._league))
        if previous:
            check_field(config, previous, bots)
        elif old_folder := create_store(config.output, self.metadata, seed, seed_drawn=config.seed is None):
            log.info("the old results are in %s", old_folder)
            self._observer.note(f"The old results are now in {old_folder}")
        keep_uploads(config)
        return Store(config.output / FILE)

    def _plan(self) -> Schedule:
        store, bots = self._store, self._builder.field
        store.add_bots(bots)
        metadata = self._with_field(self.metadata)
        results = store.results(metadata)
        if self._previous:
            self._tell(challenger_warnings(store.results(self._previous), metadata))
            self._tell(sandbox_warnings(self.config, results))
            self._previous = None
        plan = make_plan(metadata, bots, self._seeds, results, self._runner.workers)
        if plan.missing:
            so_far = metadata if results.last else replace(metadata, guards=(), missing_guards=())
            metadata = replace(with_guards(so_far, self._runner.guards), sandbox=self.config.sandbox)
        metadata = self._builder.with_field(metadata, store.note_reuse(bots if plan.missing else ()))
        self._write_metadata(replace(metadata, planned=plan.total, complete=not plan.missing))
        log.info("%s", plan)
        self._observer.planned(plan)
        self._field = {(bot.name, bot.version) for bot in bots}
        schedule = Schedule(self.metadata, bots, self._seeds, store, self._pending_ids, self._timed)
        self._pace, self._planned_at = Pace(draws=schedule.draws), time.monotonic()
        return schedule

    def _with_field(self, before: TournamentMetadata | None) -> TournamentMetadata:
        """The metadata with the present field, and an arrival for each bot that was not in the field `before`."""
        metadata = self._builder.with_field(self.metadata)
        return with_arrivals(metadata, before, self._store.results(metadata))

    def _write_metadata(self, metadata: TournamentMetadata) -> None:
        self._store.write_metadata(metadata)
        self.metadata = metadata

    def _save(self) -> None:
        # A machine may have joined since the plan, and no game is stored before its guards are.
        if self._unsaved and (metadata := with_guards(self.metadata, self._runner.guards)) != self.metadata:
            self._write_metadata(metadata)
        self._store.add_games((job.setup, job.versions, packed) for job, packed in self._unsaved)
        saved, self._unsaved = self._unsaved, []
        self._void_start.add(saved)
        self._save_at = time.monotonic() + _SAVE_SECONDS
        self._pending_ids.difference_update([game.job.setup.id for game in saved])
        field = self._field
        games = [game for game in saved if field.issuperset(zip(game.job.setup.bots, game.job.versions, strict=True))]
        self._pace.played += len(games)
        self._pace.elapsed = time.monotonic() - self._planned_at
        self._observer.stored(games)
        self._observer.progressed(self._pace)


def with_guards(metadata: TournamentMetadata, machines: Collection[Guards]) -> TournamentMetadata:
    """`metadata` once these machines have played too. A guard is in force only if it was so on every one."""
    for guards in machines:
        lacking = tuple(dict.fromkeys([*metadata.missing_guards, *guards.missing]))
        weakest = replace(guards, fair_clock=False) if "wall clock" in metadata.guards else guards
        in_force = tuple(guard for guard in weakest.in_force if guard not in lacking)
        if metadata.referee_program:  # It keeps its own clock.
            in_force = tuple(guard for guard in in_force if not guard.endswith("clock"))
        metadata = replace(metadata, guards=in_force, missing_guards=lacking)
    return metadata
