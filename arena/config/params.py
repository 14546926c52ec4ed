"""Reads a bot's `params`, and checks its `protocol`."""

from arena.config.document import Node
from arena.config.problems import Problems
from arena.games import Game
from arena.games.engine_game import engine_protocol
from arena.protocols import DEFAULT_PROTOCOL
from arena.referee.player import Params
from arena.text import quoted

MAX_PARAMS = 1000
MAX_NAME = 200
MAX_VALUE = 10_000


def check_protocol(protocol: str | None, line: int, game: Game | None, problems: Problems) -> None:
    if game and protocol and protocol not in (DEFAULT_PROTOCOL, engine_protocol(game)):
        problems.error(line, f"the game {game.name} cannot be played by `protocol: {protocol}`. Remove the line")


def read_params(node: Node | None, problems: Problems, may_be_engine: bool = False) -> Params:
    """`NAME: value` lines, in their order. A value stays the text that was typed."""
    if node is None:
        return ()
    if not isinstance(node.value, tuple):
        problems.error(node.line, "params must be `NAME: value` lines, such as {depth: 3, style: bold}")
        return ()
    if len(node.value) > MAX_PARAMS:
        problems.error(node.line, f"params has more than {MAX_PARAMS:,} names, the limit")
        return ()
    params: dict[str, str] = {}
    for key, value in node.value:
        if not (isinstance(key.value, str) and isinstance(value.value, str)):
            problems.error(key.line, "each line of params must be one name and one value")
        elif key.value.strip() in params:
            problems.error(key.line, f"params has {quoted(key.value)} twice. Keep one")
        elif problem := param_problem(key.value.strip(), value.value.strip()):
            problems.error(key.line, problem)
        elif " " in key.value.strip() and not may_be_engine:
            problems.error(
                key.line, f"the parameter {quoted(key.value)} has a space in its name, as only an engine's may"
            )
        else:
            params[key.value.strip()] = value.value.strip()
    return tuple(params.items())


def param_problem(name: str, value: str) -> str | None:
    """What is wrong with a parameter, if anything. A name may have spaces, as an engine's options do."""
    if not (0 < len(name) <= MAX_NAME and name.isprintable()):
        return f"a parameter's name must be one line of 1 to {MAX_NAME} characters, unlike {quoted(name)}"
    if not (len(value) <= MAX_VALUE and value.isprintable()):
        return f"the parameter {quoted(name)} must be one line of up to {MAX_VALUE:,} characters"
    return None
