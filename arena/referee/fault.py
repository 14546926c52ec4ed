"""Why a player forfeits: the fault that it raises, and the forfeit that the record keeps."""

from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Literal, TypeAlias

Reason: TypeAlias = Literal["timeout", "illegal", "crash", "memory", "output", "error"]
"""`error` is a fault that a referee program reports, and whose kind Arena does not know."""


class Cause(Flag):
    """What is known about a fault beyond its reason. Code decides by this, and never by the words of a hint."""

    UNKNOWN = 0
    KILLED = auto()
    """A signal ended the bot that may have come from outside, as at a shutdown."""
    NO_SPACE = auto()
    """The bot wrote that the disk was full, which it may have been for a moment."""
    SANDBOX = auto()
    """The bot wrote of something that was refused, and the hint blames the sandbox."""
    NO_ERROR_OUTPUT = auto()
    """The bot crashed with nothing on its standard error."""


@dataclass(frozen=True, slots=True)
class Forfeit:
    """Why a seat went out, and at which step. Start-up is step 0.

    `hint` quotes nothing that the bot wrote, so it may be published. `detail` is the full text, for the author.
    `cause` is not stored.
    """

    reason: Reason
    detail: str
    hint: str
    step: int
    cause: Cause = field(default=Cause.UNKNOWN, compare=False)


class Fault(Exception):
    """The error that a player raises to forfeit. `hint` may be published; `evidence` may quote what the bot wrote."""

    def __init__(self, reason: Reason, hint: str, evidence: str = "", cause: Cause = Cause.UNKNOWN) -> None:
        super().__init__(reason, hint, evidence, cause)
        self.reason = reason
        self.hint = hint
        self.evidence = evidence
        self.cause = cause

    def forfeit(self, step: int) -> Forfeit:
        return Forfeit(self.reason, f"{self.hint} {self.evidence}".strip(), self.hint, step, self.cause)
