"""Turns a game's record into the pictures that the page steps through. The page knows no rules."""

import pickle
from itertools import count
from typing import Any

from arena.games import Game, State
from arena.games.interface import shows_secrets
from arena.games.solver import Review
from arena.referee.match import Step
from arena.referee.record import Move, Record
from arena.referee.replay import replay
from arena.reports.game_text import review_summary
from arena.reports.overview import show_options
from arena.text import printable, shorten

_MAX_COMMENT_LENGTH = 200


def replay_data(game: Game, record: Record, review: Review | None = None, stored: bool = True) -> dict[str, Any]:
    """One game's replay for the page. It may be published: it has no deal, seed, debug output or fault's detail.

    A frame is one step's picture and narration, stored as its difference from the frame before. `whole` has the
    frames of an onlooker, and `seats` those of each seat if the game has secrets. A seat's narration is null where it
    is the same as the onlooker's.
    """
    differences: dict[int | None, list[Any]] = {viewer: [] for viewer in viewers(game, record)}
    last_frames: dict[int | None, Any] = {}
    mistakes = {mistake.index: mistake for mistake in review.mistakes} if review else {}
    steps: list[dict[str, Any]] = []
    indexes, has_secrets = count(), False

    def move_data(move: Move) -> list[Any]:
        comment = printable(shorten(move.comment, _MAX_COMMENT_LENGTH))
        if mistake := mistakes.get(next(indexes)):
            return [move.seat, move.ms, comment, {"cost": round(mistake.cost, 2), "best": mistake.best}]
        return [move.seat, move.ms, comment] if comment else [move.seat, move.ms]

    def add_frame(viewer: int | None, state: State, narration: list[str] | None) -> None:
        # A picture may share lists with the live state. This is the quickest deep copy that Python has.
        frame = pickle.loads(pickle.dumps([game.picture(state, viewer), narration]))
        differences[viewer].append(difference(last_frames.get(viewer), frame))
        last_frames[viewer] = frame

    def watch(step: Step) -> None:
        nonlocal has_secrets
        has_secrets = has_secrets or shows_secrets(game, step.state, step.since)
        steps.append({"moves": list(map(move_data, step.moves))})
        if step.forfeits:
            steps[-1]["forfeits"] = list(step.forfeits)
        whole, *by_seat = (list(game.narrate(step.state, viewer, step.since)) for viewer in differences)
        whole = whole or [f"Seat {move.seat} plays {move.move}." for move in step.moves]
        add_frame(None, step.state, whole)
        for seat, narration in enumerate(by_seat):
            add_frame(seat, step.state, None if narration == whole else narration)

    replay(game, record, watch)
    advice = "; `arena replay` checks more" if stored else ""
    return {
        "id": record.id,
        "round": record.round,
        "options": show_options(game, record.options),
        "players": [
            {
                "bot": seat.bot,
                "score": seat.score,
                "rank": seat.rank,
                "forfeit": seat.forfeit and {"reason": seat.forfeit.reason, "hint": seat.forfeit.hint},
            }
            for seat in record.players
        ],
        "steps": steps,
        "whole": differences.pop(None),
        "seats": list(differences.values()) if has_secrets else [],
        "review": review_summary(review, len(record.moves), advice) if review and record.moves else None,
    }


def viewers(game: Game, record: Record) -> list[int | None]:
    """The viewers whose frames a replay may hold: the onlooker, then the seats."""
    return [None, *range(len(record.players))] if game.has_secrets is not False else [None]


def difference(old: Any, new: Any) -> Any:
    """`[new]`, or for two lists or objects of one shape an object of the parts that differ."""
    if type(new) is type(old):
        if type(new) is list and len(new) == len(old):
            return {at: difference(old[at], part) for at, part in enumerate(new) if part != old[at]}
        if type(new) is dict and new.keys() == old.keys():
            return {key: difference(old[key], part) for key, part in new.items() if part != old[key]}
    return [new]
