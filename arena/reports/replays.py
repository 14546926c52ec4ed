"""Turns a game's record into the pictures that the page steps through. The page knows no rules."""

import pickle
from typing import Any

from arena.games import Game
from arena.games.interface import shows_secrets
from arena.games.solver import Review
from arena.referee.match import Step
from arena.referee.record import Move, Record
from arena.referee.replay import replay
from arena.reports.overview import show_options
from arena.text import counted, printable, shorten

_LONGEST_COMMENT = 200


def replay_data(game: Game, record: Record, review: Review | None = None, stored: bool = True) -> dict[str, Any]:
    """What a source's `replay(id)` gives. It may be published: it has no deal, seed, chatter or fault's detail.

    `whole` is what an onlooker saw and was told at each step, and `seats` the same for each seat if the game hides
    something. Each frame is stored as its difference from the one before.
    """
    films: dict[int | None, _Film] = {viewer: _Film() for viewer in viewers(game, record)}
    marks = {mistake.index: mistake for mistake in review.mistakes} if review else {}
    steps: list[dict[str, Any]] = []
    moves_seen, has_secrets = 0, False

    def shown(move: Move, index: int) -> list[Any]:
        remarks: list[Any] = [printable(shorten(move.comment, _LONGEST_COMMENT))] if move.comment else []
        if mistake := marks.get(index):
            remarks = [*(remarks or [""]), {"cost": round(mistake.cost, 2), "best": mistake.best}]
        return [move.seat, move.ms, *remarks]

    def watch(step: Step) -> None:
        nonlocal moves_seen, has_secrets
        has_secrets = has_secrets or shows_secrets(game, step.state, step.since)
        steps.append({"moves": [shown(move, index) for index, move in enumerate(step.moves, moves_seen)]})
        moves_seen += len(step.moves)
        if step.forfeits:
            steps[-1]["forfeits"] = list(step.forfeits)
        told_to_all = None
        for viewer, film in films.items():
            told = list(game.narrate(step.state, viewer, step.since))
            if viewer is None:
                told_to_all = told = told or [f"Seat {move.seat} plays {move.move}." for move in step.moves]
            film.add([game.picture(step.state, viewer), told if viewer is None or told != told_to_all else None])

    replay(game, record, watch)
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
        "whole": films.pop(None).differences,
        "seats": [film.differences for film in films.values() if has_secrets],
        "review": review and _about_review(review, len(record.moves), "; `arena replay` goes deeper" * stored),
    }


def viewers(game: Game, record: Record) -> list[int | None]:
    """Those whose view of the game a replay may hold."""
    return [None, *range(len(record.players))] if game.has_secrets is not False else [None]


def difference(old: Any, new: Any) -> Any:
    """`[new]`, or for two lists or objects of one shape an object of the parts that differ."""
    if type(new) is type(old):
        if type(new) is list and len(new) == len(old):
            return {at: difference(old[at], part) for at, part in enumerate(new) if part != old[at]}
        if type(new) is dict and new.keys() == old.keys():
            return {key: difference(old[key], part) for key, part in new.items() if part != old[key]}
    return [new]


class _Film:
    """One viewer's frames."""

    def __init__(self) -> None:
        self.differences: list[Any] = []
        self._last: Any = None

    def add(self, frame: list[Any]) -> None:
        # A picture may share lists with the live state. This is the quickest deep copy that Python has.
        frame = pickle.loads(pickle.dumps(frame))
        self.differences.append(difference(self._last, frame))
        self._last = frame


def _about_review(review: Review, moves: int, cure: str) -> str | None:
    checked = moves - review.first_checked
    if not moves:
        return None
    if checked <= 0:
        return f"The solver checked no move within its budget of positions{cure}."
    found = f"found {counted(len(review.mistakes), 'mistake')}" if review.mistakes else "found no mistake"
    if checked == moves:
        return f"The solver checked every move, and {found}."
    return f"The solver checked the last {counted(checked, 'move')} within its budget of positions, and {found}{cure}."
