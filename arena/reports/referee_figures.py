"""What the reports add for a referee program: each bot's void games, and the means of its `player_data`."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import fsum

from arena.store.reader import Results
from arena.text import counted

MAX_COLUMNS = 20
TRUST_NOTE = (
    "A referee program played these games. It is trusted, and keeps its own clock: Arena neither timed nor checked "
    "any move."
)
_MAX_NAMED = 10


@dataclass(frozen=True, slots=True)
class RefereeFigures:
    """`void` has the void games of each bot that has any, most first. `means` is by bot, and then by name."""

    void_games: int = 0
    void: dict[str, int] = field(default_factory=dict)
    means: dict[str, dict[str, float]] = field(default_factory=dict)

    @property
    def columns(self) -> list[str]:
        """The names of the data that most bots have. Bots may supply the names, so there may be any number."""
        bots = Counter(name for own in self.means.values() for name in own)
        return sorted(sorted(bots, key=lambda name: (-bots[name], name))[:MAX_COLUMNS])

    @property
    def findings(self) -> list[str]:
        if not self.void_games:
            return []
        bots = [f"{bot} {games:,}" for bot, games in list(self.void.items())[:_MAX_NAMED]]
        more = f", and {counted(len(self.void) - _MAX_NAMED, 'other')}" if len(self.void) > _MAX_NAMED else ""
        return [
            f"The referee failed in {counted(self.void_games, 'game')}, left void and unrated. By bot: "
            f"{', '.join(bots)}{more}. A bot with many may be breaking the referee, and its rating leaves those out."
        ]


def read_referee_figures(results: Results) -> RefereeFigures:
    void_games = list(results.void_results())
    void = Counter(bot for result in void_games for bot in set(result.bots))
    values: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for result, data in results.with_referee_data():
        for bot, own in zip(result.bots, data.player_data, strict=False):
            for name, value in own.items():
                if not isinstance(value, str):
                    values[bot][name].append(value)
    return RefereeFigures(
        len(void_games),
        dict(sorted(void.items(), key=lambda item: (-item[1], item[0]))),
        {bot: {name: fsum(each) / len(each) for name, each in sorted(own.items())} for bot, own in values.items()},
    )
