"""Reads the keys that say how the standings are ordered and scaled: `rank_by` and `anchor`."""

from arena.config.document import Node
from arena.config.keys import FileKeys
from arena.config.problems import Problems
from arena.config.sections import ParsedSection
from arena.games import Game
from arena.rating.rankings import DEFAULT_RANKING, RANKINGS
from arena.text import quoted

MAX_ELO = 100_000


def read_ranking(file: ParsedSection[FileKeys], game: Game | None, problems: Problems) -> str:
    """The file's `rank_by`, or else the game's."""
    if game and game.rank_by not in RANKINGS:
        problem = f"its `rank_by` must be one of {', '.join(RANKINGS)}, not {quoted(str(game.rank_by))}"
        problems.error(file.line("game"), f"the game {game.name} has a bug: {problem}")
    return file.values.rank_by or (game.rank_by if game else DEFAULT_RANKING)


def read_anchor(node: Node | None, problems: Problems) -> dict[str, float]:
    if node is None or node.value == ():
        return {}
    match node.value:
        case tuple([(Node(value=str(bot)), Node(value=str(elo)))]):
            try:
                return {bot.strip(): parse_elo(elo)}
            except ValueError as error:
                problems.error(node.line, f"anchor: {error}")
        case _:
            problems.error(node.line, "anchor must be one bot and its Elo, such as {greedy: 1500}")
    return {}


def parse_elo(text: str) -> float:
    try:
        if abs(elo := float(text)) <= MAX_ELO:
            return elo
    except ValueError:
        pass
    raise ValueError(f"an Elo must be a plain number from -{MAX_ELO} to {MAX_ELO}, such as 1500, not {quoted(text)}")
