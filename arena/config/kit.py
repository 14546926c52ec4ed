"""Reads a tournament file's `kit`: the bots and the options that entrants get for practice."""

from pathlib import Path

from arena.config.document import Node
from arena.config.entries import EntryReader
from arena.config.game import read_options
from arena.config.kit_settings import KitSettings
from arena.config.problems import Problems
from arena.config.sections import match_keys, to_python
from arena.config.sources import is_source
from arena.config.values import parse_flag
from arena.games import Game
from arena.games.options import Typed
from arena.text import quoted

MAX_KIT_BOTS = 50


def read_kit(node: Node | None, tournament_options: Node | None, reader: EntryReader) -> KitSettings:
    """Mistakes go to the problems of `reader`, as those under `bots` do."""
    game, problems = reader.game, reader.problems
    if game is None:
        return KitSettings()
    typed = _as_typed(game, tournament_options)
    if node is None:
        return KitSettings(tournament_options=typed)
    if not isinstance(node.value, tuple):
        try:
            return KitSettings(parse_flag(node.value if isinstance(node.value, str) else ""), tournament_options=typed)
        except ValueError:
            example = "{bots: [builtin:greedy], options: {map: practice.txt}}"
            problems.error(node.line, f"kit must be true, false, or what entrants get for practice: {example}")
            return KitSettings(False)
    given = {key: value for key, (_, value) in match_keys(node, ("bots", "options"), "`kit`", problems).items()}
    given = {key: value for key, value in given.items() if not value.is_empty()}
    read_options(game, given.get("options"), reader.file.parent, problems)
    bots = reader.read(given.get("bots"))
    items = given["bots"].value if "bots" in given and isinstance(given["bots"].value, list) else [given.get("bots")]
    if any(item and is_source(item) for item in items):
        problems.error(given["bots"].line, "`from` would hand out entrants' bots, so a kit cannot have it")
    for bot in bots:
        if bot.is_match:
            problems.error(given["bots"].line, "a glob may match an entrant's bot, so list each of the kit's alone")
            break
        if bot.grants:
            problems.error(given["bots"].line, f"the kit's bot {quoted(bot.name)} can have no grants. Remove them")
    if len(bots) > MAX_KIT_BOTS:
        problems.error(given["bots"].line, f"a kit may have at most {MAX_KIT_BOTS} bots")
    return KitSettings(True, bots, _as_typed(game, given.get("options")), typed)


def _as_typed(game: Game, options: Node | None) -> dict[str, Typed]:
    given = match_keys(options, game.options, "options", Problems(Path(), limit=None))
    return {name: to_python(value) for name, (_, value) in given.items() if not value.is_empty()}
