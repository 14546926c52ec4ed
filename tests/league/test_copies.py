"""What the organiser's terminal says when entrants send the same file."""

from arena.entries.entry import Entry
from arena.runners.run import open_run
from tests.hosting.hosted import PLAIN
from tests.tournament.cups import Cup, RecordingObserver, dice


def test_each_new_copy_gets_one_short_warning(tmp_path):
    observer, warnings = RecordingObserver(), []
    observer.warn = warnings.append
    with Cup(tmp_path, bots=dice("a")).coordinator(observer, league=True) as coordinator:
        with open_run(coordinator.config, within=coordinator.context) as run:
            run.add({"pupil": Entry("pupil", PLAIN)})
            run.build()
        for name in ("bo", "cy", "al", "di"):
            coordinator.enter(name, run.snapshots["pupil"])
    assert [warning for warning in warnings if "identical" in warning] == [
        '"bo" and "cy" have identical files',
        '"al" and "bo" have identical files, like 1 other bot',
        '"di" and "al" have identical files, like 2 other bots',
    ]
