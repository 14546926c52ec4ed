"""`compare`: a sequential test of whether a new bot is stronger than an old one."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arena.api.arguments import (
    Duration,
    PathArgument,
    Settings,
    Source,
    parse_number,
    read,
    read_optional,
    whole,
)
from arena.api.calls import api_call
from arena.api.display import Displayable, Page
from arena.api.progress import RunProgress
from arena.api.shared_setup import noting_result, set_up_run
from arena.authoring.compare import DEFAULT_MAX_GAMES, MAX_GAMES, ComparisonObserver, compare_bots
from arena.authoring.comparison import ComparisonResult
from arena.errors import SettingError
from arena.rating.sprt import Hypotheses
from arena.reports.comparison import comparison_section, forfeit_lines, render_comparison, write_comparison_reports

if TYPE_CHECKING:
    from arena.api.stored import StoredResults


class ComparisonOutcome(Displayable):
    """What a comparison found. The figures are the new bot's, and `passed` is whether the command would exit 0."""

    def __init__(self, result: ComparisonResult, output: Path | None, warnings: Sequence[str] = ()) -> None:
        self._result = result
        self._output = output and output.absolute()
        self.verdict: str = result.verdict
        self.passed: bool = result.passed
        self.elo: float = result.elo
        self.interval: tuple[float, float] = result.interval
        self.games: int = result.games
        self.forfeits: int = result.forfeits(result.new.name).total()
        self.reason: str = result.reason
        self.seed: int = result.seed
        self.warnings = tuple(warnings)

    def __bool__(self) -> bool:
        """`passed`, so that `assert compare(...)` is a gate."""
        return self.passed

    def results(self) -> "StoredResults":
        """The games, which are kept only with `output`."""
        from arena.api.stored import StoredResults

        if self._output is None:
            raise SettingError("the games were not stored. Give `output` a folder to keep them in")
        return StoredResults(self._output)

    def to_json(self) -> dict[str, Any]:
        """What `arena compare --format json` prints."""
        return self._result.to_json()

    def __str__(self) -> str:
        return render_comparison(self._result)

    def _forfeit_text(self) -> str:
        return "\n".join(forfeit_lines(self._result))

    def _page(self) -> Page:
        return Page([comparison_section(self._result)])


class _Progress(RunProgress, ComparisonObserver):
    def compared(self, result: ComparisonResult) -> None:
        """Show the evidence so far as a share of what a verdict needs."""
        ratio = result.log_ratio
        self.show(round(100 * ratio / result.rule.hypotheses.bounds[ratio > 0]), 100, result.progress)


def compare(
    game: Source,
    new: Source,
    old: Source,
    *,
    option: Settings = (),
    seed: int | None = None,
    move_time: Duration | None = None,
    time: str | None = None,
    elo0: float = 0,
    elo1: float = 10,
    alpha: float = 0.05,
    beta: float = 0.05,
    max_games: int = DEFAULT_MAX_GAMES,
    max_forfeits: int | None = None,
    output: PathArgument | None = None,
    fresh: bool = False,
    workers: int | str | None = None,
    cluster: str | None = None,
    quiet: bool = True,
) -> ComparisonOutcome:
    """Play `new` against `old`, swapping seats, until it is known whether `new` is stronger."""
    figures = {"--elo0": elo0, "--elo1": elo1, "--alpha": alpha, "--beta": beta}
    hypotheses = Hypotheses(*(read(flag, parse_number, value) for flag, value in figures.items()))
    max_games = read("--max-games", whole(2, MAX_GAMES), max_games)
    max_forfeits = read_optional("--max-forfeits", whole(0, MAX_GAMES), max_forfeits)
    with (
        api_call(),
        _Progress(quiet) as progress,
        set_up_run(game, [new, old], progress, option, seed, move_time, time, output, fresh, workers, cluster) as given,
    ):
        config, (new_entry, old_entry), keywords = given
        result = compare_bots(
            config,
            new_entry,
            old_entry,
            hypotheses,
            max_games=max_games,
            max_forfeits=max_forfeits,
            observer=progress,
            **keywords,
        )
        if folder := keywords["output"]:
            with noting_result(f"The verdict was {result.verdict}, after {result.progress}."):
                write_comparison_reports(folder)
        return ComparisonOutcome(result, folder, progress.warnings)
