"""TwoOrMore as text for people: the board, what each move did, prompts and typed moves."""

import re
from collections.abc import Mapping, Sequence

from arena.games.builtin.narration import forfeit_lines
from arena.games.builtin.twoormore.rules import TwoOrMoreState
from arena.games.builtin.twoormore.tiles import CELLS, TOKENS_TO_WIN, group_summing_to
from arena.text import counted, quoted

COLOURS = {
    r"(?<=^Token )\d+": "bold yellow",
    r"\[   \]": "blue",
    r"\[ *\d+\]": "bold green",
    r"\[ *-\d+\]": "bold red",
    "·": "dim white",
}
PRIMER = """\
Flip tiles that add up to the token or its negative: two, and one more for each
token that you hold. Six tokens win. So do k of your kept tiles that add up to
0, just after your k-th token. To flip, type a cell: c4. To put a tile back:
-7 c4. To swap two cells: a1 b2, or done."""


def draw(state: TwoOrMoreState, shown: Mapping[str, int], *, see_all: bool = False) -> list[str]:
    """Draw the board with the tiles of `shown` face up. With `see_all`, the rest are shown in round brackets."""

    def tile_on(cell: str) -> str:
        if cell not in state.board:
            return "  ·  "
        if cell in shown:
            return f"[{shown[cell]:>3}]"
        return f"({state.board[cell]:>3})" if see_all else "[   ]"

    lines = [_heading(state), "  " + "".join(f"{column:^6}" for column in "abcdef").rstrip()]
    lines += [f"{row} {' '.join(tile_on(column + row) for column in 'abcdef')}".rstrip() for row in "123456"]
    if state.phase == "return":
        lines.append("One goes back: " + " ".join(f"[{tile:>3}]" for tile in state.faceup.values()))
    for seat, kept in enumerate(state.kept):
        tiles = f", keeps {' '.join(map(str, kept))}" if kept else ""
        out = "" if seat in state.playing else " (out)"
        lines.append(f"Seat {seat}: {counted(len(state.tokens[seat]), 'token')}{tiles}{out}")
    return lines


def _heading(state: TwoOrMoreState) -> str:
    bag = f"{len(state.bag)} left in the bag"
    if state.phase == "over":
        return f"Game over, with {bag}"
    if state.phase == "flip":
        return f"Token {state.token}: make {state.token} or -{state.token}    {bag}"
    return f"Token {state.token} is won    {bag}"


def narrate(state: TwoOrMoreState, viewer: int | None, since: int) -> list[str]:
    events = state.events_for(viewer, since)
    lines = []
    for index, event in enumerate(events, since):
        match event.split():
            case ["drawn", token]:
                lines.append(f"Token {token} is drawn.")
            case ["aside", token]:
                lines.append(f"Token {token} is set aside.")
            case ["flipped", seat, cell, tile]:
                lines.append(f"Seat {seat} flips {cell}: {tile}.")
            case ["missed", seat]:
                lines.append(f"Seat {seat} misses: {_sum_as_text(_flips_before(state, index))}.")
            case ["skipped", seat]:
                lines.append(f"Seat {seat} is skipped: the board has too few tiles.")
            case ["won", seat, token]:
                lines.append(f"Seat {seat} wins token {token}: {_sum_as_text(_flips_before(state, index))}.")
            case ["returned", seat, tile, cell]:
                lines.append(f"Seat {seat} puts {tile} back on {cell}.")
            case ["shifted", seat, *cells]:
                lines.append(f"Seat {seat} makes a shift.")
                if cells:
                    lines.append(f"  That swaps {cells[0]} and {cells[1]}.")
            case _:
                lines += forfeit_lines([event])
    if state.phase == "over":
        lines.append(_ending(state))
    return lines


def _flips_before(state: TwoOrMoreState, index: int) -> list[int]:
    """The tiles of the turn that event number `index` ends."""
    tiles: list[int] = []
    while isinstance(event := state.events[index - len(tiles) - 1], str) and event.startswith("flipped"):
        tiles.insert(0, int(event.split()[-1]))
    return tiles


def _sum_as_text(tiles: Sequence[int]) -> str:
    """Write the sum of `tiles`, as in `13 - 11 + 5 = 7`."""
    terms = "".join(f" {'-' if tile < 0 else '+'} {abs(tile)}" for tile in tiles[1:])
    return f"{tiles[0]}{terms} = {sum(tiles)}"


def _ending(state: TwoOrMoreState) -> str:
    seat = state.champion
    if seat is None:
        return "The bag is empty."
    if len(state.tokens[seat]) == TOKENS_TO_WIN:
        return f"Seat {seat} has a sixth token."
    return f"Seat {seat} reaches zero: {_sum_as_text(group_summing_to(state.kept[seat], len(state.tokens[seat]), 0))}."


def ask(state: TwoOrMoreState, seat: int) -> str:
    if state.phase == "flip":
        return f"flip tile {len(state.faceup) + 1} of {state.flips_needed(seat)}"
    if state.phase == "return":
        return f"put a tile back (such as {state.legal(seat)[0].replace('@', ' ')})"
    return f"swap two cells ({state.shifts_left} left) or type done"


def read_move(state: TwoOrMoreState, seat: int, typed: str) -> str:
    text = typed.lower().replace("−", "-")
    if state.phase == "flip":
        return _read_flip(state, text)
    return _read_return(state, text) if state.phase == "return" else _read_shift(state, text)


def _read_flip(state: TwoOrMoreState, text: str) -> str:
    cell = text.replace(" ", "")
    if cell not in CELLS:
        raise ValueError(f"{quoted(text)} is not a cell. Flip one at a time, from a1 to f6.")
    if cell not in state.board:
        raise ValueError(f"There is no tile on {cell}.")
    if cell in state.faceup:
        raise ValueError(f"{cell} is already face up.")
    return cell


def _read_return(state: TwoOrMoreState, text: str) -> str:
    cells = re.findall(r"[a-z]\d+", text)
    tiles = re.findall(r"-?\d+", re.sub(r"[a-z]\d+", " ", text))
    offered = [str(tile) for tile in state.faceup.values()]
    if len(cells) != 1 or len(tiles) != 1 or cells[0] not in CELLS:
        raise ValueError(f"Type a tile and an empty cell, such as {offered[0]} {next(iter(state.faceup))}.")
    if tiles[0] not in offered:
        raise ValueError(f"Choose one of the tiles just flipped: {' '.join(offered)}.")
    if cells[0] in state.board:
        empty = " ".join(cell for cell in CELLS if cell not in state.board)
        raise ValueError(f"{cells[0]} holds a tile. The empty cells are {empty}.")
    return f"{tiles[0]}@{cells[0]}"


def _read_shift(state: TwoOrMoreState, text: str) -> str:
    # No message repeats a cell: the opponent may be reading the same screen.
    if text == "done":
        return text
    match = re.fullmatch(r"([a-f][1-6])[\s,-]*([a-f][1-6])", text)
    if match is None or match[1] == match[2]:
        raise ValueError("Type two different cells, such as a1 b2, or done.")
    if match[1] not in state.board and match[2] not in state.board:
        raise ValueError("At least one of the two cells must hold a tile.")
    return "-".join(sorted(match.groups()))
