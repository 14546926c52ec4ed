"""The JSON that the routes and the sockets of live games take and give. A later release may add keys."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from arena.league import limits


class SeatTicket(BaseModel):
    table: str
    ticket: str = Field(description="The secret that opens this seat's socket.")


class Invitation(BaseModel):
    game: str
    seats: int
    names: list[str]
    status: Literal["waiting", "playing", "over"]


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid")


class JoinRequest(_Message):
    name: str = Field("Guest", description=f"What the others see, in at most {limits.MAX_NAME_LENGTH} characters.")


class NewGameRequest(JoinRequest):
    """The game that a person wants."""

    game: str
    against: Literal["bot", "friend", "anyone"]
    bot: str = Field("builtin:random", description="Against a bot: the one that takes every other seat.")
    seats: int | None = None
    seat: int | None = Field(default=None, description="Against a bot: one's own seat, from 0. Left out, it is drawn.")
    confirm: bool = Field(
        default=False,
        description="Against anyone: once every seat is taken, the game waits for a `ping` from this one.",
    )


class TicketMessage(_Message):
    """A seat's ticket: the first message on its socket, and the request for a rematch."""

    ticket: str


class MoveMessage(_Message):
    """Each later message: a `move` that answers the position numbered `step`, or `leave`.

    A `ping` may come with either or alone. It is answered with a `pong` of the same number.
    """

    step: int = 0
    move: str = ""
    leave: bool = False
    ping: int | None = None
