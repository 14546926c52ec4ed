"""The JSON that the routes take and give, as OpenAPI describes it. A later release may add keys."""

from typing import Any, Literal, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model

from arena.rating.standing import Standing as Rated
from arena.reports.documents import COLUMNS
from arena.web import limits


class Refusal(BaseModel):
    """Every answer with a status of 400 or more."""

    detail: str = Field(description="What is wrong and what to do, for a person to read.")


_FIGURES: dict[str, Any] = {name: (kind, ...) for name, kind in get_type_hints(Rated).items() if name in COLUMNS}
Standing = create_model("Standing", __doc__="`low` to `high` is the 95% interval of the rating, `mu`.", **_FIGURES)


class Excluded(BaseModel):
    bot: str
    reason: str


class Overview(BaseModel):
    """What the pages draw. Its other keys follow the pages, and may change."""

    name: str
    game: str
    complete: bool
    games: int
    standings: list[Standing] = Field(description="Best first.")  # type: ignore[valid-type]
    excluded: list[Excluded]
    findings: list[str]


class Leaderboard(Overview):
    """The document that `arena report --format json` prints."""

    version: int = Field(alias="schema")
    planned: int
    head_to_head: dict[str, dict[str, tuple[int, int, int]]] = Field(description="Wins, draws and losses.")


class ListedGame(BaseModel):
    """The lists are in seat order."""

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


class Replay(BaseModel):
    """Its other keys hold the pictures that the pages draw, and may change."""

    id: str
    game: str
    round: int
    players: list[ReplayedSeat]


class OfferedGame(BaseModel):
    name: str
    summary: str
    seats: list[int] = Field(description="The numbers of players that it can be played with, the usual one first.")
    bots: list[str] = Field(description="The league's bots, for its own game, and each `builtin:NAME`.")
    waiting: list[int] = Field(description="The number of seats of each table that waits for anyone.")


class About(BaseModel):
    name: str
    game: str
    closed: str | None = Field(description="Why the league takes no submissions now, if it takes none.")
    kinds: list[str] = Field(description="The endings of the files that it takes.")
    starters: dict[str, str] = Field(description="The language of each ending that has a starter.")
    limits: dict[str, int] = Field(description="`upload` and `unpacked` in bytes, `files`, and `name` in characters.")
    games: list[OfferedGame] = Field(description="What people can play here.")


class Rules(BaseModel):
    """A text is a list of nodes. A node is a string, or a list of an HTML tag's name and its nodes."""

    protocol: list[Any]
    games: dict[str, list[Any]]


class Receipt(BaseModel):
    bot: str
    accepted: bool
    verdict: str = Field(description="The check's whole account, as `arena check` prints it.")
    version: str | None = None
    key: str | None = Field(default=None, description="Given once, with the first accepted submission of a name.")


class Entered(BaseModel):
    bot: str
    state: Literal["playing", "withdrawn", "excluded", "disqualified"]
    submitted: str | None = Field(description="When, in ISO 8601. Null for a bot of the tournament file.")
    filename: str | None


class Key(BaseModel):
    key: str


class Chatter(BaseModel):
    chatter: str
    fault: str | None = Field(description="The full account of its forfeit, if it forfeited.")


class Seated(BaseModel):
    table: str
    ticket: str = Field(description="The secret that opens this seat's socket.")


class Invitation(BaseModel):
    game: str
    seats: int
    names: list[str]
    status: Literal["waiting", "playing", "over"]


class _Sent(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Withdrawal(_Sent):
    withdrawn: bool


class Opening(_Sent):
    open: bool


class Guest(_Sent):
    name: str = Field("Guest", description=f"What the others see, in at most {limits.NAME} characters.")


class Wish(Guest):
    """The game that a person wants."""

    game: str
    against: Literal["bot", "friend", "anyone"]
    bot: str = Field("builtin:random", description="Against a bot: the one that takes every other seat.")
    seats: int | None = None
    seat: int | None = Field(default=None, description="Against a bot: one's own seat, from 0. Left out, it is drawn.")


class Greeting(_Sent):
    """The first message on a table's socket."""

    ticket: str


class Turn(_Sent):
    """Each later one: a `move` that answers the position numbered `step`, or `leave`."""

    step: int = 0
    move: str = ""
    leave: bool = False
