"""The sentences that a page shows for one step, in replays and in live games."""

from collections.abc import Collection, Iterable

from arena.games import Game
from arena.referee.match import Step
from arena.referee.record import Move


def free_form_seats(step: Step) -> set[int]:
    """The seats that owe a free-form move after `step`."""
    return set() if step.over else {seat for seat in step.state.to_move() if step.state.legal(seat) is None}


def narration(game: Game, step: Step, viewer: int | None, free_form: Collection[int], most: int) -> list[str]:
    """What `viewer` is told, in about `most` characters. The seats of `free_form` made such a move in this step.

    Another seat's move may be a secret, so only the game's own sentences tell a seat of it.
    """
    lines = list(game.narrate(step.state, viewer, step.since))
    own = [move for move in step.moves if viewer in (None, move.seat)]
    untold = [move for move in own if not _mentions(lines, move.move)]
    if lines == step.state.events_for(viewer, step.since):
        # The game has no sentences of its own, and its events need not tell of the moves.
        own = own if untold else []
    elif lines:
        own = [move for move in untold if move.seat in free_form]
    return _cut([*map(_sentence, own), *lines], most)


def _mentions(lines: Iterable[str], move: str) -> bool:
    return bool(move) and any(f" {move} " in f" {line.removesuffix('.')} " for line in lines)


def _sentence(move: Move) -> str:
    if " " in move.move:
        return f"Seat {move.seat} plays: {move.move}"
    return f"Seat {move.seat} plays {move.move or 'an empty move'}."


def _cut(lines: list[str], most: int) -> list[str]:
    """Cut the longest lines alike, and leave out the last ones if there are too many."""
    if sum(map(len, lines)) <= most:
        return lines
    kept = lines[: max(4, most // 40)]
    room = most
    for done, length in enumerate(sorted(map(len, kept))):
        if length > (share := room // (len(kept) - done)):
            kept = [_cut_line(line, share) for line in kept]
            break
        room -= length
    return kept + ([f"({len(lines) - len(kept):,} more lines)"] if len(kept) < len(lines) else [])


def _cut_line(line: str, most: int) -> str:
    return line if len(line) <= most + 30 else f"{line[:most]}... ({len(line) - most:,} more characters)"
