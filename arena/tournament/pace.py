"""How fast a run goes, with the time spent on drawing waves apart from the time spent on games."""

from dataclasses import dataclass, field

_SPARE_FACTOR = 2
"""How much longer than the mean the last games before a deadline may take, and still finish."""


@dataclass(slots=True)
class Pace:
    """`played` games took `elapsed` seconds. Of these, `draws` has those of each wave's draw, when nobody plays."""

    elapsed: float = 0.0
    played: int = 0
    draws: list[float] = field(default_factory=list)

    @property
    def playing(self) -> float:
        """The seconds that went on games."""
        return max(0.0, self.elapsed - sum(self.draws))

    def seconds_for(self, games: int, draws: int) -> float:
        """How long this many more games and draws will take. Until a game has finished, games count as free."""
        for_games = games * self.playing / self.played if self.played else 0.0
        return for_games + (draws * self.draws[-1] if self.draws else 0.0)

    def seconds_to_stop(self, games: int) -> float:
        """The time to keep for finishing this many games, and for a draw that may follow them."""
        return _SPARE_FACTOR * self.seconds_for(games, 1)
