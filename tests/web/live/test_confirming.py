"""A game against anyone whose last check finds that somebody has gone."""

from arena.games.registry import load_game
from arena.league import limits


def test_one_whose_socket_is_open_and_silent_loses_the_seat_and_the_game_never_begins(serve):
    from arena.web.live.game import LiveGame
    from arena.web.live.participant import Outbox, Participant

    live = LiveGame(load_game("remainder"), 2, "anyone", "", start=None)
    silent, present = (Participant(name, outbox=Outbox(), must_confirm=True) for name in ("Ann", "Bob"))
    live.add(silent)
    live.add(present)
    live.confirm(present)
    live.apply_timeouts(live.changed_at + limits.QUEUE_AWAY_TIMEOUT - 1)
    assert live.status == "waiting"
    live.apply_timeouts(live.changed_at + limits.QUEUE_AWAY_TIMEOUT + 1)
    assert (live.status, silent.left, present.left) == ("over", True, False)
