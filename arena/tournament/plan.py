"""What a run has to play, and the longest that it could take."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path

from arena.config.model import Config
from arena.errors import SettingError
from arena.formats import FORMATS
from arena.runners.run import open_run
from arena.store.database import FILE, NotAStore, open_to_read
from arena.store.metadata import BotVersion, TournamentMetadata
from arena.store.reader import Results, open_results
from arena.store.submissions import Submissions
from arena.text import counted, did_you_mean, quoted
from arena.tournament.arrivals import arrival_notes, current_waves, with_arrivals
from arena.tournament.changes import challenger_warnings, sandbox_warnings
from arena.tournament.field import FieldBuilder
from arena.tournament.qualifiers import with_qualifiers
from arena.tournament.resume import (
    PreviousRun,
    check_field,
    check_settings,
    is_false_start,
    next_metadata,
    read_previous_run,
)
from arena.tournament.schedule import field_of
from arena.tournament.seeds import Seeds, draw_seed

_MAX_ROUNDS_CHECKED = 100


@dataclass(frozen=True, slots=True)
class Plan:
    """What a run has to play: `total` games will count at the end, and `stored` of them are played.

    `draws` is about how many waves it has to draw, in a format where a draw can take long. `notes` name new and
    changed bots.
    """

    metadata: TournamentMetadata
    description: str
    total: int
    stored: int
    workers: int
    draws: int = 0
    notes: tuple[str, ...] = ()

    @property
    def missing(self) -> int:
        return self.total - self.stored

    def __str__(self) -> str:
        metadata = self.metadata
        seats = f" for {metadata.seats} seats" if metadata.seats > 2 else ""
        work = f"{self.missing:,} to play on {counted(self.workers, 'worker')}" if self.missing else "none to play"
        return (
            f"{metadata.name}: {metadata.game}{seats}, {counted(len(metadata.bots), 'bot')}, "
            f"{metadata.format}, {self.description}.\n"
            f"{counted(self.total, 'game')}: {f'{self.stored:,} stored, ' if self.stored else ''}{work}."
        ) + "".join(f"\n{note}" for note in self.notes)


@dataclass(frozen=True, slots=True)
class DryRun:
    """What `--dry-run` shows. `longest` is in seconds, or None for a game that does not bound its length."""

    plan: Plan
    warnings: Sequence[str]
    longest: float | None


def make_plan(
    metadata: TournamentMetadata, bots: Sequence[BotVersion], seeds: Seeds, results: Results | None, workers: int
) -> Plan:
    """Count the games to play. `results` are those that count under `metadata`."""
    format, field = FORMATS[metadata.format], field_of(metadata, bots, seeds)
    drawn, stored = (current_waves(metadata, results.drawn_waves()), results.count()) if results else ([], 0)
    total, draws = format.games(field, drawn), format.draws(field, drawn)
    notes = *metadata.qualifier_notes, *arrival_notes(metadata, len(drawn))
    return Plan(metadata, format.describe(field), total, stored, workers, draws, notes)


def load_previous_run(config: Config, fresh: bool) -> tuple[PreviousRun | None, Submissions | None]:
    """The tournament that `config` continues, if any, and the league that it inherits even when `fresh`."""
    try:
        if _holds_comparison(config.output):
            if fresh:
                return None, None
            raise SettingError(
                f"{config.output} holds a comparison, which a tournament cannot continue. Choose another folder, or "
                "start again with --fresh, which moves the old results aside and deletes nothing."
            )
        previous = read_previous_run(config.output)
    except NotAStore:
        if fresh:
            return None, Submissions(config.output)
        raise
    if previous and is_false_start(config, previous):
        fresh = True
    if previous and not fresh:
        check_settings(config, previous)
    return None if fresh else previous, Submissions(config.output) if previous else None


def _holds_comparison(folder: Path) -> bool:
    if not (folder / FILE).is_file():
        return False
    with open_results(folder) as results:
        return results.metadata.comparison is not None


def choose_seed(config: Config, previous: PreviousRun | None) -> int:
    if previous:
        return previous.seed
    return draw_seed() if config.seed is None else config.seed


def check_redo(bots: Collection[str], field: Collection[str]) -> None:
    for name in bots:
        if name not in field:
            hint = did_you_mean(name, field)
            raise SettingError(f"--redo names {quoted(name)}, but no bot of that name can play{hint}")


def dry_run(config: Config, fresh: bool = False, redo: Collection[str] = (), redo_forfeits: bool = False) -> DryRun:
    """Plan a run as if every bot would start. It runs no bot, and changes nothing in the output folder."""
    config = with_qualifiers(config, fresh)
    previous, submissions = load_previous_run(config, fresh)
    with open_run(replace(config, sandbox="off")) as run:
        builder = FieldBuilder(run, submissions, previous.bots if previous else ())
    builder.exclude_latecomers(previous)
    builder.check_enough()
    check_redo(redo, run.snapshots)
    if previous:
        for exclusion in previous.metadata.excluded if previous.field_is_closed else ():
            run.exclude(exclusion.bot, exclusion.reason)
        check_field(config, previous, builder.field)
    bots, path = builder.field, config.output / FILE
    metadata = builder.with_field(next_metadata(config, previous, bots))
    seeds = Seeds(choose_seed(config, previous), config.game, config.settings)
    workers, warnings = config.worker_count, builder.warnings(config.sandbox)
    if previous:
        with Results(path, open_to_read(path), previous.metadata) as earlier:
            warnings += challenger_warnings(earlier, metadata)
            metadata = with_arrivals(metadata, previous.metadata, earlier)
        with Results(path, open_to_read(path), metadata) as results:
            redone = results.numbers_to_redo(redo, redo_forfeits)
            warnings += sandbox_warnings(config, results, redone)
            plan = make_plan(metadata, bots, seeds, results, workers)
        plan = replace(plan, stored=plan.stored - len(redone))
    else:
        plan = make_plan(metadata, bots, seeds, None, workers)
    game = _longest_game(config, seeds)
    return DryRun(plan, warnings, None if game is None else game * _games_in_a_row(plan))


def _longest_game(config: Config, seeds: Seeds) -> float | None:
    """The seconds that one game takes if every bot uses all of its time, to start and for every move."""
    limits, seats = config.limits, config.seats
    if config.game.runs_bots:
        return 2 * limits.referee
    rounds = range(1, min(config.rounds, _MAX_ROUNDS_CHECKED) + 1)
    moves = [config.game.most_moves(seeds.options(round), seats) for round in rounds]
    most = None if None in moves else max(filter(None, moves), default=0)
    budget, bounds = limits.budget, []
    if budget and (most is not None or not (budget.increment_ms or budget.moves)):
        added = budget.increment_ms + (budget.ms / budget.moves if budget.moves else 0)
        bounds.append((budget.ms * seats + (most or 0) * added) / 1000)
    if most is not None and (limits.move is not None or not budget):
        bounds.append(most * limits.first_move)
    return limits.startup * seats + min(bounds) if bounds else None


def _games_in_a_row(plan: Plan) -> int:
    """How many games the busiest worker may play. Each wait for the end of a wave can add one."""
    shared = ceil(plan.missing / plan.workers)
    waits = max(plan.metadata.rounds, len(plan.metadata.bots)) if FORMATS[plan.metadata.format].follows_results else 0
    return min(plan.missing, shared + waits)
