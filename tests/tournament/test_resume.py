"""What a second run plays, keeps and refuses."""

from collections import Counter

import pytest

from arena.config.load import load_config
from arena.errors import SettingError
from arena.store.reader import open_results
from arena.tournament.plan import dry_run
from tests.tournament.cups import BOTS, Cup, bot, dice

FORMATS = [
    {"game": "twoormore", "options": {"patience": 1}, "players": 3, "bots": dice("abcd"), "rounds": 2},
    {"format": "swiss", "bots": dice("abcde"), "rounds": 3, "options": {"target": "60..150"}},
    {"format": "knockout", "bots": dice("abcde")},
    {"format": "adaptive", "bots": dice("abcd"), "games": 24, "rounds": None},
]


@pytest.mark.parametrize("keys", FORMATS, ids=lambda keys: keys.get("format", "round-robin"))
def test_the_games_are_the_same_for_any_workers_listing_name_folder_and_interruption(tmp_path, keys):
    unbroken = Cup(tmp_path / "one", **keys)
    unbroken.run()
    broken = Cup(tmp_path / "two", **keys).change(bots=keys["bots"][::-1], workers=3, name="other")
    first = broken.run(stop_after=1)
    assert len(first) + len(broken.run()) == len(unbroken.games())
    assert broken.games() == unbroken.games()
    assert (broken.metadata.complete, broken.metadata.planned) == (True, broken.count())


def test_a_new_bot_a_changed_bot_and_more_rounds_cost_only_the_new_games(tmp_path):
    cup = Cup(tmp_path, bots=dice("ab"), seed=None)
    assert len(cup.run()) == 2
    first = cup.records()
    assert cup.run() == []
    assert [("c" in game.bots) for game in cup.change(bots=dice("abc")).run()] == [True] * 4
    assert [game.round for game in cup.change(rounds=2).run()] == [2] * 6
    changed = cup.change(bots=[bot("a", args=["new"]), *dice("bc")]).run()
    assert [("a" in game.bots) for game in changed] == [True] * 8
    assert cup.count() == 12
    assert cup.change(bots=dice("ab"), rounds=1).run() == []
    assert cup.records() == first


def test_a_gauntlet_counts_only_its_present_challengers_games(tmp_path):
    cup = Cup(tmp_path, format="gauntlet", challengers=["a"])
    assert len(cup.run()) == 4
    assert len(cup.change(challengers=["b"]).run()) == 2
    assert [("b" in record.setup.bots) for record in cup.records()] == [True] * 4
    with pytest.raises(SettingError, match="none of the `challengers`"):
        cup.change(disqualified=["b"]).run()


def test_disqualifying_a_bot_takes_its_games_out_and_deletes_none(tmp_path):
    cup = Cup(tmp_path)
    cup.run()
    everything = cup.records()
    assert cup.change(disqualified=["c"]).run() == []
    assert (cup.count(), cup.metadata.disqualified, cup.metadata.complete) == (2, ("c",), True)
    assert cup.change(disqualified=None).run() == []
    assert cup.records() == everything


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    cup = Cup(tmp_path_factory.mktemp("finished"), game="twoormore", options={"patience": 1})
    cup.run()
    return cup


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "modulo", "options": None}, "game was twoormore, and is now modulo"),
        ({"options": {"patience": 2}}, "options.patience was 1, and is now 2"),
        ({"players": 3}, "players was 2, and is now 3"),
        ({"seed": 8}, "seed was 7, and is now 8"),
        ({"seed": None}, "seed was 7, and is now left out"),
        ({"format": "swiss"}, "format was round-robin, and is now swiss"),
        ({"limits": {"move": "2s"}}, "limits.move was 1 s, and is now 2 s"),
        ({"limits": {"game": 60}}, "limits.game was no limit, and is now 60 s"),
        ({"limits": {"memory": 256}}, "limits.memory was 512 MB, and is now 256 MB"),
    ],
)
def test_a_changed_setting_is_refused_with_what_differs(finished, tmp_path, change, message):
    before = (finished.output / "results.db").read_bytes()
    with pytest.raises(SettingError, match=f"(?s){message}.*--fresh"):
        Cup(tmp_path, **finished.keys | {"output": str(finished.output)} | change).run()
    assert (finished.output / "results.db").read_bytes() == before


def test_settings_are_compared_by_value(finished, tmp_path):
    same = {"options": {"patience": "1", "shifts": 3}, "limits": {"move": "1000ms"}, "format": "Round Robin"}
    assert Cup(tmp_path, **finished.keys | {"output": str(finished.output)} | same).run() == []


def test_a_raised_limit_is_listed_and_each_game_remembers_its_own(tmp_path):
    cup = Cup(tmp_path, bots=dice("ab"))
    (early, _) = cup.run()
    (late, _) = cup.change(limits={"startup": 20}, rounds=2).run()
    assert [raised[1:4] for raised in cup.metadata.raised_limits] == [("startup", 10, 20)]
    with open_results(cup.output) as results:
        assert [[limits.startup for limits in results.limits_of(game.id)] for game in (early, late)] == [
            [10, 10],
            [20, 20],
        ]


def test_fresh_moves_the_old_results_aside_whole(tmp_path):
    cup = Cup(tmp_path, bots=dice("ab"))
    cup.run()
    old = cup.records()
    assert len(cup.change(seed=8).run(fresh=True)) == 2
    (aside,) = cup.output.glob("earlier-*")
    with open_results(aside) as results:
        assert list(results.records()) == old
    assert cup.games().keys().isdisjoint(record.id for record in old)


def test_a_redo_plays_the_same_games_under_new_ids_and_keeps_the_old_records(tmp_path):
    cup = Cup(tmp_path, bots=[*dice("ab"), bot("parrot", "parrot.py")])
    cup.run()
    before = cup.records()
    assert [game.bots[1] for game in cup.run(forfeits=True)] == ["parrot"] * 2
    assert [("a" in game.bots) for game in cup.run(redo=["a"])] == [True] * 4
    assert cup.run() == []
    assert [redo[1:] for redo in cup.metadata.redos] == [(None, 2), ("a", 4)]
    after = cup.records()
    assert Counter(record.players[0].seed for record in after) == Counter(record.players[0].seed for record in before)
    assert len({record.id for record in before} & {record.id for record in after}) == 1
    with open_results(cup.output) as results:
        assert [results.record(record.id) for record in before] == before
    with pytest.raises(SettingError, match='did you mean "parrot"'):
        cup.run(redo=["parot"])


def test_once_waves_are_drawn_a_new_or_changed_bot_needs_fresh(tmp_path):
    cup = Cup(tmp_path, format="swiss", bots=dice("abcd"))
    cup.run()
    with pytest.raises(SettingError, match=r'"a" has changed, "e" is new.*--fresh'):
        cup.change(bots=[bot("a", args=["new"]), *dice("bcde")]).run()
    later = cup.change(bots=dice("abcd"), disqualified=["d"], rounds=3).run()
    assert [("d" in game.bots) for game in later] == [False] * 4


def test_an_excluded_bot_gives_nobody_a_win_and_is_tried_again(tmp_path):
    late = tmp_path / "late.py"
    late.write_text("def (")
    broken = [str(late), {"name": "alien", "command": ["no-such-interpreter", "x"]}]
    cup = Cup(tmp_path, bots=[*dice("ab"), *broken])
    assert {game.bots for game in cup.run()} == {("a", "b"), ("b", "a")}
    assert [out.bot for out in cup.metadata.excluded] == ["alien", "late"]
    assert "SyntaxError" in cup.metadata.excluded[1].detail
    assert "SyntaxError" in (cup.output / "arena.log").read_text()
    with pytest.raises(SettingError, match=r'(?s)too few bots.*"late" is excluded'):
        cup.change(disqualified=["b"]).run()
    late.write_bytes((BOTS / "dice.py").read_bytes())
    assert len(cup.change(disqualified=None).run()) == 4


def test_reuse_and_missing_guards_are_remembered_once_they_have_played(tmp_path):
    cup = Cup(tmp_path, bots=[bot("a", reuse=True), bot("b")], sandbox="off")
    cup.run()
    cup.change(bots=dice("ab"), sandbox=None, rounds=2).run()
    assert [info.reuse for info in cup.metadata.bots] == [True, False]
    assert "Landlock" in set(cup.metadata.missing_guards) - set(cup.metadata.guards)


def test_a_dry_run_counts_and_bounds_the_games_and_writes_nothing(tmp_path):
    cup = Cup(tmp_path, rounds=5, workers=2, options={"divisors": 4}, limits={"move": 2, "startup": 3})
    planned = dry_run(load_config(cup.path))
    assert (planned.plan.total, planned.plan.stored, planned.longest) == (30, 0, 15 * (2 * 3 + 4 * 2))
    cup.change(game="twoormore", options=None, players=6, bots=dice(map(str, range(40))))
    assert "a balanced sample of 120 of the 3,838,380 possible groups" in str(dry_run(load_config(cup.path)).plan)
    assert not cup.output.exists()
