"""Turns a game's record into the pictures that the page steps through. The page knows no rules."""

from itertools import count
from typing import Any

from arena.games import Game
from arena.games.interface import shows_secrets
from arena.games.solver import Review
from arena.referee.match import Step
from arena.referee.record import Move, Record
from arena.referee.replay import replay
from arena.reports.figures import show_ms
from arena.reports.frames import Frames
from arena.reports.game_text import review_summary, show_cost
from arena.reports.narration import free_form_seats, narration
from arena.reports.run_settings import show_options
from arena.text import printable, shorten

_MAX_COMMENT_LENGTH = 200
_MAX_NARRATION_LENGTH = 1_500_000
"""The characters that all the steps and viewers of a replay share."""
_MIN_STEP_LENGTH = 400


def replay_data(game: Game, record: Record, review: Review | None = None, stored: bool = True) -> dict[str, Any]:
    """One game's replay for the page. It may be published: it has no deal, seed, debug output or fault's detail.

    `whole` has the frames of an onlooker, and `seats` those of each seat if the game has secrets. A seat's narration
    is null where it is the same as the onlooker's. `things` counts what its scenes took to draw.
    """
    length, watching = most_steps(record), viewers(game, record)
    whole, *by_seat = everyone = [Frames(game, viewer) for viewer in watching]
    most = max(_MIN_STEP_LENGTH, _MAX_NARRATION_LENGTH // (length * len(watching)))
    mistakes = {mistake.index: mistake for mistake in review.mistakes} if review else {}
    steps: list[dict[str, Any]] = []
    indexes, played, has_secrets = count(), 0, False
    free_form: set[int] = set()

    def move_data(move: Move) -> list[Any]:
        comment = printable(shorten(move.comment, _MAX_COMMENT_LENGTH))
        time = show_ms(move.ms) if move.ms else ""
        if mistake := mistakes.get(next(indexes)):
            return [move.seat, time, comment, {"cost": show_cost(mistake), "best": mistake.best}]
        return [move.seat, time, comment] if comment else [move.seat, time]

    def watch(step: Step) -> None:
        nonlocal played, has_secrets, free_form
        steps.append({"moves": list(map(move_data, step.moves))})
        if step.forfeits:
            steps[-1]["forfeits"] = list(step.forfeits)
        played += len(step.moves)
        share = played / (length * len(watching))
        redraw = step.over or not any(frames.is_over_budget(share) for frames in everyone)
        told = narration(game, step, None, free_form, most)
        whole.add(step.state, told, redraw)
        for seat, frames in enumerate(by_seat):
            own = narration(game, step, seat, free_form, most)
            frames.add(step.state, None if own == told else own, redraw)
            has_secrets = has_secrets or ("scene" in whole.picture and frames.picture != whole.picture)
        has_secrets = has_secrets or shows_secrets(game, step.state, step.since)
        free_form = set() if game.view_files else free_form_seats(step)

    replay(game, record, watch)
    advice = "; `arena replay` checks more" if stored else ""
    step_of_move = [number for number, step in enumerate(steps) for _ in step["moves"]]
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
        "result": _result(record),
        "steps": steps,
        "whole": whole.differences,
        "seats": [frames.differences for frames in by_seat] if has_secrets else [],
        "things": sum(frames.things for frames in everyone),
        "termination": record.termination,
        "review": review_summary(review, step_of_move, advice) if review and record.moves else None,
        "checked": bool(review and record.moves and not review.first_checked),
    }


def _result(record: Record) -> str:
    if record.void:
        return "A void game"
    staying = [seat for seat in record.players if not seat.forfeit]
    first = [seat.bot for seat in staying if seat.rank == 1]
    if len(first) == 1:
        return f"{first[0]} wins{' by forfeit' * (len(staying) == 1)}"
    if not first:
        return "Every seat forfeited"
    return f"{len(first)} players share first place" if len(record.players) > 2 else "A draw"


def viewers(game: Game, record: Record) -> list[int | None]:
    """The viewers whose frames a replay may hold: the onlooker, then the seats."""
    return [None, *range(len(record.players))] if game.has_secrets is not False else [None]


def most_steps(record: Record) -> int:
    """The most steps that a game can have taken, with its start. It took fewer if seats moved together."""
    return 1 + len(record.moves) + sum(seat.forfeit is not None for seat in record.players)
