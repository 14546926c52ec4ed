"""The open routes, their description, and the middleware in front of them all."""

import json
import re
import socket
from http.client import HTTPResponse
from pathlib import Path

import jsonschema
import pytest

from arena.league import limits
from arena.store.reader import open_results
from tests.web.leagues import SEED, TOKEN

NEW_GAME = {"game": "modulo", "against": "friend"}


def test_openapi_describes_what_the_routes_give_and_the_manual_lists_them(league):
    league.wait_for_rating("greedy")
    api = league.get("openapi.json")
    game = league.get("games.json")["games"][0]["id"]
    described = [path for path in api["paths"] if path.endswith(".json")]
    assert "/leaderboard.json" in described
    for path in described:
        schema = api["paths"][path]["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        assert "$ref" in schema
        jsonschema.validate(league.get(path.format(id=game)), schema | {"components": api["components"]})
    manual = "".join(page.read_text() for page in (Path(__file__).parents[2] / "docs").glob("*.md"))
    listed = set(re.findall(r"^\| `(GET|POST|PUT|PATCH) (/[^`?]*)", manual, re.M))
    routes = {(method.upper(), path) for path, methods in api["paths"].items() for method in methods}
    assert listed == routes | {("GET", "/"), ("GET", "/openapi.json")}


def test_operation_ids_do_not_follow_the_names_of_functions(league):
    ids = {route["operationId"] for path in league.get("openapi.json")["paths"].values() for route in path.values()}
    assert ids >= {
        *("leaderboard_leaderboard_json_get", "overview_overview_json_get", "games_games_json_get"),
        *("replay_games__id__json_get", "about_league_json_get", "rules_rules_json_get"),
        *("starter_starter__ending__get", "submit_bots_post", "entered_bots_get", "withdraw_bots_patch"),
        *("source_bots_source_get", "chatter_bots_chatter_get", "reissue_bots_key_post"),
        *("open_or_close_submissions_put", "open_table_tables_post", "invitation_tables__id__get"),
        "join_table_tables__id__post",
    }


def test_a_wrong_token_is_answered_with_the_scheme_to_use(league):
    refused = league.http.get("bots")
    assert (refused.status_code, refused.headers["www-authenticate"]) == (401, "Bearer")


def test_games_are_listed_newest_first_a_page_at_a_time(league):
    league.wait_for_rating("greedy")
    with open_results(league.output) as results:
        stored = [result.id for result in results.results() if {"greedy", "random"} == set(result.bots)]
    pages = [league.get("games.json", bot=["greedy", "random"], offset=offset, limit=3) for offset in (0, 3)]
    assert [game["id"] for page in pages for game in page["games"]] == stored[::-1]
    assert [page["more"] for page in pages] == [True, False]
    assert league.get("games.json", bot="' OR 1 --")["games"] == league.get("games.json", forfeits=True)["games"] == []
    assert "limit" in league.get("games.json", 422, limit=limits.MAX_GAMES_LISTED + 1)["detail"]
    assert str(league.output) not in league.get("games/0123456789abcdef.json", 404)["detail"]


def test_an_unchanged_document_is_not_sent_again(league):
    league.wait_for_rating("greedy")
    tag = league.http.get("overview.json").headers["etag"]
    assert league.http.get("overview.json", headers={"If-None-Match": tag}).status_code == 304


def test_no_open_route_gives_the_seed_a_deal_or_a_path(auction_league):
    auction_league.wait_for_rating("other")
    with open_results(auction_league.output) as results:
        record = next(results.records())
    paths = ["", "leaderboard.json", "overview.json", "league.json", "games.json", f"games/{record.id}.json"]
    published = "".join(auction_league.http.get(path).raise_for_status().text for path in [*paths, "starter.py"])
    for secret in (SEED, record.deal, record.players[0].seed, Path(__file__).parent, auction_league.output):
        assert str(secret) not in published


@pytest.mark.parametrize("origin", ["https://evil.test", "null", "http://127.0.0.1:1", "http://league.test"])
def test_another_site_can_neither_post_nor_open_a_socket(league, origin):
    from websockets.exceptions import InvalidStatus

    for method, path in (("POST", "tables"), ("POST", "bots"), ("PATCH", "bots"), ("PUT", "submissions")):
        assert league.http.request(method, path, json=NEW_GAME, headers={"Origin": origin}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"), league.socket("any", origin=origin):
        pass


def test_only_the_leagues_own_names_are_answered(league):
    refused = league.http.get("leaderboard.json", headers={"Host": "evil.test"})
    assert (refused.status_code, "--url" in refused.text) == (403, True)
    assert league.http.post("tables", headers={"Host": "evil.test", "Origin": "http://evil.test"}).status_code == 403
    for host in ("league.test", "127.0.0.1:8000"):
        through_proxy = {"Host": host, "Origin": "https://league.test"}
        assert league.http.post("tables/gone", json={}, headers=through_proxy).status_code == 404
    assert league.http.get("").headers["x-frame-options"] == "DENY"


def test_a_body_that_is_too_large_is_refused_before_it_has_arrived(league):
    def answer(path, framing, start=b""):
        head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {TOKEN}\r\n{framing}\r\n\r\n"
        with socket.create_connection(("127.0.0.1", league.http.base_url.port), 60) as connection:
            connection.sendall(head.encode() + start)
            with HTTPResponse(connection) as response:
                response.begin()
                assert response.status == 413
                return json.load(response)["detail"]

    assert "at most 8 MB" in answer("/bots?filename=big.py", f"Content-Length: {10**12}")
    endless = b"%x\r\n" % 10**9 + bytes(limits.MAX_UPLOAD_BYTES + 1)
    assert "at most 8 MB" in answer("/bots?filename=big.py", "Transfer-Encoding: chunked", endless)
    assert "at most 4 KB" in answer("/tables", "Content-Length: 5000")


@pytest.mark.parametrize(
    "change", [{"game": "chess"}, {"seats": 3}, {"name": "\n"}, {"name": "\ud800"}, {"against": "bot", "seat": 2}]
)
def test_an_impossible_game_is_refused(league, change):
    headers = {"Content-Type": "application/json"}
    refused = league.http.post("tables", content=json.dumps(NEW_GAME | change), headers=headers)
    assert (refused.status_code, type(refused.json()["detail"])) == (422, str)
