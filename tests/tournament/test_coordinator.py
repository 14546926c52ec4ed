"""The coordinator as a league drives it."""

import pytest

from arena.entries.entry import Entry
from arena.entries.snapshot import pack
from arena.errors import SettingError
from arena.games.builtin.bots import BOTS as BUILTIN
from arena.runners.run import open_run
from arena.sandbox import readable
from arena.store.reader import open_results
from arena.store.submissions import Submission, Submissions
from tests.tournament.cups import BOTS, Cup, RecordingObserver, dice


def snapshot_of(coordinator, *args):
    with open_run(coordinator.config, within=coordinator.context) as run:
        run.add({"any": Entry("any", BOTS / "dice.py", args=args)})
        run.build()
        return run.snapshots["any"]


def test_bots_are_entered_replaced_and_withdrawn_while_it_runs(tmp_path):
    cup, observer = Cup(tmp_path, bots=None, rounds=3, workers=2), RecordingObserver()
    with cup.coordinator(observer, league=True) as league:
        assert not league.step()
        for name in "abc":
            league.enter(name, snapshot_of(league))
            league.step()
        league.play()
        assert len(observer.played) == len({game.id for game in observer.played}) == cup.count() == 18
        with open_results(cup.output) as results:
            last = results.last
        league.enter("a", snapshot_of(league, "new"))
        league.withdraw("c")
        league.play()
        with open_results(cup.output) as results:
            assert [sorted(result.bots) for result in results.results(after=last)] == [["a", "b"]] * 6
    assert (cup.count(), cup.metadata.complete) == (6, True)
    assert not any(seat.forfeit for record in cup.records() for seat in record.players)
    assert [plan.total for plan in observer.plans] == [0, 0, 6, 18, 6]


def test_submitted_bots_play_in_a_later_tournament_and_outlive_fresh(tmp_path):
    cup = Cup(tmp_path, bots=dice("ab"))
    submissions = Submissions(cup.output)
    with cup.coordinator(league=True) as league:
        sent = Submission("sent", "hash", "today", False, "sent.py", b"source", pack(snapshot_of(league, "sent")))
        submissions.put(sent)
        submissions.put(sent._replace(name="gone", withdrawn=True))
        submissions.put(Submission("b", "", "today", True, "", b"", None))
        submissions.set("closed", "yes")
    assert {game.bots for game in cup.run()} == {("a", "sent"), ("sent", "a")}
    assert len(cup.change(seed=8).run(fresh=True)) == 2
    assert (submissions.get("sent"), submissions.setting("closed")) == (sent, "yes")
    with pytest.raises(SettingError, match='two bots are named "sent"'):
        cup.change(bots=dice(["a", "sent"])).run()


def test_a_league_of_many_seats_says_when_it_has_no_room(tmp_path):
    cup = Cup(tmp_path, game="twoormore", players=6, bots=dice(map(str, range(19))))
    with cup.coordinator(league=True) as league:
        league.check_can_join("0", snapshot_of(league, "new"))
        with pytest.raises(SettingError, match="20 bots are too many for every group of 6"):
            league.check_can_join("late", snapshot_of(league))


def test_a_bot_that_lies_among_the_libraries_gets_a_warning_unless_it_is_a_builtin(tmp_path, monkeypatch, caplog):
    libraries = (*readable.library_paths(), str(BUILTIN), str(BOTS))
    monkeypatch.setattr(readable, "library_paths", lambda tool=None: libraries)
    Cup(tmp_path, bots=["builtin:greedy", *dice("a")]).run()
    assert f"bots can read {BOTS / 'dice.py'}, which" in caplog.text
