"""A bot as an organiser lists it, and the errors for one that cannot play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from arena.entries.grants import NO_GRANTS, Grants
from arena.referee.player import Params


class Revision(NamedTuple):
    """A file or a folder in git: the top of the repository, its `name` there, and its object's mode, id and size."""

    top: Path
    name: str
    mode: str
    id: str
    size: int


class Qualifier(NamedTuple):
    """A version that entered by its `rank` in an earlier tournament. `source` and `top` are as the file has them."""

    bot: str
    version: str
    rank: int
    tournament: str
    source: str
    top: int | None


@dataclass(frozen=True, slots=True)
class Origin:
    """How a qualifier played in the earlier tournament `source`, with that one's `protocol` and `languages`."""

    name: str
    version: str
    params: Params
    source: str
    protocol: str
    languages: Mapping[str, Any] = field(compare=False)
    upload: bytes = field(default=b"", repr=False)
    """Its packed snapshot, if it came to a league."""
    needs_sandbox: bool = False
    """Whether that tournament has `sandbox: required`."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A bot's name and where its files are.

    Without a `command`, `path` is a source file, an executable, a folder or an archive. With one, `path` is the folder
    that it runs in; if there is none, its files are those of its words that name one, relative to `base`.
    """

    name: str
    path: Path | None
    command: tuple[str, ...] = ()
    args: tuple[str, ...] = ()
    reuse: bool = False
    base: Path = Path()
    main: str = ""
    """The file of a project that plays, if the organiser names one."""
    protocol: str = ""
    """Its own `protocol`. With none, its run decides."""
    params: Params = ()
    grants: Grants = NO_GRANTS
    uploaded: bool = False
    """Whether it came to a league, which takes no executable."""
    optional: bool = False
    """Whether it is excluded where it has no place, rather than stopping the run. See `plain_rule`."""
    refusal: str = ""
    """Why it is excluded, if that is known from the tournament file alone."""
    declines_reuse: bool = False
    """Whether its own `reuse` is false, which holds even where its protocol keeps processes."""
    is_match: bool = False
    """Whether a glob found it, so that it may be anybody's."""
    revision: Revision | None = None
    """Where in git its files are. `path` is then their place in the working tree, which need not exist."""
    origin: Origin | None = None
    """It is there for a bot that `from` enters."""


class CannotPlay(Exception):
    """A bot that cannot be copied, built or started. `reason` may be published; `detail` may quote its source."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.reason}\n{self.detail}".strip()


class OverLimit(CannotPlay):
    """A bot whose files pass a limit."""


class WrongSettings(CannotPlay):
    """A bot that cannot take the `params` that it was given."""


class OtherProtocol(CannotPlay):
    """A bot that has answered as an engine, and must be admitted again as one."""


class MissingTool(CannotPlay):
    """This machine lacks something that the bot needs, such as its compiler or interpreter."""


class BrokenTool(MissingTool):
    """The bot's compiler or interpreter is installed, but Arena's own starter cannot play with it."""
