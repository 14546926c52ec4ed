"""What a tuning has found."""

from dataclasses import dataclass
from typing import Any

from arena.authoring.comparison import ComparisonResult
from arena.authoring.tuning.parameters import Parameter, Values
from arena.referee.player import Params


@dataclass(frozen=True, slots=True)
class TuningResult:
    """The `values` that a search found for the bot named `bot`, and their `comparison` with the start."""

    bot: str
    parameters: tuple[Parameter, ...]
    values: Values
    all_params: Params
    """The bot's `params` with these values: what a tournament file needs to enter it."""
    path: tuple[tuple[int, Values], ...]
    """At up to 201 points of the search, the games played and the values. These are not rounded to whole ones."""
    search_games: int
    forfeits: int
    """The games that the bot forfeited in the search."""
    warnings: tuple[str, ...]
    comparison: ComparisonResult

    @property
    def params(self) -> dict[str, float]:
        return {one.name: value for one, value in zip(self.parameters, self.values, strict=True)}

    @property
    def start(self) -> dict[str, float]:
        return {one.name: one.start for one in self.parameters}

    @property
    def games(self) -> int:
        return self.search_games + self.comparison.games

    @property
    def gained(self) -> bool:
        """Whether the values are known to be better than the start."""
        return self.comparison.verdict == "stronger" and self.params != self.start

    @property
    def reasons(self) -> list[str]:
        """What was gained, if anything, in sentences."""
        comparison = self.comparison
        evidence = f"{comparison.elo_text} against the start, in {comparison.games:,} fresh games"
        if (telling := 2 * sum(comparison.pairs)) < comparison.games:
            evidence += f", of which {telling:,} count and the rest are {'void or ' * bool(comparison.void)}repeats"
        if self.params == self.start:
            return ["Nothing was gained: the search ended at the values that it started with."]
        if self.gained:
            return [f"The tuned values are stronger: {evidence}."]
        if comparison.interval[1] < 0:
            return [f"Nothing was gained, and the tuned values are weaker: {evidence}.", "Keep the start."]
        if comparison.verdict == "not-stronger":
            return [f"Nothing was gained that these games could show: {evidence}.", "Keep the start."]
        advice = comparison.reasons[:2] if comparison.only_repeats else ["Keep the start, or tune with more --games."]
        return [f"No gain was shown: {evidence}.", *advice]

    def to_json(self) -> dict[str, Any]:
        """The JSON of `arena tune`."""
        return {
            "bot": self.bot,
            "params": self.params,
            "start": self.start,
            "gained": self.gained,
            "reason": " ".join(self.reasons),
            "games": self.games,
            "forfeits": self.forfeits,
            "warnings": list(self.warnings),
            "comparison": self.comparison.to_json(),
            "path": [
                {"games": games, "params": dict(zip(self.params, values, strict=True))} for games, values in self.path
            ],
        }
