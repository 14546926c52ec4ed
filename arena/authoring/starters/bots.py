"""Fills in a starter bot for a game, with lines that the game really sends."""

import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from arena.config.model import Config
from arena.entries.languages import STARTERS
from arena.errors import SettingError
from arena.games import Chance, Game
from arena.games.folders.copy import read_file
from arena.games.folders.extras import starters_in
from arena.games.registry import game_folder
from arena.games.settings import draw_options
from arena.protocols.line import LineProtocol
from arena.referee.match import play
from arena.referee.player import Ending, Greeting, Player, Reply, Turn
from arena.referee.record import Setup
from arena.text import printable, quoted, shorten, size

_SAMPLE_GAMES = 3
_MAX_LINES = 20
_MAX_SHAPE = 16
_MAX_OWN_BYTES = 2**20


def own_starters(game: Game) -> dict[str, Path]:
    """The starters in the game's folder, by extension."""
    return starters_in(folder) if (folder := game_folder(game)) else {}


def starter_extensions(game: Game | None = None) -> list[str]:
    return sorted({*(path.suffix for path in STARTERS.glob("starter.*")), *(own_starters(game) if game else ())})


def starter_bot(config: Config, extension: str) -> str:
    """The source of a bot for `config`'s game, in the language of `extension`, such as `.py`.

    It is the game's own starter, or else one that plays at random.
    """
    return _fill_in(config, extension, partial(_explain, config))


def starter_bots(config: Config) -> dict[str, str]:
    """Every starter of the game, by extension."""
    extensions = own_starters(config.game) if config.game.runs_bots else starter_extensions(config.game)
    explain = cache(partial(_explain, config))
    return {extension: _fill_in(config, extension, explain) for extension in extensions}


def _fill_in(config: Config, extension: str, explain: Callable[[], list[str]]) -> str:
    game = config.game
    if own := own_starters(game).get(extension.lower()):
        contents = read_file(own.parent, own.name, _MAX_OWN_BYTES + 1).contents
        if len(contents) > _MAX_OWN_BYTES:
            raise SettingError(f"the game's starter {own.name} is over {size(_MAX_OWN_BYTES)}, the limit")
        return contents.decode(errors="replace")
    if game.runs_bots:
        own_ones = ", ".join(own_starters(game)) or "none"
        raise SettingError(
            f"only the referee program of {game.name} knows its protocol, so Arena cannot write a starter for it. "
            f"The referee's folder may hold starters in starters/, and has {own_ones}"
        )
    if extension.lower() not in starter_extensions():
        ending = f"ending in {quoted(extension)}" if extension else "with no extension"
        known = ", ".join(starter_extensions(game))
        raise SettingError(f"there is no starter for a file {ending}. Use one of {known}")
    source = (STARTERS / f"starter{extension.lower()}").read_text(encoding="utf-8")
    comment = [_safe_for_comment(line) for line in explain()]
    source = source.replace("$GAME", _safe_for_comment(game.name))
    return re.sub(r"(.*)\$LINES", lambda mark: "\n".join((mark[1] + line).rstrip() for line in comment), source)


def _explain(config: Config) -> list[str]:
    sample = _sample(config)
    first_move = next((number for number, line in enumerate(sample) if line.startswith("< move")), len(sample))
    opening = sample[: first_move + 1]
    examples: dict[str, str] = {}
    for line in sample:
        examples.setdefault(_kind(line), line)
    later = sorted((line for line in examples.values() if line not in opening), key=lambda line: "> end " in line)
    return [
        "The referee sends the lines marked > and the bot answers with those marked <. All else that it prints",
        "is kept for you to read. A game begins like this:",
        "",
        *(f"  {line}" for line in _shorten_opening(opening)),
        "",
        "Later lines include these:",
        "",
        *(f"  {line}" for line in later[-_MAX_LINES:]),
        "",
        "`arena rules GAME` explains every line, and `arena check GAME FILE` tries this bot.",
    ]


def _kind(line: str) -> str:
    """What sets a line apart from others but its numbers: its fixed words, or the shape of a move."""
    _, keyword, *words = line.split()
    if keyword == "move":
        return re.sub(r"-?\w+", "x", line)[:_MAX_SHAPE]
    return " ".join([keyword, *(word for word in words[:2] if word.isalpha() and keyword not in ("legal", "example"))])


def _shorten_opening(lines: list[str]) -> list[str]:
    lines = [line for line in lines if not line.startswith(("> arena ", "> limit ", "> game "))]
    return lines if len(lines) <= 2 * _MAX_LINES else [*lines[:_MAX_LINES], "  ...", *lines[-_MAX_LINES:]]


def _sample(config: Config) -> list[str]:
    """What the second seat reads and writes in a few random games."""
    game, seats = config.game, config.seats
    lines: list[str] = []
    for number in range(_SAMPLE_GAMES):
        chance = Chance(number)
        options = draw_options(game, config.settings, 1, chance)
        setup = Setup("", 1, options, number, ("",) * seats, (48213,) * seats)
        play(
            game,
            setup,
            [_TranscribedPlayer(chance, lines if seat == 1 else []) for seat in range(seats)],
            config.limits,
        )
    return lines


def _safe_for_comment(line: str) -> str:
    """`line` as short ASCII with no backslash, which some compilers read even in a comment."""
    line = printable(line).replace("\\", "/").encode("ascii", "replace").decode()
    return shorten(line, 110 if not line.startswith("  >") else 90)


class _TranscribedPlayer(Player):
    """Plays at random, and adds to `lines` what a bot in its place would read and write."""

    def __init__(self, chance: Chance, lines: list[str]) -> None:
        self._chance = chance
        self._lines = lines

    def greet(self, greeting: Greeting) -> None:
        self._note(greeting, "< ready")

    def move(self, turn: Turn) -> Reply:
        move = self._chance.choice(turn.known_moves)
        self._note(turn, f"< move {move}")
        return Reply(move)

    def finish(self, ending: Ending) -> None:
        self._note(ending)

    def _note(self, message: Greeting | Turn | Ending, *answer: str) -> None:
        sent = LineProtocol().transcript([message]).splitlines()
        self._lines += [*(f"> {line}" for line in sent if line.strip()), *answer]
