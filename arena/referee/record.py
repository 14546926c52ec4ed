"""What fixes a game before it is played, and the record that it leaves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from arena.games import Options
from arena.referee.fault import Forfeit

BY_FORFEIT = "forfeit"


@dataclass(frozen=True, slots=True)
class Setup:
    """One game to play. `bots` and `seeds` are in seat order, and `deal` seeds the game's own chance."""

    id: str
    round: int
    options: Options
    deal: int
    bots: tuple[str, ...]
    seeds: tuple[int, ...]


class Move(NamedTuple):
    """An accepted move, the time charged for it, and the words that the bot put after it."""

    seat: int
    move: str
    ms: float
    comment: str = ""


class SeatResult(NamedTuple):
    """One seat's result. `debug_output` is the start and the end of all else that its bot wrote, and is private."""

    bot: str
    seed: int
    score: float
    rank: int
    forfeit: Forfeit | None
    debug_output: str


class RefereeData(NamedTuple):
    """What a referee program told of a game, and of each seat."""

    test_data: Mapping[str, str | float]
    player_data: Sequence[Mapping[str, str | float]]


NO_DATA = RefereeData({}, [])


@dataclass(frozen=True, slots=True)
class Record:
    """A finished game. Its options, deal, moves and forfeits are enough to replay it."""

    id: str
    round: int
    options: Options
    deal: int
    players: tuple[SeatResult, ...]
    moves: tuple[Move, ...]
    termination: str = field(default="", compare=False)
    """Why it ended, if that is known: the game's own words, or BY_FORFEIT."""
    versions: tuple[str, ...] = field(default=(), compare=False)
    """By seat, the bots' versions, where they are known."""
    void: str = ""
    """If a referee program failed, how, with its last words. They are private, and the ranks mean nothing."""
    data: RefereeData = NO_DATA
    replay_file: bytes = field(default=b"", repr=False)
    """What a referee program wrote to `{replay}`."""

    @property
    def setup(self) -> Setup:
        bots = tuple(seat.bot for seat in self.players)
        return Setup(self.id, self.round, self.options, self.deal, bots, tuple(seat.seed for seat in self.players))

    def to_json(self) -> dict[str, Any]:
        """The game record of `arena games` and `arena match`. It has each forfeit's detail, so is not to publish."""
        optional = {"termination": self.termination, "void": self.void, **self.data._asdict()}
        return {
            "id": self.id,
            "round": self.round,
            "options": dict(self.options),
            "players": [
                {"bot": seat.bot, "score": seat.score, "rank": seat.rank, "forfeit": _forfeit_json(seat.forfeit)}
                | ({"version": self.versions[number]} if self.versions else {})
                for number, seat in enumerate(self.players)
            ],
            "moves": [
                {"seat": seat, "move": move, "ms": ms} | ({"comment": comment} if comment else {})
                for seat, move, ms, comment in self.moves
            ],
        } | {key: value for key, value in optional.items() if value}


def _forfeit_json(forfeit: Forfeit | None) -> dict[str, Any] | None:
    if forfeit is None:
        return None
    return {"reason": forfeit.reason, "detail": forfeit.detail, "hint": forfeit.hint, "step": forfeit.step}
