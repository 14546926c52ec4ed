"""A drawing of a position: a grid, shapes and text, and the clicks that make moves. The browser turns it into SVG."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from numbers import Integral, Real
from typing import Any, TypeAlias

from arena.text import printable, shorten

Point: TypeAlias = tuple[float, float]
Colour: TypeAlias = int | str
"""A seat's number, or one of `COLOURS`."""

COLOURS = ("ink", "paper", "white", "black", "grey", "red", "green", "blue", "yellow", "wood", "highlight", "fog")
GRIDS = ("lines", "checks", "points", None)
MAX_SIDE = 200
MAX_THINGS = 50_000
"""The most things in one scene. A shape, a point of a line or polygon, a click and 20 characters each count as one."""
MAX_TEXT_LENGTH = 200
_CHARACTERS_PER_THING = 20
_MAX_LABEL_LENGTH = 4
_MAX_NUMBER = 1000


class Scene:
    """A board of `width` by `height` cells. Cell (0, 0) is at the top left, and later things cover earlier ones.

    A point is the centre of its cell, and may have fractions. A `size` is in cells. `columns` and `rows` label the
    cells: a grid has numbers from 0 unless they are given.
    """

    def __init__(
        self,
        width: int,
        height: int,
        *,
        grid: str | None = "lines",
        background: Colour = "paper",
        columns: Iterable[object] | None = None,
        rows: Iterable[object] | None = None,
        caption: object = "",
    ) -> None:
        if not all(isinstance(side, Integral) and 1 <= side <= MAX_SIDE for side in (width, height)):
            raise ValueError(f"a scene is 1 to {MAX_SIDE} whole cells each way, not {width!r} by {height!r}")
        if grid not in GRIDS:
            raise ValueError(f"a scene's `grid` is one of {', '.join(map(repr, GRIDS))}, not {grid!r}")
        self._width, self._height = int(width), int(height)
        self._board = {
            "size": [self._width, self._height],
            "grid": grid,
            "background": _colour(background),
            "columns": _labels("columns", columns, self._width, grid),
            "rows": _labels("rows", rows, self._height, grid),
            "caption": _text(caption),
        }
        self._things: list[tuple[Any, ...]] = []
        self._clicks: list[tuple[Any, ...]] = []
        self._sides: dict[str, list[Any]] = {}
        self._count = 0

    def square(self, x: float, y: float, colour: Colour = "ink", *, size: float = 1, move: str | None = None) -> None:
        """Draw a square, which fills its cell unless it has another `size`."""
        self._add(("s", _number(x), _number(y), _colour(colour), _size(size)), move)

    def circle(self, x: float, y: float, colour: Colour = "ink", *, size: float = 0.8, move: str | None = None) -> None:
        """Draw a disc that is `size` across."""
        self._add(("c", _number(x), _number(y), _colour(colour), _size(size)), move)

    def text(
        self, x: float, y: float, text: object, colour: Colour = "ink", *, size: float = 0.5, move: str | None = None
    ) -> None:
        """Write one line, centred on the point. `ink` is dark or light to stand out from what is under it."""
        line = _text(text)
        self._count += len(line) // _CHARACTERS_PER_THING
        self._add(("t", _number(x), _number(y), _colour(colour), _size(size), line), move)

    def line(self, points: Iterable[Point], colour: Colour = "ink", *, size: float = 0.1) -> None:
        """Draw a line through `points` that is `size` thick."""
        self._things.append(("l", _colour(colour), _size(size), *self._flatten(points)))

    def polygon(self, points: Iterable[Point], colour: Colour = "ink") -> None:
        """Fill the shape whose corners are `points`."""
        self._things.append(("p", _colour(colour), 0, *self._flatten(points)))

    def click(self, move: str, *points: Point, label: object = "") -> None:
        """Let a person make `move` by clicking `points` in order. A shape's `move=` does this for its own point.

        Where several moves have the same points, or a move has none, buttons offer them by `label`. In a free-form
        turn `move` is a part of the move: it is added to the text that the person then sends.
        """
        if not (isinstance(move, str) and 0 < len(move) <= MAX_TEXT_LENGTH and move.isprintable()):
            raise ValueError(f"a click's move is one line of 1 to {MAX_TEXT_LENGTH} characters, not {_shown(move)}")
        words = _text(label)
        self._spend((len(move) + len(words)) // _CHARACTERS_PER_THING)
        self._clicks.append((move, words, *self._flatten(points)))

    def side(self, seat: int, text: object, colour: Colour | None = None) -> None:
        """Write `text` under the name of a seat's bot, with a disc of `colour` if its pieces are not the seat's own."""
        if isinstance(seat, str):
            raise ValueError(f"a side begins with a seat's number, not {_shown(seat)}")
        self._sides[str(_colour(seat))] = [_text(text), None if colour is None else _colour(colour)]

    def _add(self, thing: tuple[Any, ...], move: str | None) -> None:
        self._spend(1)
        self._things.append(thing)
        if move is not None:
            self.click(move, thing[1:3])

    def _flatten(self, points: Iterable[Point]) -> list[float]:
        self._spend(1)
        numbers: list[float] = []
        for point in points:
            if isinstance(point, str) or not hasattr(point, "__len__") or len(point) != 2:
                raise ValueError(f"a point is a pair such as (3, 4), not {_shown(point)}")
            if numbers:
                self._spend(1)
            numbers += _number(point[0]), _number(point[1])
        return numbers

    def _spend(self, things: int) -> None:
        self._count += things
        if self._count > MAX_THINGS:
            raise ValueError(f"a scene may have at most {MAX_THINGS:,} shapes, points and clicks")


def scene_picture(scene: Scene) -> dict[str, Any]:
    """A scene as the JSON that reports/static/scene.js draws."""
    return {"scene": scene._board, "things": [*scene._things], "sides": {**scene._sides}, "clicks": [*scene._clicks]}


def _number(value: Any) -> float:
    if type(value) is int and -_MAX_NUMBER <= value <= _MAX_NUMBER:
        return value
    if not isinstance(value, float | Real) or not value <= _MAX_NUMBER or value < -_MAX_NUMBER:
        raise ValueError(f"a scene's positions and sizes are numbers within ±{_MAX_NUMBER}, not {_shown(value)}")
    rounded = round(float(value), 3)
    return int(rounded) if rounded.is_integer() else rounded


def _size(value: Any) -> float:
    return _checked_size(value) if type(value) in (int, float) else _checked_size(_number(value))


@lru_cache(maxsize=64)
def _checked_size(value: float) -> float:
    if (size := _number(value)) < 0:
        raise ValueError(f"a size cannot be negative, as {value!r} is")
    return size


def _colour(colour: Any) -> Colour:
    if type(colour) is str and colour in COLOURS:
        return colour
    if isinstance(colour, int | Integral) and 0 <= int(colour) < 100:
        return int(colour)
    raise ValueError(f"a colour is a seat's number or one of {', '.join(COLOURS)}, not {_shown(colour)}")


def _text(text: object) -> str:
    if type(text) is str and len(text) <= MAX_TEXT_LENGTH and text.isprintable():
        return text
    return shorten(printable(str(text)[: 2 * MAX_TEXT_LENGTH]), MAX_TEXT_LENGTH)


def _labels(name: str, labels: Iterable[object] | None, count: int, grid: str | None) -> Sequence[str]:
    if labels is None:
        labels = range(count if grid else 0)
    texts = [_text(label) for _, label in zip(range(count + 1), labels, strict=False)]
    if len(texts) not in (0, count) or any(len(text) > _MAX_LABEL_LENGTH for text in texts):
        raise ValueError(f"`{name}` must be empty, or {count} labels of up to {_MAX_LABEL_LENGTH} characters")
    return texts


def _shown(value: object) -> str:
    return shorten(repr(value), 60)
