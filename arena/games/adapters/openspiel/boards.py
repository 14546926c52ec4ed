"""The scenes of OpenSpiel's best-known games, read from its own text of a position, and why such a game ended."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import pyspiel

from arena.games.boards.chess import chess_scene
from arena.games.scene import MAX_SIDE, Colour, Scene

_GO_COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
_STONES: tuple[Colour, Colour] = ("black", "white")
_CIRCLE = [1j ** (step / 8) for step in range(33)]


class BoardPosition(NamedTuple):
    """OpenSpiel's state, the last action and move of a seat, and the action of each move that the viewer may play."""

    spiel: Any
    viewer: int | None
    last: int | None
    last_move: str
    moves: Mapping[str, int]


def _tic_tac_toe(position: BoardPosition) -> Scene:
    scene = Scene(3, 3)
    scene.side(0, "Crosses")
    scene.side(1, "Noughts")
    if position.last is not None:
        scene.square(position.last % 3, position.last // 3, "highlight")
    for x, y, seat in _pieces(str(position.spiel).split(), "xo"):
        if seat == 0:
            scene.line([(x - 0.24, y - 0.24), (x + 0.24, y + 0.24)], seat, size=0.12)
            scene.line([(x - 0.24, y + 0.24), (x + 0.24, y - 0.24)], seat, size=0.12)
        else:
            scene.line([(x + 0.27 * turn.real, y + 0.27 * turn.imag) for turn in _CIRCLE], seat, size=0.12)
    for move, action in position.moves.items():
        scene.click(move, (action % 3, action // 3))
    return scene


def _connect_four(position: BoardPosition) -> Scene | None:
    rows = str(position.spiel).split()
    width, height = len(rows[0]) if rows else 0, len(rows)
    if not 0 < width <= MAX_SIDE or height > MAX_SIDE:
        return None
    scene = Scene(width, height, grid=None, background="blue", columns=range(width))
    scene.side(0, "Red", "red")
    scene.side(1, "Yellow", "yellow")
    for x, y, piece in _pieces(rows, "xo."):
        scene.circle(x, y, ("red", "yellow", "paper")[piece])
    free = [sum(row[x] == "." for row in rows) for x in range(width)]
    if position.last is not None:
        scene.circle(position.last, free[position.last], "black", size=0.2)
    for move, x in position.moves.items():
        # The whole column takes a click, unless it is so tall that the scene would have too many.
        for y in [*reversed(range(free[x])), *range(free[x], height)][: 5000 // width]:
            scene.click(move, (x, y))
    return scene


def _othello(position: BoardPosition) -> Scene:
    rows = [line.replace(" ", "") for line in re.findall(r"(?m)^\d ([-xo ]+) \d$", str(position.spiel))]
    scene = Scene(8, 8, background="green", columns="abcdefgh", rows="12345678")
    for seat, name in enumerate(("Black", "White")):
        scene.side(seat, f"{name}, {''.join(rows).count('xo'[seat])}", _STONES[seat])
    _add_stones(scene, position, _pieces(rows, "xo"), lambda action: (action % 8, action // 8) if action < 64 else None)
    return scene


def _go(position: BoardPosition) -> Scene:
    rows = re.findall(r"(?m)^ ?\d+ ([+XO]+)$", str(position.spiel))
    size, komi = len(rows), position.spiel.get_game().get_parameters()["komi"]
    scene = Scene(size, size, grid="points", background="wood", columns=_GO_COLUMNS[:size], rows=range(size, 0, -1))
    scene.side(0, "Black", "black")
    scene.side(1, f"White, komi {komi:g}", "white")
    edge = 3 if size >= 13 else 2
    lines = [edge, size - 1 - edge, *([size // 2] if size % 2 and size >= 15 else [])] if size >= 7 else []
    for x, y in [(x, y) for x in lines for y in lines] + ([(size // 2, size // 2)] if size % 2 else []):
        scene.circle(x, y, "black", size=0.18)

    def point(action: int) -> tuple[int, int] | None:
        return (action % size, size - 1 - action // size) if action < size * size else None

    _add_stones(scene, position, _pieces(rows, "XO"), point, size=0.94)
    return scene


def _chess(position: BoardPosition) -> Scene:
    spiel = position.spiel
    board, played = spiel.board(), spiel.moves_history()
    moves = {move: _squares(pyspiel.chess.action_to_move(action, board)) for move, action in position.moves.items()}
    last = _squares(played[-1]) if played else None
    return chess_scene(
        str(spiel), position.viewer, last=last, moves=moves, white=1, check=position.last_move[-1:] in ("+", "#")
    )


def _squares(move: Any) -> str:
    """A chess move as in `e7e8q`."""
    return str(move.to_lan())


def _pieces(rows: list[str], signs: str) -> list[tuple[int, int, int]]:
    """Each cell that has one of `signs`, with that sign's number."""
    return [(x, y, signs.index(sign)) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign in signs]


def _add_stones(
    scene: Scene,
    position: BoardPosition,
    stones: list[tuple[int, int, int]],
    point: Callable[[int], tuple[int, int] | None],
    size: float = 0.8,
) -> None:
    """Add black and white stones, a mark on the last, and the clicks. An action with no `point` is a pass."""
    for x, y, seat in stones:
        scene.circle(x, y, _STONES[seat], size=size)
    if position.last is not None and (last := point(position.last)):
        scene.circle(*last, "red", size=size / 3)
    for move, action in position.moves.items():
        if where := point(action):
            scene.click(move, where)
        else:
            scene.click(move, label="Pass")


SCENES: Mapping[str, Callable[[BoardPosition], Scene | None]] = {
    "tic_tac_toe": _tic_tac_toe,
    "connect_four": _connect_four,
    "othello": _othello,
    "go": _go,
    "chess": _chess,
}


def termination(title: str, spiel: Any) -> str:
    """Why a finished game ended, where that can be told from its last position."""
    is_won = any(spiel.returns())
    match title:
        case "tic_tac_toe" | "connect_four":
            length = 3 if title == "tic_tac_toe" else spiel.get_game().get_parameters().get("x_in_row", 4)
            return f"{length} in a row" if is_won else "full board"
        case "othello":
            return "neither side can move"
        case "go" if spiel.history()[-2:] == [spiel.num_distinct_actions() - 1] * 2:
            return "two passes"
        case "go":
            return "move limit" if len(spiel.history()) >= spiel.get_game().max_game_length() else "repetition"
        case "chess" if not spiel.board().has_legal_moves():
            return "checkmate" if is_won else "stalemate"
        case "chess" if spiel.is_repetition_draw():
            return "threefold repetition"
        case "chess":
            return "fifty-move rule" if int(str(spiel).split()[4]) >= 100 else "insufficient material"
    return ""
