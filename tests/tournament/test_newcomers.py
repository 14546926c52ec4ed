"""An adaptive tournament whose field changes."""

import json
import os
import shutil
import signal

from arena.config.load import load_config
from arena.store.reader import open_results
from arena.tournament.coordinator import Coordinator
from arena.tournament.plan import dry_run
from tests.compatibility.fixtures import RELEASES, read, unpack
from tests.tournament.cups import Cup, RecordingObserver, bot, dice
from tests.waiting import wait_for

ADAPTIVE = {"format": "adaptive", "games": 24, "rounds": None, "reuse": True, "options": {"divisors": 5}}


def assert_whole(cup):
    assert (cup.metadata.complete, cup.metadata.planned) == (True, cup.count())


def test_a_new_or_changed_bot_costs_its_allowance_and_a_version_that_returns_costs_nothing(tmp_path):
    cup = Cup(tmp_path, **ADAPTIVE)
    cup.run()
    first = cup.records()
    plan = dry_run(load_config(cup.change(bots=dice("abcd")).path)).plan
    assert "a budget of 24 and 100 for 1 newcomer.\n124 games: 24 stored, 100 to play" in str(plan)
    assert str(plan).endswith('\nNewcomer: "d".')
    joined = cup.run()
    assert (len(joined), all("d" in game.bots for game in joined[:40])) == (100, True)
    before = cup.records()
    assert before[:24] == first
    plan = dry_run(load_config(cup.change(bots=[bot("a", args=["new"]), *dice("bcd")]).path)).plan
    assert plan.notes == (
        'Newcomer: "a".',
        'Changed: "a". The games of an earlier version stay stored, and do not count.',
    )
    changed = cup.run()
    assert (len(changed), all("a" in game.bots for game in changed[:40])) == (100, True)
    assert cup.count() == 100 + sum("a" not in record.setup.bots for record in before)
    assert_whole(cup)
    assert cup.change(bots=dice("abcd")).run() == []
    assert cup.records()[:124] == before
    assert cup.count() == 124 + sum("a" not in game.bots for game in changed)
    assert_whole(cup)


def test_a_bot_that_was_excluded_at_the_start_joins_once_it_is_mended(tmp_path):
    (tmp_path / "late.py").write_text("def (")
    cup = Cup(tmp_path, **ADAPTIVE, bots=[*dice("ab"), "late.py"])
    cup.run()
    shutil.copy(bot("")["path"], tmp_path / "late.py")
    assert dry_run(load_config(cup.path)).plan.missing == len(cup.run()) == 100


def test_after_a_kill_among_a_newcomers_games_it_ends_with_the_games_of_an_unbroken_run(tmp_path):
    unbroken, broken = (Cup(tmp_path / name, **ADAPTIVE, top=1) for name in ("one", "two"))
    for cup in (unbroken, broken):
        cup.run()
        cup.change(bots=[bot("a", args=["new"]), *dice("bcd")])
    unbroken.run()
    with broken.change(reuse=False, workers=2).running("--quiet") as run:
        wait_for(lambda: broken.count() > 24)
        os.killpg(run.pid, signal.SIGKILL)
    stored = broken.records()
    assert len(broken.change(reuse=True).run()) == unbroken.count() - len(stored)
    assert broken.records()[: len(stored)] == stored
    assert broken.games() == unbroken.games()
    with open_results(broken.output) as results:
        assert results.last == 24 + 200


def test_an_unfinished_tournament_of_the_first_release_takes_a_changed_bot(tmp_path):
    unpack(RELEASES / "1.0.0" / "stores" / "adaptive", tmp_path)
    path, observer = tmp_path / "cup.yaml", RecordingObserver()
    keys = read(path) | {"reuse": True}
    keys["bots"][0]["args"] = ["changed"]
    path.write_text(json.dumps(keys))
    with open_results(tmp_path / "out") as results:
        kept = [result for result in results.results() if "ann" not in result.bots]
    with Coordinator(load_config(path), observer) as coordinator:
        coordinator.play()
    assert all("ann" in game.bots for game in observer.played[:40])
    assert [arrival.bot for arrival in coordinator.metadata.arrivals if arrival.newcomer] == ["ann"]
    with open_results(tmp_path / "out") as results:
        assert list(results.results())[: len(kept)] == kept != []
        assert results.count() == results.metadata.planned
        assert sum(map(len, results.drawn_waves())) * 2 == 32 + 100


def test_a_league_begins_empty_and_puts_each_newcomer_before_the_wave_in_play(tmp_path, monkeypatch):
    monkeypatch.setattr("arena.runners.local._MAX_BATCH", 1)
    monkeypatch.setattr("arena.runners.local._MAX_TOGETHER", 0)
    cup = Cup(tmp_path, **ADAPTIVE | {"games": 200, "top": 1}, bots=[bot("a"), bot("b", args=["new"])])
    observer = RecordingObserver()
    with cup.coordinator(observer, league=True) as league:
        old, new = league.snapshots.values()
        for name in "ab":
            league.withdraw(name)
        assert not league.step()
        for name, snapshot in [("a", old), ("b", old), ("c", old), ("c", new)]:
            league.enter(name, snapshot)
            league.step()
        league.play()
        assert "c" * 40 in "".join(max(game.bots) for game in observer.played[:50])
        assert_whole(cup)
        for name in "ab":
            league.withdraw(name)
        league.play()
        league.enter("a", old)
        assert not league.step()
    assert len({game.id for game in observer.played}) == len(observer.played)
    assert [arrival.bot for arrival in cup.metadata.arrivals if arrival.newcomer] == ["c", "c"]
    assert_whole(cup)
