"""A run with a deadline. The coordinator's clock moves a second for each stored game, so nothing here is timed."""

from collections import Counter
from types import SimpleNamespace

import pytest

from arena.tournament import coordinator
from tests.tournament.cups import Cup, RecordingObserver, bot, dice

QUICK = {"bots": dice("abcdef"), "reuse": True, "options": {"divisors": 4}}


def play_until(cup, deadline, monkeypatch):
    observer = RecordingObserver()
    with monkeypatch.context() as patch:
        patch.setattr(coordinator, "time", SimpleNamespace(monotonic=lambda: 1 + len(observer.played)))
        patch.setattr(coordinator, "_SAVE_SECONDS", -1)
        patch.setattr("arena.runners.local._MAX_BATCH", 1)
        patch.setattr("arena.tournament.schedule.MAX_KEPT", 1)
        with cup.coordinator(observer) as run:
            run.play_until(1 + deadline)
    return observer.played


@pytest.mark.parametrize(
    "keys",
    [
        {"rounds": 3},
        {"format": "gauntlet", "challengers": ["a"], "rounds": 5},
        {"format": "swiss", "rounds": 7},
        {"format": "knockout", "rounds": 5},
        {"format": "adaptive", "games": 50, "top": 1, "rounds": None},
    ],
    ids=lambda keys: keys.get("format", "round-robin"),
)
def test_it_stops_in_time_between_pairings_and_a_later_run_plays_the_rest(tmp_path, monkeypatch, keys):
    cup = Cup(tmp_path, **QUICK, **keys)
    games = play_until(cup, 31, monkeypatch)
    assert 20 < len(games) <= 31
    assert not cup.metadata.complete
    assert set(Counter((game.round, frozenset(game.bots)) for game in games).values()) == {2}
    assert len({bot for game in games for bot in game.bots}) == 6
    assert len(games) + len(cup.run()) == cup.metadata.planned == cup.count()


def test_a_run_whose_last_games_end_just_in_time_is_complete(tmp_path, monkeypatch):
    cup = Cup(tmp_path, **QUICK)
    assert len(play_until(cup, 36, monkeypatch)) == 30
    assert cup.metadata.complete


def test_for_drops_a_game_that_is_still_in_play_writes_the_reports_and_exits_0(tmp_path, arena):
    cup = Cup(tmp_path, bots=[bot("a"), bot("dozer", "dozer.py")], options={"target": 77}, limits={"move": "2 min"})
    done = arena("tournament", cup.path, "--for", "2s")
    assert f"The time is up. 0 of 2 games are stored. To continue, run: arena tournament {cup.path}\n" in done.stderr
    assert "unfinished" in done.stdout
    assert (cup.count(), (cup.output / "index.html").is_file()) == (0, True)
