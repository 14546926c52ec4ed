"""Tunes a bot: a search for better values, and then a comparison of them with the start."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.authoring.compare import (
    MAX_GAMES,
    ComparisonObserver,
    given_or_drawn,
    open_bots,
    play_comparison,
    version_of,
)
from arena.authoring.comparison import Comparison, StoppingRule
from arena.authoring.output import check_terms, how_to_continue, read_comparison, start_again, terms_of, using_folder
from arena.authoring.tuning.parameters import Parameter, Values, check_parameters, show_values, with_values
from arena.authoring.tuning.result import TuningResult
from arena.authoring.tuning.signs import Signs, unknown_names_warning
from arena.authoring.tuning.spsa import Spsa
from arena.authoring.tuning.step_log import Heading, StepLog, only_void, read_heading
from arena.authoring.tuning.steps import SearchStep, StepGames, games_per_step
from arena.config.model import Config
from arena.entries.entry import Entry, WrongSettings
from arena.entries.snapshot import Snapshot
from arena.errors import ArenaError, SettingError
from arena.protocols import DEFAULT_PROTOCOL
from arena.rating.sprt import Hypotheses
from arena.runners.cluster.address import SchedulerAddress
from arena.runners.run import Run
from arena.runners.runner import Runner
from arena.store.create import move_aside
from arena.store.metadata import BotVersion
from arena.text import counted, listed
from arena.tournament.seeds import Seeds

MIN_GAMES = 20
MAX_OPPONENTS = 100
_COMPARISON_SHARE = 0.25
_TUNED, _START = "tuned", "start"


class TuningObserver(ComparisonObserver):
    """An observer of a tuning. `compared` is called for the comparison at its end."""

    def searched(self, games: int, values: Values) -> None:
        """These are the best values after so many games. It is called a few times a second during the search."""


class SearchPlan(NamedTuple):
    """How a budget of games is spent: on `steps` of `step_games` each, and then on a comparison under `rule`."""

    steps: int
    step_games: int
    rule: StoppingRule

    @classmethod
    def of(cls, games: int, opponents: int = 0) -> "SearchPlan":
        size = games_per_step(opponents)
        steps = int(games * (1 - _COMPARISON_SHARE)) // size
        rule = StoppingRule(Hypotheses(alpha=0.025, beta=0.025), (games - steps * size) // 2 * 2, sequential=False)
        return cls(steps, size, rule)


def tune_bot(
    config: Config,
    bot: Entry,
    parameters: Sequence[Parameter],
    games: int,
    *,
    against: Sequence[Entry] = (),
    seed: int | None = None,
    output: Path | None = None,
    fresh: bool = False,
    cluster: SchedulerAddress | None = None,
    observer: TuningObserver | None = None,
) -> TuningResult:
    """Tune `bot` in at most `games` games, against itself or others. The other arguments are as for `compare_bots`."""
    observer = observer or TuningObserver()
    _check_settings(parameters, games, against)
    for name in (one.name for one in parameters if config.game.runs_bots):
        if not any(f"{{{name}}}" in word for word in bot.args):
            advice = f"List it in the tournament file with {{{name}}} in its args, and give its name as BOT"
            raise SettingError(f"a referee program sends {bot.name} no `param` lines. {advice}")
    plan = SearchPlan.of(games, len(against))
    bot = replace(bot, params=with_values(bot.params, parameters, [one.start for one in parameters]))
    with ExitStack() as stack:
        if output:
            stack.enter_context(using_folder(output, "arena tune"))
        run, runner = stack.enter_context(open_bots(config, [bot, *against], games, cluster, observer))
        start, opponents = version_of(run, bot), [version_of(run, entry) for entry in against]
        snapshot, log = run.snapshots[bot.name], None
        if snapshot.protocol != DEFAULT_PROTOCOL:
            _check_ranges(run, bot.name, parameters)
        if output:
            heading = _heading(run, [start, *opponents], parameters, games)
            heading = _prepare_folder(output, heading, seed, fresh, observer)
            seed, log = heading.seed, stack.enter_context(closing(StepLog(output, heading)))
        seed = given_or_drawn(seed, observer)
        spsa, signs = Spsa(parameters, plan.steps, seed), Signs(bot.name, parameters, plan.step_games, observer)
        if misspelt := unknown_names_warning(bot.name, snapshot, parameters):
            observer.warn(misspelt)
        try:
            _search(run, runner, spsa, signs, start, opponents, plan, seed, log, observer)
            tuned = replace(snapshot, params=with_values(snapshot.params, parameters, spsa.best))
            comparison = _final_comparison(run, tuned, snapshot, start.reuse, plan.rule, output)
            compared = play_comparison(comparison, run, runner, seed, output, observer, fresh)
        except (KeyboardInterrupt, ArenaError) as error:
            played, values = counted(spsa.done * plan.step_games, "game"), show_values(parameters, spsa.best)
            error.__notes__ = [f"After {played} of the search, the best values are {values}. They are not tested."]
            error.add_note(how_to_continue(fresh) if output else "--output would have kept them.")
            raise
    return TuningResult(
        bot=bot.name,
        parameters=tuple(parameters),
        values=spsa.best,
        all_params=with_values(bot.params, parameters, spsa.best),
        path=tuple((steps * plan.step_games, _unrounded(parameters, shares)) for steps, shares in spsa.path),
        search_games=plan.steps * plan.step_games,
        forfeits=signs.forfeits,
        warnings=(*filter(None, [misspelt]), *signs.warnings()),
        comparison=compared,
    )


def _check_settings(parameters: Sequence[Parameter], games: int, against: Sequence[Entry]) -> None:
    check_parameters(parameters)
    if not MIN_GAMES <= games <= MAX_GAMES:
        raise SettingError(f"--games must be a whole number from {MIN_GAMES} to {MAX_GAMES:,}, not {games:,}")
    if len(against) > MAX_OPPONENTS:
        raise SettingError(f"--against names more than {MAX_OPPONENTS} bots, the limit")


def _check_ranges(run: Run, name: str, parameters: Sequence[Parameter]) -> None:
    """Refuse a range with an end that an engine does not take, since forfeits would then steer the search."""
    snapshot, variant = run.snapshots[name], f"{name} at the end of a range"
    for ends in ([one.low for one in parameters], [one.high for one in parameters]):
        run.add({variant: replace(snapshot, params=with_values(snapshot.params, parameters, ends), candidates=())})
        run.admit()
        if isinstance(wrong := run.failures.get(variant), WrongSettings):
            raise SettingError(f"a range of --param is too wide: {name} {wrong.reason}. {wrong.detail}".strip())
    run.remove(variant)


def _search(
    run: Run,
    runner: Runner,
    spsa: Spsa,
    signs: Signs,
    bot: BotVersion,
    opponents: Sequence[BotVersion],
    plan: SearchPlan,
    seed: int,
    log: StepLog | None,
    observer: TuningObserver,
) -> None:
    """Take the stored steps, and play the rest."""

    def count(step: SearchStep) -> None:
        spsa.update(step.lead)
        signs.add(step)

    for step in log.steps(spsa) if log else ():
        count(step)
    size, config = plan.step_games, run.config
    stored = f" ({spsa.done * size:,} stored)" if spsa.done else ""
    at_once = f" At most {spsa.ahead * size:,} are played at a time." if runner.workers > spsa.ahead * size else ""
    observer.note(
        f"{counted(spsa.steps * size, 'game')} to search{stored}, and {plan.rule.max_games:,} to compare the "
        f"result with the start, on {counted(runner.workers, 'worker')}.{at_once}"
    )
    # The first rounds are kept for the comparison, so that its starts and deals are fresh.
    first_round = plan.rule.max_games // 2 + 1
    seeds, params = Seeds(seed, config.game, config.settings), run.snapshots[bot.name].params
    own_deals = any(one.reuse for one in (bot, *opponents))
    games = StepGames(spsa, bot, params, opponents, config.seats, seeds, first_round, own_deals)
    while spsa.done < spsa.steps:
        runner.feed(games.jobs())
        for step in games.add(runner.collect()):
            if log:
                log.add(step)
            count(step)
        observer.searched(spsa.done * size, spsa.best)


def _final_comparison(
    run: Run, tuned: Snapshot, start: Snapshot, reuse: bool, rule: StoppingRule, folder: Path | None
) -> Comparison:
    """Leave only the tuned bot and the start in `run`, and in `folder` their comparison or none."""
    for name in list(run.snapshots):
        run.remove(name)
    run.add({_TUNED: replace(tuned, candidates=()), _START: start})
    run.admit()
    if failure := run.failures.get(_TUNED):
        values = ", ".join(f"{name}={text}" for name, text in tuned.params)
        raise SettingError(f"the bot cannot play with the values that were found ({values}): it {failure}")
    run.check_all_can_play()
    bots = [BotVersion(name, run.snapshots[name].version, reuse) for name in (_TUNED, _START)]
    stored = read_comparison(folder) if folder else None
    if (
        folder
        and stored
        and (stored.only_void or {bot[:2] for bot in stored.metadata.bots} != {bot[:2] for bot in bots})
    ):
        move_aside(folder, [])
    return Comparison(bots[0], bots[1], run.config.seats, rule)


def _heading(run: Run, bots: Sequence[BotVersion], parameters: Sequence[Parameter], games: int) -> Heading:
    """The heading of this tuning, but for its seed. The bot's version leaves out its params, which are terms."""
    snapshot, tuned = run.snapshots[bots[0].name], {one.name for one in parameters}
    versions = {bot.name: bot.version for bot in bots} | {bots[0].name: replace(snapshot, params=()).version}
    terms = terms_of(run.config) | {f"params.{name}": text for name, text in snapshot.params if name not in tuned}
    terms |= {f"--param {one.name}": f"{one.text(one.start)}:{one.range_text}" for one in parameters}
    terms["the order of --param"] = ", ".join(one.name for one in parameters)
    terms |= {"--games": str(games), "the list of bots": ", ".join(versions)}
    terms["reuse"] = listed([bot.name for bot in bots if bot.reuse]) or "off"
    return Heading(versions, terms, 0)


def _prepare_folder(folder: Path, heading: Heading, seed: int | None, fresh: bool, observer: TuningObserver) -> Heading:
    """Leave in `folder` this tuning or none, and return the heading with its seed."""
    if fresh:
        start_again(folder, observer)
    elif (stored := read_heading(folder)) is None:
        if read_comparison(folder):
            raise SettingError(f"{folder} holds a comparison. Give --output another folder.")
    elif only_void(folder):
        start_again(folder, observer)
    elif changed := [name for name, version in heading.bots.items() if stored.bots.get(name, version) != version]:
        start_again(folder, observer, f"A new tuning begins, since {listed(changed)} changed.")
    else:
        seed = stored.seed if seed is None else seed
        check_terms(folder, stored.terms | {"--seed": str(stored.seed)}, heading.terms | {"--seed": str(seed)})
    return heading._replace(seed=given_or_drawn(seed, observer))


def _unrounded(parameters: Sequence[Parameter], shares: Sequence[float]) -> Values:
    return tuple(
        round(one.low + share * one.width, 2) if one.whole else one.value(share)
        for one, share in zip(parameters, shares, strict=True)
    )
