"""Two leagues that the tests share. Each test submits under names of its own."""

from importlib.util import find_spec

import pytest

from arena.hosting.guards import find_guards
from tests.web.leagues import ADMIN, NO_PAUSES, QUICK, SEED, Server


@pytest.fixture(scope="session")
def serve(need):
    """`with serve(folder, *flags, **settings) as server`."""
    need(all(map(find_spec, ["fastapi", "uvicorn", "websockets"])), "the serve extra")
    need(find_guards("auto").complete, "the full sandbox")
    return Server


@pytest.fixture(scope="session")
def league(serve, tmp_path_factory):
    folder = tmp_path_factory.mktemp("league")
    bots = ["builtin:random", "builtin:greedy"]
    with serve(folder, "--url", "https://league.test", patch=NO_PAUSES, name="league", bots=bots, **QUICK) as server:
        yield server


@pytest.fixture(autouse=True)
def small_field(request):
    """Withdraw the bots that a test gave the shared league, or every later one would have to play them."""
    league = "league" in request.fixturenames and request.getfixturevalue("league")
    yield
    for bot in league.get("bots", token=ADMIN) if league else ():
        if bot["submitted"] and bot["state"] == "playing":
            league.ask("PATCH", "bots", token=ADMIN, body={"withdrawn": True}, name=bot["bot"])


@pytest.fixture(scope="session")
def auction_league(serve, tmp_path_factory):
    """A league of a game in a file, with hidden hands, a text view and up to three seats."""
    from tests.web import auction

    folder = tmp_path_factory.mktemp("secretive")
    bots = ["builtin:random", {"name": "other", "path": "builtin:random"}]
    with serve(folder, game=auction.__file__, bots=bots, rounds=1, workers=1, seed=SEED) as server:
        yield server
