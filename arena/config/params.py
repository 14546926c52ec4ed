"""Reads a bot's `params`."""

from arena.config.document import Node
from arena.config.problems import Problems
from arena.referee.player import Params
from arena.text import quoted

MAX_PARAMS = 1000
MAX_NAME = 200
MAX_VALUE = 10_000


def read_params(node: Node | None, problems: Problems) -> Params:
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
