"""The limits that real use never meets, lowered until a test can."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

from arena.games.registry import load_game
from arena.web import limits
from tests.waiting import wait_for
from tests.web.leagues import BOTS, QUICK, TOKEN

SLEEPER = BOTS / "faulty" / "sleeps.py"
LOWERED = {
    "QUEUED_BUILDS": 1,
    "SUBMISSIONS_A_MINUTE_OF_A_NAME": 2,
    "LIVE_GAMES": 2,
    "LIVE_GAMES_OF_AN_ADDRESS": 1,
    "FINISHED_GAMES_KEPT": 0,
    "AWAY": 3,
}


@pytest.fixture(scope="module")
def strict(serve, tmp_path_factory):
    bots = [{"name": "sleeper", "path": str(SLEEPER)}]
    with serve(tmp_path_factory.mktemp("strict"), lowered=LOWERED, bots=bots, limits={"move": 100}, **QUICK) as server:
        yield server


def test_a_full_queue_refuses_and_a_sender_who_hangs_up_frees_it(strict):
    wait_for(lambda: not strict.errands())
    with closing(HTTPConnection("127.0.0.1", strict.http.base_url.port)) as impatient:
        impatient.request("POST", "/bots?filename=slow.py", SLEEPER.read_bytes(), {"Authorization": f"Bearer {TOKEN}"})
        wait_for(strict.errands)
        assert "being checked now" in strict.submit("slow", status=409)["detail"]
        assert "limit is 1 builds" in strict.submit("next", status=503)["detail"]
    wait_for(lambda: not strict.errands())
    assert "limit is 2 submissions of one bot" in strict.submit("slow", status=429)["detail"]
    assert "syntax error" in strict.submit("next", b"def (:")["verdict"]


def test_tables_are_limited_and_an_abandoned_game_is_cleared_away_with_its_bot(strict):
    def open_from(address):
        wish = {"game": "remainder", "against": "friend"}
        return strict.http.post("tables", json=wish, headers={"X-Forwarded-For": address}).status_code

    person = strict.sit(game="remainder", against="bot", bot="sleeper", seat=1)
    person.until(lambda view: view["to_move"] == [0])
    assert [open_from(address) for address in ("127.0.0.1", "127.0.0.2", "127.0.0.3")] == [429, 200, 503]
    assert strict.errands()
    person.socket.close()
    wait_for(lambda: strict.http.get(f"tables/{person.table}").status_code == 404)
    wait_for(lambda: not strict.errands())
    assert open_from("127.0.0.1") == 200


@pytest.mark.parametrize(
    ("against", "seated", "present", "later", "ending"),
    [
        ("friend", 1, False, limits.AWAY - 5, None),
        ("friend", 1, True, limits.IDLE + 5, "Nobody came in 15 min."),
        ("anyone", 1, False, limits.AWAY_IN_QUEUE + 5, "Guest went away."),
        ("anyone", 2, True, limits.IDLE - 5, None),
        ("anyone", 2, True, limits.IDLE + 5, "made no move for 15 min."),
    ],
)
def test_who_is_put_out_after_how_long(serve, against, seated, present, later, ending):
    from arena.web.play.refereeing import Frame, Sight
    from arena.web.play.seat import Outbox, Seat
    from arena.web.play.table import Table

    async def last_view():
        frames = asyncio.Queue()
        frames.put_nowait(Frame(0, [], [0], {0: Sight({}, [], ["1"], [])}))
        errand = nullcontext(SimpleNamespace(receive=frames.get))
        table = Table(load_game("remainder"), 2, against, "", lambda _: errand)
        for _ in range(seated):
            table.seat(Seat("Guest", outbox=Outbox() if present else None))
        await asyncio.sleep(0)
        table.sweep(table.changed + later)
        table.connect(table.seats[0], outbox := Outbox())
        return await outbox.get()

    # Playwright keeps an event loop running on the tests' own thread.
    with ThreadPoolExecutor() as thread:
        view = thread.submit(asyncio.run, last_view()).result()
    assert (view["status"] == "over") == bool(ending)
    assert view["ending"].endswith(ending or "")


def test_a_throttle_forgets_after_a_minute_and_keeps_sources_apart(serve, monkeypatch):
    from fastapi import HTTPException

    from arena.web.throttle import Throttle

    throttle, now = Throttle(2, "things"), [1000]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    for source, pause in (("a", 20), ("a", 10), ("b", 0)):
        throttle.count(source)
        now[0] += pause
    with pytest.raises(HTTPException, match="Try again in 30 s"):
        throttle.count("a")
    now[0] = 1060
    throttle.count("a")
