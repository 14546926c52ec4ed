"""A store of any release opens, replays, and goes on to the very games that it would have had."""

import pytest

from tests.compatibility import observing
from tests.compatibility.driving import for_each
from tests.compatibility.fixtures import assert_kept, each, read, unpack

STORES = each("stores/*")


def corrected(store, report):
    """Release 1.0.0 ranked every bot of an unfinished knockout first, which was wrong."""
    if store.parts[-3:] == ("1.0.0", "stores", "knockout"):
        for standing, rank in zip(report["standings"], [1, 2, 2, 2, 2, 6], strict=True):
            standing["rank"] = rank
    return report


def assert_same_games(recorded, records):
    games = observing.games(records)
    assert sorted(games) == sorted(recorded)
    assert_kept(recorded, games)


@pytest.mark.parametrize("store", STORES)
def test_a_store_gives_its_leaderboard_and_replays_what_each_seat_was_sent(store, tmp_path, warm):
    arena, sent = unpack(store, tmp_path, warm), read(store / "replayed.json")
    assert_kept(corrected(store, read(store / "report.json")), arena.report("out"))
    assert for_each(sent, lambda seat: observing.replayed(arena, "out", *seat.split())) == sent
    assert arena("replay", "out", [*read(store / "stored.json")][-1])


@pytest.mark.parametrize("store", STORES)
def test_a_store_keeps_its_games_and_goes_on_to_those_that_it_would_have_had(store, tmp_path, warm):
    arena = unpack(store, tmp_path, warm)
    before = arena.games("out")
    assert_same_games(read(store / "stored.json"), before)
    if (store / "forfeits.json").exists():
        assert_same_games(read(store / "forfeits.json"), arena.games("out", "--forfeits"))
    arena("tournament", "cup.yaml", "--workers", 2)
    after = arena.games("out")
    assert_same_games(read(store / "continued.json"), after)
    assert [game for game in before if game not in after] == []


@pytest.mark.parametrize("store", [store for store in STORES if "seed" in read(store.values[0] / "cup.yaml")])
def test_a_fresh_run_with_the_same_seed_plays_the_same_games(store, tmp_path, warm):
    arena = unpack(store, tmp_path, warm)
    arena("tournament", "cup.yaml", "--workers", 2, "--output", "fresh")
    # Only a redo, which changes ids, makes these differ from the games of the continued store.
    recorded = store / "fresh.json" if (store / "fresh.json").exists() else store / "continued.json"
    assert_same_games(read(recorded), arena.games("fresh"))
