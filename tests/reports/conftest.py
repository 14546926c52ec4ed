"""One tournament of each game and kind, played once."""

import pytest

from arena.reports.files import write_reports
from benchmarks.made_up import store_made_up
from tests.reports.cups import BOTS, ODD_NAMES, play_cup, random_bots


@pytest.fixture(scope="session")
def cup(tmp_path_factory):
    """A round-robin of Remainder with odd names, a bot that always forfeits, and one that is excluded."""
    folder = tmp_path_factory.mktemp("cup")
    (folder / "broken.py").write_text("def PRIVATE_SOURCE(:\n")
    bots = [*random_bots(ODD_NAMES), str(BOTS / "heckler.py"), str(BOTS / "cheat.py"), "broken.py"]
    return play_cup(
        folder, name="<i>Cup</i>", game="remainder", options={"target": 30, "divisors": 9}, rounds=1, bots=bots
    )


@pytest.fixture(scope="session")
def swiss(tmp_path_factory):
    settings = {"format": "swiss", "rounds": 2, "rating": "online", "reuse": True}
    return play_cup(tmp_path_factory.mktemp("swiss"), game="modulo", bots=random_bots("abcde"), **settings)


@pytest.fixture(scope="session")
def knockout(tmp_path_factory):
    settings = {"format": "knockout", "rounds": 1, "options": {"patience": 6}}
    bots = [*random_bots("abcd"), "builtin:greedy"]
    return play_cup(tmp_path_factory.mktemp("knockout"), game="twoormore", bots=bots, **settings)


@pytest.fixture(scope="session")
def crowd(tmp_path_factory):
    """200 bots, with more games than the page replays."""
    folder = tmp_path_factory.mktemp("crowd") / "out"
    store_made_up(folder, "remainder", bots=200, games=3_000)
    write_reports(folder)
    return folder
