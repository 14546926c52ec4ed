"""The JSON that the routes take and give, as OpenAPI describes it. A later release may add keys."""

from typing import Any, Literal, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model

from arena.league import limits
from arena.league.bot_registry import BotState
from arena.rating.standing import Standing
from arena.reports.exports import COLUMNS


class ErrorResponse(BaseModel):
    """Every response with a status of 400 or more."""

    detail: str = Field(description="What is wrong and what to do, for a person to read.")


_FIGURES: dict[str, Any] = {name: (kind, ...) for name, kind in get_type_hints(Standing).items() if name in COLUMNS}
StandingRow = create_model("StandingRow", __doc__="A rating, `mu`, and its 95% interval, `low` to `high`.", **_FIGURES)


class ExcludedBot(BaseModel):
    bot: str
    reason: str


class OverviewResponse(BaseModel):
    """What the pages draw. Its other keys follow the pages, and may change."""

    name: str
    game: str
    complete: bool
    games: int
    standings: list[StandingRow] = Field(description="Best first.")  # type: ignore[valid-type]
    excluded: list[ExcludedBot]
    findings: list[str]


class LeaderboardResponse(OverviewResponse):
    """The document that `arena report --format json` prints."""

    version: int = Field(alias="schema")
    planned: int
    head_to_head: dict[str, dict[str, tuple[int, int, int]]] = Field(description="Wins, draws and losses.")


class ListedGame(BaseModel):
    """One game in a list of games. Its own lists are in seat order."""

    id: str
    round: int
    bots: list[str]
    ranks: list[int]
    scores: list[float]
    forfeits: list[str | None] | None


class GameList(BaseModel):
    games: list[ListedGame]
    more: bool


class ReplayedSeat(BaseModel):
    bot: str
    score: float
    rank: int
    forfeit: dict[str, str] | None = Field(description="Its `reason` and `hint`.")


class ReplayResponse(BaseModel):
    """One game in full. Its other keys hold the pictures that the pages draw, and may change."""

    id: str
    game: str
    round: int
    players: list[ReplayedSeat]


class OfferedGame(BaseModel):
    name: str
    summary: str
    seats: list[int] = Field(description="The numbers of players that it can be played with, the usual one first.")
    bots: list[str] = Field(description="The league's bots, for its own game, and each `builtin:NAME`.")
    waiting: list[int] = Field(description="The number of seats of each live game that waits for anyone.")


class LeagueInfo(BaseModel):
    name: str
    game: str
    closed: str | None = Field(description="Why the league takes no submissions now, if it takes none.")
    kinds: list[str] = Field(description="The extensions of the files that it takes.")
    starters: dict[str, str] = Field(description="The language of each extension that has a starter.")
    limits: dict[str, int] = Field(description="`upload` and `unpacked` in bytes, `files`, and `name` in characters.")
    games: list[OfferedGame] = Field(description="What people can play here.")


class RulesResponse(BaseModel):
    """The rules as lists of nodes. A node is a string, or a list of an HTML tag's name and its nodes."""

    protocol: list[Any]
    games: dict[str, list[Any]]


class BotStatus(BaseModel):
    bot: str
    state: BotState
    submitted: str | None = Field(description="When, in ISO 8601. Null for a bot of the tournament file.")
    filename: str | None


class KeyResponse(BaseModel):
    key: str


class DebugOutput(BaseModel):
    chatter: str
    fault: str | None = Field(description="The full account of its forfeit, if it forfeited.")


class SeatTicket(BaseModel):
    table: str
    ticket: str = Field(description="The secret that opens this seat's socket.")


class Invitation(BaseModel):
    game: str
    seats: int
    names: list[str]
    status: Literal["waiting", "playing", "over"]


class _RequestBody(BaseModel):
    model_config = ConfigDict(extra="forbid")


class WithdrawalRequest(_RequestBody):
    withdrawn: bool


class SubmissionsSetting(_RequestBody):
    open: bool


class JoinRequest(_RequestBody):
    name: str = Field("Guest", description=f"What the others see, in at most {limits.MAX_NAME_LENGTH} characters.")


class NewGameRequest(JoinRequest):
    """The game that a person wants."""

    game: str
    against: Literal["bot", "friend", "anyone"]
    bot: str = Field("builtin:random", description="Against a bot: the one that takes every other seat.")
    seats: int | None = None
    seat: int | None = Field(default=None, description="Against a bot: one's own seat, from 0. Left out, it is drawn.")


class TicketMessage(_RequestBody):
    """The first message on a live game's socket."""

    ticket: str


class MoveMessage(_RequestBody):
    """Each later message: a `move` that answers the position numbered `step`, or `leave`."""

    step: int = 0
    move: str = ""
    leave: bool = False
