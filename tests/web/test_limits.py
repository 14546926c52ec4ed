"""The limits that real use never meets, lowered until a test can."""

import time
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.web.leagues import BOTS, QUICK, TOKEN, eventually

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
    eventually(lambda: not strict.errands())
    with closing(HTTPConnection("127.0.0.1", strict.http.base_url.port)) as impatient:
        impatient.request("POST", "/bots?filename=slow.py", SLEEPER.read_bytes(), {"Authorization": f"Bearer {TOKEN}"})
        eventually(strict.errands)
        assert "being checked now" in strict.submit("slow", status=409)["detail"]
        assert "limit is 1 builds" in strict.submit("next", status=503)["detail"]
    eventually(lambda: not strict.errands())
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
    eventually(lambda: strict.http.get(f"tables/{person.table}").status_code == 404)
    eventually(lambda: not strict.errands())
    assert open_from("127.0.0.1") == 200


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
