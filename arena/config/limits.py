"""Reads a `limits` section: the tournament's, or one bot's."""

from arena.config.document import Node
from arena.config.keys import LimitKeys
from arena.config.problems import Problems
from arena.config.sections import read_section


def read_limits(node: Node | None, what: str, problems: Problems) -> tuple[tuple[str, float | str], ...]:
    """The limits that the section sets, by name, as `Limits.changed` takes them."""
    limits = read_section(LimitKeys, node, what, problems)
    if limits.values.time and limits.values.game:
        problems.error(limits.line("time"), "`time` and `game` both give a bot its time for a game. Keep one")
    return tuple(sorted((key, value) for key, value in limits.values if limits.node(key) and key not in limits.invalid))
