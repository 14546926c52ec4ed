"""A game's options, from the text that a user types to the value that one game uses."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from arena.games.chance import Chance

Typed: TypeAlias = str | list[str]
"""A value as typed in a tournament file or after `--option`: one word, or a list of words."""

Options: TypeAlias = Mapping[str, Any]
"""Every option of a game by name, as JSON values."""


class Option(ABC):
    """One option. `parse` gives its *setting* for a tournament, and `draw` its *value* for one round."""

    hidden_from_bots = False
    """Whether bots get no `option` line for it."""

    def __init__(self, default: Typed, help: str) -> None:
        self.default = default
        self.help = help

    @abstractmethod
    def parse(self, typed: Typed) -> Any:
        """The setting as JSON, equal for equal meanings. A ValueError says what would be right."""

    def parse_in(self, folder: Path, typed: Typed) -> Any:
        """`parse`, for a value whose paths are relative to `folder`: the tournament file's, or the working folder."""
        return self.parse(typed)

    def draw(self, setting: Any, round: int, chance: Chance) -> Any:
        """The value for `round`, which counts from 1."""
        return setting

    def draw_beside(self, settings: Options, setting: Any, round: int, chance: Chance) -> Any:
        """`draw`, for a value that depends on the `settings` of the game's other options."""
        return self.draw(setting, round, chance)

    def show(self, setting: Any) -> str:
        """The setting as a user would type it."""
        return f"[{', '.join(map(str, setting))}]" if isinstance(setting, list) else str(setting)


class FileOption(Option):
    """An option whose value may name a file outside the game, such as a book of openings."""

    @abstractmethod
    def named_file(self, folder: Path, typed: Typed) -> tuple[Path, str] | None:
        """The file that `typed` names, if any, and the words that follow its name."""


def in_turn(setting: Any, round: int) -> Any:
    """The value for `round` of a setting that is one value, or a list whose items take turns."""
    return setting[(round - 1) % len(setting)] if isinstance(setting, list) else setting


def split_list(text: str) -> list[str]:
    """The items of a list that is typed as one text: `a,b` or `[a, b]`."""
    text = text.strip()
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1].strip()
    return [word.strip().strip("\"'") for word in text.removesuffix(",").split(",")]
