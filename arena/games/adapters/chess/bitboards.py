"""Attacks in many positions at once. Each array has one set of squares for each position, with a1 as bit 0."""

from typing import TypeAlias

import chess
import numpy as np
from numpy.typing import NDArray

Squares: TypeAlias = NDArray[np.uint64]
Flags: TypeAlias = NDArray[np.bool_]

_ONE = np.uint64(1)
_NOT_A, _NOT_H = ~np.uint64(chess.BB_FILE_A), ~np.uint64(chess.BB_FILE_H)
_LANDING = {1: _NOT_A, 7: _NOT_H, 0: np.uint64(chess.BB_ALL)}
"""Where a step can land, by its length modulo 8."""
STRAIGHT, DIAGONAL = (8, -8, 1, -1), (9, -9, 7, -7)


def shift(squares: Squares, by: int) -> Squares:
    return squares << np.uint64(by) if by > 0 else squares >> np.uint64(-by)


def step(squares: Squares, *directions: int) -> Squares:
    """The squares one step away in any of `directions`."""
    reached = np.zeros_like(squares)
    for direction in directions:
        reached |= shift(squares, direction) & _LANDING[direction % 8]
    return reached


def slide(squares: Squares, occupied: Squares, directions: tuple[int, ...]) -> Squares:
    """The squares along `directions`, up to and with the first that is occupied."""
    reached = np.zeros_like(squares)
    for direction in directions:
        ray, free = squares, ~occupied & _LANDING[direction % 8]
        for length in (direction, 2 * direction, 4 * direction):
            ray = ray | (free & shift(ray, length))
            free = free & shift(free, length)
        reached |= step(ray, direction)
    return reached


def jump(squares: Squares) -> Squares:
    """The squares a knight's move away."""
    return step(step(squares, 8), 7, 9) | step(step(squares, -8), -7, -9) | _sideways(squares)


def _sideways(squares: Squares) -> Squares:
    return step(step(squares, 1), 9, -7) | step(step(squares, -1), 7, -9)


def is_single(squares: Squares) -> Flags:
    return is_any(squares) & ~is_any(squares & (squares - _ONE))


def is_any(squares: Squares) -> Flags:
    return squares.astype(np.bool_)


def below(square: Squares) -> Squares:
    """All the squares before a single one."""
    return square - _ONE


def only(flags: Flags, squares: Squares | int) -> Squares:
    """`squares` where `flags` is set, and none elsewhere."""
    return flags.astype(np.uint64) * np.asarray(squares, np.uint64)
