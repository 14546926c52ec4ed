"""One tournament of each game and kind, played once, and one browser tab to read their reports in."""

from itertools import count

import pytest

from arena.reports.files import write_reports
from arena.reports.sample import Occasion
from benchmarks.made_up import store_made_up
from tests.reports.cups import BOTS, LONG_NAMES, ODD_NAMES, play_cup, random_bots, standings_of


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
    return play_cup(tmp_path_factory.mktemp("swiss"), game="modulo", bots=random_bots(LONG_NAMES[:5]), **settings)


@pytest.fixture(scope="session")
def knockout(tmp_path_factory):
    settings = {"format": "knockout", "rounds": 1, "options": {"patience": 6}}
    bots = [*random_bots("abcd"), "builtin:greedy"]
    return play_cup(tmp_path_factory.mktemp("knockout"), game="twoormore", bots=bots, **settings)


@pytest.fixture(scope="session")
def whole_class(tmp_path_factory):
    """A knockout of 60 bots with long names. One always forfeits, and one in the semi-finals was then disqualified."""
    folder, bots = tmp_path_factory.mktemp("class"), random_bots(LONG_NAMES)
    bots[7]["path"] = str(BOTS / "cheat.py")
    settings = {"game": "remainder", "options": {"target": 30, "divisors": "4..9"}, "format": "knockout", "rounds": 1}
    third = standings_of(play_cup(folder, bots=bots, **settings))[2]
    return play_cup(folder, bots=bots, disqualified=[third], **settings)


@pytest.fixture(scope="session")
def report_tab(chromium):
    page = chromium.new_context(reduced_motion="reduce").new_page()
    page.errors, page.requested, page.loads = [], [], count()
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
    page.on("request", lambda request: page.requested.append(request.url))
    yield page
    page.context.close()


@pytest.fixture
def visit(report_tab):
    """`visit(folder, address)` loads that folder's `index.html` afresh. An error on the page fails the test."""

    def load(folder, address="", width=1280):
        report_tab.set_viewport_size({"width": width, "height": 720})
        report_tab.goto(f"{(folder / 'index.html').as_uri()}?{next(report_tab.loads)}#/{address}")
        return report_tab

    report_tab.errors.clear()
    report_tab.requested.clear()
    yield load
    assert report_tab.errors == []


@pytest.fixture(scope="session")
def crowd(tmp_path_factory):
    """200 bots, with more games than the page replays."""
    folder = tmp_path_factory.mktemp("crowd") / "out"
    store_made_up(folder, "remainder", bots=200, games=3_000)
    write_reports(folder, Occasion.INTERRUPT)
    return folder
