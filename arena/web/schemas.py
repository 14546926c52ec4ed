"""The JSON that the routes take and give, as OpenAPI describes it. A later release may add keys."""

from datetime import datetime
from typing import Any, Self, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model

from arena.config.closes import moment_text
from arena.league.bot_registry import BotState
from arena.league.deadline import current_time
from arena.league.entrants import EntrantStatus
from arena.league.receipt import Receipt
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
    copies: dict[str, str] = Field(description="For each bot of the league that is a builtin bot, its `builtin:NAME`.")
    waiting: list[int] = Field(description="The number of seats of each live game that waits for anyone.")


class DeadlineInfo(BaseModel):
    text: str = Field(description="In the organiser's zone: 2027-03-01 18:00 Europe/Paris.")
    at: str = Field(description="In ISO 8601.")
    seconds_left: float = Field(description="By the league's clock. Below 0 once it has passed.")

    @classmethod
    def of(cls, moment: datetime) -> Self:
        left = (moment - current_time()).total_seconds()
        return cls(text=moment_text(moment), at=moment.isoformat(), seconds_left=left)


class LeagueInfo(BaseModel):
    name: str
    game: str
    closed: str | None = Field(description="Why the league takes no submissions now, if it takes none.")
    open: bool = Field(description="False while the organiser has closed submissions, whatever the deadline.")
    closes: DeadlineInfo | None = Field(description="The deadline of all who have no extension of their own.")
    roster: bool = Field(description="Whether each entrant has a personal token, in place of a token and a key.")
    kinds: list[str] = Field(description="The extensions of the files that it takes.")
    starters: dict[str, str] = Field(description="The language of each extension that has a starter.")
    kit: bool = Field(description="Whether `/kit.zip` has a kit for practice at home.")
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
    extension: DeadlineInfo | None = Field(description="Its own deadline, if that is later than everyone's.")
    identical: str | None = Field(default=None, description="For the organiser only: the bots with the same files.")


class OwnStatus(BaseModel):
    """What the holder of a personal token may know."""

    name: str
    bot: BotStatus | None
    closes: DeadlineInfo | None = Field(description="With their extension, if they have one.")
    closed: str | None = Field(description="Why they cannot submit now, if they cannot.")
    checking: bool
    receipt: Receipt | None = Field(description="Of their last upload since the league was started.")


class ListedEntrant(BaseModel):
    name: str
    id: str
    status: EntrantStatus
    submitted: str | None
    extension: DeadlineInfo | None
    token: str | None = Field(description="Null if it is not in the keyring of the user who runs the league.")


class RosterResponse(BaseModel):
    entrants: list[ListedEntrant]
    warnings: list[str]


class TokenResponse(BaseModel):
    token: str


class KeyResponse(BaseModel):
    key: str


class DebugOutput(BaseModel):
    chatter: str
    fault: str | None = Field(description="The full account of its forfeit, if it forfeited.")


class _RequestBody(BaseModel):
    model_config = ConfigDict(extra="forbid")


class WithdrawalRequest(_RequestBody):
    withdrawn: bool


class SubmissionsSetting(_RequestBody):
    open: bool


class ExtensionRequest(_RequestBody):
    until: str | None = Field(description="As `closes`, whose zone it has if it names none. Null removes it.")
    name: str | None = Field(default=None, description="An entrant, or with no roster a bot. Left out, it is for all.")
