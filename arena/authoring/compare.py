"""Plays pairs of games between a new bot and an old one until a sequential test has its verdict."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from arena.authoring.comparison import Comparison, ComparisonResult, StoppingRule
from arena.authoring.comparison_store import ComparisonStore
from arena.authoring.output import (
    TUNING_LOG,
    check_terms,
    how_to_continue,
    read_comparison,
    start_again,
    terms_of,
    using_folder,
)
from arena.config.model import Config
from arena.entries.entry import Entry
from arena.errors import ArenaError, SettingError
from arena.rating.sprt import Hypotheses
from arena.runners.cluster.address import SchedulerAddress
from arena.runners.observer import RunObserver
from arena.runners.run import Run, open_run
from arena.runners.runner import Runner
from arena.store.metadata import BotVersion
from arena.text import counted, listed, quoted
from arena.tournament.seeds import Seeds, draw_seed

MAX_GAMES = 2_000_000
DEFAULT_MAX_GAMES = 20_000
MAX_HYPOTHESIS = 1000
MIN_ERROR_RATE, MAX_ERROR_RATE = 1e-6, 0.4


class ComparisonObserver(RunObserver):
    """An observer of a comparison, besides what its run does."""

    def compared(self, result: ComparisonResult) -> None:
        """This is the result so far. It is called a few times a second during play."""


def compare_bots(
    config: Config,
    new: Entry,
    old: Entry,
    hypotheses: Hypotheses = Hypotheses(),  # noqa: B008
    *,
    max_games: int = DEFAULT_MAX_GAMES,
    max_forfeits: int | None = None,
    seed: int | None = None,
    output: Path | None = None,
    fresh: bool = False,
    cluster: SchedulerAddress | None = None,
    observer: ComparisonObserver | None = None,
) -> ComparisonResult:
    """Test whether `new` is stronger than `old`. Of `config`, neither the bots, the seed nor the output is used.

    With `output`, the games are stored there and a stored comparison is continued. A KeyboardInterrupt leaves every
    finished game stored and no process, and has a note on how far play got.
    """
    observer = observer or ComparisonObserver()
    _check_settings(hypotheses, max_games, max_forfeits)
    with ExitStack() as stack:
        if output:
            stack.enter_context(using_folder(output, "arena compare"))
            if (output / TUNING_LOG).exists():
                raise SettingError(f"{output} holds a tuning. Give --output another folder.")
        run, runner = stack.enter_context(open_bots(config, [new, old], max_games, cluster, observer))
        bots = version_of(run, new), version_of(run, old)
        if output:
            seed = _prepare_folder(output, config, bots, seed, fresh, observer)
        comparison = Comparison(*bots, config.seats, StoppingRule(hypotheses, max_games))
        result = play_comparison(comparison, run, runner, given_or_drawn(seed, observer), output, observer, fresh)
        return replace(result, max_forfeits=max_forfeits)


@contextmanager
def open_bots(
    config: Config, entries: Sequence[Entry], games: int, cluster: SchedulerAddress | None, observer: RunObserver
) -> Iterator[tuple[Run, Runner]]:
    """A run and its runner, with all of `entries` admitted. A bot that cannot play is a SettingError."""
    names = [entry.name for entry in entries]
    if twice := [name for name in names if names.count(name) > 1]:
        raise SettingError(f"two bots are named {quoted(twice[0])}. Give one another name.")
    if cluster and cluster.warning:
        observer.warn(cluster.warning)
    if config.rank_by == "score":
        observer.warn(
            "this game is ranked by score, but compare and tune count only wins, and the bot that wins more may "
            "score less. To see mean scores, play a tournament."
        )
    with open_run(replace(config, entries=tuple(entries)), observer, cluster=cluster) as run:
        runner = run.start_runner(max_workers=games)
        run.add({entry.name: entry for entry in entries})
        run.admit()
        run.check_all_can_play()
        run.tell_main_files()
        yield run, runner


def version_of(run: Run, entry: Entry) -> BotVersion:
    return BotVersion(entry.name, run.snapshots[entry.name].version, run.reuses(entry))


def given_or_drawn(seed: int | None, observer: RunObserver) -> int:
    """`seed`, or a new one, which the observer is told so that the games can be played again."""
    if seed is None:
        seed = draw_seed()
        observer.note(f"Drawn: --seed {seed}")
    return seed


def play_comparison(
    comparison: Comparison,
    run: Run,
    runner: Runner,
    seed: int,
    folder: Path | None,
    observer: ComparisonObserver,
    fresh: bool,
) -> ComparisonResult:
    """Play to the end, on a runner that has the two bots. `folder` is locked, and holds this comparison or none."""
    with ExitStack() as stack:
        store = folder and stack.enter_context(closing(ComparisonStore(folder, run, runner, comparison, seed)))
        if store:
            comparison.add(store.games())
            if comparison.games:
                observer.note(f"Taken from {folder}: {counted(comparison.games, 'game')}.")
        jobs = comparison.jobs(Seeds(seed, run.config.game, run.config.settings))
        try:
            for finished in () if comparison.over else runner.play(jobs):
                # The store has each game before it counts, whenever an interrupt comes.
                if store:
                    store.add(finished)
                comparison.add(finished)
                observer.compared(comparison.result(seed))
                if comparison.over:
                    break
        except (KeyboardInterrupt, ArenaError) as error:
            error.add_note(f"No verdict after {comparison.result(seed).progress}.")
            if store:
                with suppress(ArenaError):
                    store.save()
                    error.add_note(how_to_continue(fresh))
            raise
        if store:
            store.save()
        comparison.check_referee()
        return comparison.result(seed)


def _check_settings(hypotheses: Hypotheses, max_games: int, max_forfeits: int | None) -> None:
    for flag, value, least, most in (
        ("--elo0", hypotheses.elo0, -MAX_HYPOTHESIS, MAX_HYPOTHESIS),
        ("--elo1", hypotheses.elo1, -MAX_HYPOTHESIS, MAX_HYPOTHESIS),
        ("--alpha", hypotheses.alpha, MIN_ERROR_RATE, MAX_ERROR_RATE),
        ("--beta", hypotheses.beta, MIN_ERROR_RATE, MAX_ERROR_RATE),
        ("--max-games", max_games, 2, MAX_GAMES),
        ("--max-forfeits", max_forfeits or 0, 0, MAX_GAMES),
    ):
        if not least <= value <= most:
            raise SettingError(f"{flag} must be a number from {least:.10g} to {most:.10g}, not {value:.10g}")
    if hypotheses.elo0 >= hypotheses.elo1:
        raise SettingError(f"--elo1 ({hypotheses.elo1:g}) must be above --elo0 ({hypotheses.elo0:g})")


def _prepare_folder(
    folder: Path, config: Config, bots: Sequence[BotVersion], seed: int | None, fresh: bool, observer: RunObserver
) -> int | None:
    """Leave in `folder` this comparison or none, and return the seed to play with, if one is known."""
    stored = read_comparison(folder)
    if stored is None:
        return seed
    before, names = stored.metadata, [bot.name for bot in bots]
    known = {BotVersion(bot.name, bot.version, bot.reuse) for bot in before.bots}
    changed = [bot.name for bot in bots if bot not in known]
    if fresh or stored.only_void:
        start_again(folder, observer)
    elif before.name != " against ".join(names):
        start_again(folder, observer, f"{folder} held {before.name}, so a new comparison begins.")
    elif changed:
        start_again(folder, observer, f"A new comparison begins, since {listed(changed)} changed.")
    else:
        assert before.comparison
        seed = stored.seed if seed is None else seed
        check_terms(
            folder, before.comparison.terms | {"--seed": str(stored.seed)}, terms_of(config) | {"--seed": str(seed)}
        )
    return seed
