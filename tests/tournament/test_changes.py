"""The warnings about settings that changed between runs."""

from arena.config.load import load_config
from arena.tournament.plan import dry_run
from tests.compatibility.fixtures import RELEASES, unpack
from tests.tournament.cups import Cup, RecordingObserver, bot, dice


def warnings_of(cup, word, forfeits=False):
    """Run, and return the warnings with `word`. A dry run must give the same ones."""
    foreseen, observer, warnings = dry_run(load_config(cup.path), redo_forfeits=forfeits), RecordingObserver(), []
    observer.warn = warnings.append
    with cup.coordinator(observer) as coordinator:
        coordinator.redo(forfeits=forfeits)
        coordinator.play()
    warnings = [warning for warning in warnings if word in warning]
    assert [warning for warning in foreseen.warnings if word in warning] == warnings
    return warnings


def test_a_challenger_that_is_replaced_is_named_with_the_games_that_stop_counting(tmp_path):
    cup = Cup(tmp_path, format="gauntlet", bots=dice(["a", "b", "v19", "v20"]), challengers=["v19"], reuse=True)
    cup.run()
    (warning,) = warnings_of(cup.change(challengers=["v20"]), "challengers")
    assert warning.startswith('`challengers` has lost "v19", which takes 4 stored games out of the ratings.')
    assert warnings_of(cup.change(challengers=["v19", "v20"]), "challengers") == []
    assert cup.count() == 10


def test_forfeits_from_before_sandbox_changed_are_pointed_out_until_they_are_redone(tmp_path):
    cup = Cup(tmp_path, bots=[bot("a"), bot("parrot", "parrot.py")])
    cup.run()
    assert warnings_of(cup, "--redo-forfeits") == []
    for _ in range(2):
        (warning,) = warnings_of(cup.change(sandbox="off"), "--redo-forfeits")
        assert warning.startswith("sandbox was auto, and is now off. The ratings still count 1 forfeited game from")
    assert warnings_of(cup, "--redo-forfeits", forfeits=True) == []
    assert warnings_of(cup, "--redo-forfeits") == []


def test_the_guards_of_a_store_of_the_first_release_show_that_it_had_the_sandbox(tmp_path):
    unpack(RELEASES / "1.0.0" / "stores" / "plug-in", tmp_path)
    path = tmp_path / "cup.yaml"
    path.write_text(path.read_text().replace("{", '{"sandbox": "off",', 1))
    assert [text for text in dry_run(load_config(path)).warnings if text.startswith("sandbox was auto, and is now off")]
