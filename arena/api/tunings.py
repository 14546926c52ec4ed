"""`tune`: better values for a bot's parameters."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from arena.api.arguments import (
    Duration,
    PathArgument,
    Settings,
    Source,
    read,
    several,
    several_words,
    whole,
)
from arena.api.calls import api_call
from arena.api.comparisons import ComparisonOutcome
from arena.api.display import Displayable, Page
from arena.api.progress import RunProgress
from arena.api.rows import Row
from arena.api.shared_setup import noting_result, set_up_run
from arena.authoring.compare import MAX_GAMES
from arena.authoring.comparison import ComparisonResult
from arena.authoring.tuning.parameters import Parameter, Values, parse_parameter, show_values
from arena.authoring.tuning.result import TuningResult
from arena.authoring.tuning.tune import MIN_GAMES, TuningObserver, tune_bot
from arena.reports.tuning import render_tuning, tuning_section, tuning_svg, write_tuning_reports
from arena.text import shorten


class TuningOutcome(Displayable):
    """The `params` that a tuning found, and their `comparison` with the `start`."""

    def __init__(self, result: TuningResult, output: Path | None, warnings: Sequence[str]) -> None:
        self._result = result
        self.params: dict[str, float] = result.params
        self.start: dict[str, float] = result.start
        self.gained: bool = result.gained
        self.games: int = result.games
        self.reason: str = " ".join(result.reasons)
        self.seed: int = result.comparison.seed
        self.comparison = ComparisonOutcome(result.comparison, output)
        self.warnings = tuple(dict.fromkeys([*warnings, *result.warnings]))

    def steps(self) -> Iterator[Row]:
        """A row for each of up to 201 points of the search: the `games` so far, and each value as `param_NAME`."""
        for games, values in self._result.path:
            yield {"games": games} | {f"param_{name}": one for name, one in zip(self.params, values, strict=True)}

    def to_json(self) -> dict[str, Any]:
        """What `arena tune --format json` prints."""
        return self._result.to_json()

    def __str__(self) -> str:
        return self._text(unicode=True)

    def _text(self, unicode: bool) -> str:
        return render_tuning(self._result, unicode)

    def _warning_lines(self) -> list[str]:
        """Those of the search are part of the result's own text."""
        own = str(self)
        return [line for line in super()._warning_lines() if line not in own]

    def _page(self) -> Page:
        return Page([tuning_section(self._result)], tuning_svg(self._result))


class _Progress(RunProgress, TuningObserver):
    def __init__(self, quiet: bool, parameters: Sequence[Parameter], games: int) -> None:
        super().__init__(quiet)
        self._parameters, self._games = parameters, games

    def searched(self, games: int, values: Values) -> None:
        shown = shorten(show_values(self._parameters, values), 200)
        self.show(games, self._games, f"{games:,} of {self._games:,} games: {shown}")

    def compared(self, result: ComparisonResult) -> None:
        done = self._games - result.rule.max_games + result.games
        self.show(done, self._games, f"Against the start: {result.progress}")


def tune(
    game: Source,
    bot: Source,
    *,
    param: Settings,
    games: int,
    against: Source | Iterable[Source] = (),
    option: Settings = (),
    seed: int | None = None,
    move_time: Duration | None = None,
    time: str | None = None,
    output: PathArgument | None = None,
    fresh: bool = False,
    workers: int | str | None = None,
    cluster: str | None = None,
    quiet: bool = True,
) -> TuningOutcome:
    """Find better values for `bot`'s params. `param` gives each name its `(start, low, high)`."""
    parameters, budget = _parameters(param), read("--games", whole(MIN_GAMES, MAX_GAMES), games)
    bots = [bot, *several("--against", against)]
    with (
        api_call(),
        _Progress(quiet, parameters, budget) as progress,
        set_up_run(game, bots, progress, option, seed, move_time, time, output, fresh, workers, cluster) as given,
    ):
        config, (entry, *opponents), keywords = given
        result = tune_bot(config, entry, parameters, budget, against=opponents, observer=progress, **keywords)
        if folder := keywords["output"]:
            with noting_result(f"The values were {show_values(parameters, result.values)}. {result.reasons[0]}"):
                write_tuning_reports(result, folder)
        return TuningOutcome(result, folder, progress.warnings)


def _parameters(param: Settings) -> list[Parameter]:
    if not isinstance(param, Mapping):
        return [parse_parameter(word) for word in several_words("--param", param)]
    return [parse_parameter(_parameter_text(name, numbers)) for name, numbers in param.items()]


def _parameter_text(name: str, numbers: object) -> str:
    if isinstance(numbers, tuple | list) and len(numbers) == 3:
        return "{}={}:{}..{}".format(*several_words("--param", [name, *numbers]))
    return "=".join(several_words("--param", [name, numbers]))
