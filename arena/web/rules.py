"""Turns the games' rules and the protocol from Markdown into nodes, which the page builds without parsing HTML."""

from collections.abc import Iterator, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from arena.games import Game
from arena.reports.rules import PROTOCOL

_REFEREES_PROTOCOL = (
    "# Protocol\n\nA referee program starts your bot and keeps the clock. The rules say what it reads and writes."
)


def rules_document(games: Sequence[Game]) -> dict[str, Any]:
    """The rules of `games`, and the protocol of the first, which is the league's own."""
    return {
        "protocol": _parse(_REFEREES_PROTOCOL if games[0].runs_bots else PROTOCOL.read_text(encoding="utf-8")),
        "games": {game.name: _parse(game.rules or f"# {game.name}\n\n{game.summary}") for game in games},
    }


def _parse(markdown: str) -> list[Any]:
    """The nodes of a text. HTML in it stays text, and a link or a picture leaves only its words."""
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown)
    return list(_children(SyntaxTreeNode(tokens)))


def _children(parent: SyntaxTreeNode) -> Iterator[Any]:
    for node in parent.children:
        match node.type:
            case "text":
                yield node.content
            case "softbreak":
                yield " "
            case "code_inline":
                yield ["code", node.content]
            case "fence" | "code_block":
                yield ["pre", node.content]
            case kind if kind in ("inline", "link", "image") or node.hidden:
                yield from _children(node)
            case _:
                yield [node.tag, *_children(node)]
