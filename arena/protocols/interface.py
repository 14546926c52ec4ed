"""The interface of a protocol: it turns the referee's messages into text, and a bot's lines into answers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from arena.games.protocol_text import MAX_MOVE_BYTES
from arena.referee.player import ILLEGAL_MOVE, Ending, Greeting, Turn

MAX_LINE = MAX_MOVE_BYTES + 1024
"""A line of a bot's that is longer than this may lose some of its bytes, but not so many that it is shorter."""


class Answer(NamedTuple):
    """A line that answers a request: a move with its comment or, where `move` is None, that the bot is ready."""

    move: str | None
    comment: str = ""


READY = Answer(None)


class Unsuited(Exception):
    """What a bot said at start-up shows that it cannot play. The arguments are those of CannotPlay."""


class BadParam(Unsuited):
    """A parameter that the bot cannot take."""


class Protocol(ABC):
    """One process's conversation in one game. It moves no bytes and keeps no time: `BotPlayer` does both."""

    ready_word: str
    move_word: ClassVar[str]
    """The keywords of the two answers, for hints."""
    keeps_process: ClassVar[bool] = False
    """Whether its bots are kept between games unless `reuse` is false."""
    has_progress: ClassVar[bool] = False
    """Whether all output must first pass `take_progress`."""
    names_may_have_spaces: ClassVar[bool] = False
    reads_named_files: ClassVar[bool] = False
    """These two are said of a bot's parameters."""
    farewell: ClassVar[str] = ""
    """The text for a process that is not kept, after `finish`."""

    @abstractmethod
    def greet(self, greeting: Greeting) -> Iterable[str]:
        """The requests that begin a game. The bot must answer each with READY before it is sent the next."""

    def greet_again(self, greeting: Greeting) -> Iterable[str]:
        """`greet`, for a process that has played before."""
        return self.greet(greeting)

    @abstractmethod
    def ask(self, turn: Turn) -> str:
        """The request for a move."""

    @abstractmethod
    def finish(self, ending: Ending) -> str:
        """The text that ends a game. It needs no answer."""

    @abstractmethod
    def read(self, line: bytes) -> Answer | None:
        """The answer in one line of the bot's, given without its line end. None makes the line debug output."""

    def may_answer(self, lines: bytes) -> bool:
        """Whether `read` needs to see any of these lines. False lets a flood of debug output pass quickly."""
        return True

    def take_progress(self, lines: bytes) -> tuple[bytes, bytes]:
        """Take the reports on a search out of some whole lines. They do not count towards limits.output.

        Return the other lines, and the part of the reports that is worth keeping as debug output.
        """
        return lines, b""

    def explain_illegal(self, move: str) -> str:
        """The hint for a move that is not legal. It must not quote the move."""
        return ILLEGAL_MOVE

    def explain_unasked(self, starting: bool) -> str:
        """The hint for a move that came before the bot was ready, or that nobody had asked for."""
        return f"It wrote a `{self.move_word}` {'before it was ready' if starting else 'that was not asked for'}."

    def explain_timeout(self, turn: Turn | None, last_line: str, idle: bool) -> str:
        """The likely cause of a time-out, or nothing. `turn` is None at start-up.

        `last_line` is the bot's last debug output since its last answer, and must not be quoted.
        """
        return ""

    def transcript(self, messages: Iterable[Greeting | Turn | Ending]) -> str:
        """All the text that a bot is sent for `messages`."""
        parts: list[str] = []
        for message in messages:
            if isinstance(message, Greeting):
                parts += self.greet(message)
            else:
                parts.append(self.ask(message) if isinstance(message, Turn) else self.finish(message))
        return "".join(parts)
