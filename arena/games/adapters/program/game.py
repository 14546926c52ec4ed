"""A referee program as a Game: its name, seats, options and files. It has no rules that Arena could step through."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

from arena.errors import SettingError
from arena.games.adapters.program.command import RefereeCommand
from arena.games.adapters.program.folder import manifest_of
from arena.games.chance import Chance
from arena.games.folders.copy import FolderCopy
from arena.games.interface import Game, State
from arena.games.options import Option, Options, Typed, in_turn, split_list

MAX_VALUES = 10_000
_MAX_RULES_BYTES = 2**20


class WordOption(Option):
    """A `{name}` of the referee's command: any text, or a list that is taken in turn."""

    hidden_from_bots = True

    def parse(self, typed: Typed) -> Any:
        words = [word for word in (split_list(typed) if isinstance(typed, str) else typed) if word]
        if len(words) > MAX_VALUES or not all(word.isprintable() for word in words):
            raise ValueError(f"must be at most {MAX_VALUES:,} values, each on one line")
        values = list(map(as_number, words))
        return values[0] if len(values) == 1 else values

    def draw(self, setting: Any, round: int, chance: Chance) -> Any:
        return in_turn(setting, round)


def as_number(word: str) -> str | float:
    """The number that is written exactly so, or else the word."""
    for kind in (int, float):
        try:
            if str(number := kind(word)) == word and abs(number) < 2**53:
                return number
        except ValueError:
            continue
    return word


class ProgramGame(Game):
    """A game that a referee program plays. Without its `copy`, it serves only to show stored games."""

    runs_bots = True
    hidden_deal = True
    has_secrets = False
    summary = "A referee program starts the bots and judges the game. Ask the organiser for its rules and protocol."

    def __init__(self, name: str, version: str, copy: FolderCopy | None = None, folder: Path | None = None) -> None:
        self.name, self.version, self.copy, self.folder = name, version, copy, folder
        manifest = manifest_of(copy) if copy else None
        self.command = RefereeCommand(tuple(manifest.words) if manifest else ("{bots}",))
        texts = (file.contents for file in (copy.files if copy else ()) if file.name.lower() == "rules.md")
        self.rules = next(texts, b"")[:_MAX_RULES_BYTES].decode(errors="replace")
        self.seats = self.command.seats()
        self.options = {name: WordOption([], "A word of the referee's command.") for name in self.command.options}

    def check(self, settings: Options, seats: int) -> None:
        for name in self.options:
            if settings[name] == []:
                raise ValueError(f"the referee's {{{name}}} has no value. Give it one: `options: {{{name}: VALUE}}`")

    def start(self, options: Options, seats: int, chance: Chance) -> NoReturn:
        raise rules_unknown(self)


def rules_unknown(game: Game) -> SettingError:
    return SettingError(
        f"{game.name} is played by a referee program, so Arena knows neither its rules nor what a bot is sent, and "
        "cannot step through its games."
    )


class FinishedState(State):
    """All that can be shown of such a game: a few lines on how it ended."""

    def __init__(self, scores: Sequence[float], lines: Sequence[str]) -> None:
        super().__init__(len(scores))
        self.scores, self._lines = list(scores), lines

    def to_move(self) -> Sequence[int]:
        return ()

    def legal(self, seat: int) -> Sequence[str]:
        return ()

    def view(self, seat: int) -> Sequence[str]:
        return self._lines

    def apply(self, moves: Mapping[int, str]) -> None:
        raise ValueError("the game is over")
