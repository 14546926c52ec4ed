"""A bot as an organiser names it, and the error for one that cannot play."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Entry:
    """A bot's name and where its files are.

    Without a `command`, `path` is a source file, an executable, a folder or a zip. With one, `path` is the folder
    that it runs in; if there is none, its files are those of its words that name one, relative to `base`.
    """

    name: str
    path: Path | None
    command: tuple[str, ...] = ()
    args: tuple[str, ...] = ()
    reuse: bool = False
    base: Path = Path()


class CannotPlay(Exception):
    """A bot that cannot be copied, built or started. `reason` may be published; `detail` may quote its source."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.reason}\n{self.detail}".strip()


class MissingTool(CannotPlay):
    """This machine lacks the bot's compiler or interpreter."""
