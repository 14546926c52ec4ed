"""The limits that real use never meets, lowered until a test can."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

from arena.games.registry import load_game
from arena.league import limits
from tests.waiting import wait_for
from tests.web.leagues import BOTS, QUICK, TOKEN

SLEEPER = BOTS / "faulty" / "sleeps.py"
LOWER_LIMITS = {
    "MAX_QUEUED_BUILDS": 1,
    "MAX_SUBMISSIONS_PER_BOT": 2,
    "MAX_LIVE_GAMES": 2,
    "MAX_LIVE_GAMES_PER_ADDRESS": 1,
    "MAX_FINISHED_GAMES": 0,
    "AWAY_TIMEOUT": 3,
}


@pytest.fixture(scope="module")
def strict_league(serve, tmp_path_factory):
    bots = [{"name": "sleeper", "path": str(SLEEPER)}]
    patch = f"from arena.league import limits; vars(limits).update({LOWER_LIMITS})"
    with serve(tmp_path_factory.mktemp("strict"), patch=patch, bots=bots, limits={"move": 100}, **QUICK) as server:
        yield server


def test_a_full_queue_refuses_and_a_sender_who_hangs_up_frees_it(strict_league):
    wait_for(lambda: not strict_league.child_processes())
    with closing(HTTPConnection("127.0.0.1", strict_league.http.base_url.port)) as impatient:
        impatient.request("POST", "/bots?filename=slow.py", SLEEPER.read_bytes(), {"Authorization": f"Bearer {TOKEN}"})
        wait_for(strict_league.child_processes)
        assert "being checked now" in strict_league.submit("slow", status=409)["detail"]
        assert "limit is 1 builds" in strict_league.submit("next", status=503)["detail"]
    wait_for(lambda: not strict_league.child_processes())
    assert "limit is 2 submissions of one bot" in strict_league.submit("slow", status=429)["detail"]
    assert "syntax error" in strict_league.submit("next", b"def (:")["verdict"]


def test_live_games_are_limited_and_an_abandoned_game_is_cleared_away_with_its_bot(strict_league):
    def open_from(address):
        request = {"game": "remainder", "against": "friend"}
        return strict_league.http.post("tables", json=request, headers={"X-Forwarded-For": address})

    person = strict_league.join(game="remainder", against="bot", bot="sleeper", seat=1)
    person.until(lambda view: view["to_move"] == [0])
    responses = [open_from(address) for address in ("127.0.0.1", "127.0.0.2", "127.0.0.3")]
    assert [response.status_code for response in responses] == [429, 200, 503]
    assert [response.headers.get("retry-after") for response in responses] == ["60", None, "60"]
    assert strict_league.child_processes()
    person.socket.close()
    wait_for(lambda: strict_league.http.get(f"tables/{person.table}").status_code == 404)
    wait_for(lambda: not strict_league.child_processes())
    assert open_from("127.0.0.1").status_code == 200


@pytest.mark.parametrize(
    ("against", "people", "present", "later", "ending"),
    [
        ("friend", 1, False, limits.AWAY_TIMEOUT - 5, None),
        ("friend", 1, True, limits.IDLE_TIMEOUT + 5, "Nobody came in 15 min."),
        ("anyone", 1, False, limits.QUEUE_AWAY_TIMEOUT + 5, "Guest went away."),
        ("anyone", 2, True, limits.IDLE_TIMEOUT - 5, None),
        ("anyone", 2, True, limits.IDLE_TIMEOUT + 5, "made no move for 15 min."),
    ],
)
def test_who_is_removed_after_how_long(serve, against, people, present, later, ending):
    from arena.web.live.game import LiveGame
    from arena.web.live.participant import Outbox, Participant
    from arena.web.live.referee import SeatView, StepUpdate

    async def last_view():
        updates = asyncio.Queue()
        updates.put_nowait(StepUpdate(0, [], [0], {0: SeatView({}, [], ["1"], None, [])}, False))
        referee = nullcontext(SimpleNamespace(receive=updates.get))
        live = LiveGame(load_game("remainder"), 2, against, "", lambda _: referee)
        for _ in range(people):
            live.add(Participant("Guest", outbox=Outbox() if present else None))
        await asyncio.sleep(0)
        live.apply_timeouts(live.changed_at + later)
        live.connect(live.participants[0], outbox := Outbox())
        return await outbox.get()

    # Playwright keeps an event loop running on the tests' own thread.
    with ThreadPoolExecutor() as thread:
        view = thread.submit(asyncio.run, last_view()).result()
    assert (view["status"] == "over") == bool(ending)
    assert view["ending"].endswith(ending or "")
