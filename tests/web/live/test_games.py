"""Live games, over their sockets."""

import json
import re
from contextlib import suppress
from importlib.util import find_spec

import pytest

from tests.waiting import wait_for
from tests.web import dice
from tests.web.leagues import Person


def friends(server, game, seats=2):
    """In seat order."""
    people = [server.join(game=game, against="friend", seats=seats)]
    people += [server.join(people[0].table) for _ in range(seats - 1)]
    return sorted(people, key=lambda person: person.until(lambda view: view["picture"])["seat"])


def closed_with(socket):
    from websockets.exceptions import ConnectionClosed

    with pytest.raises(ConnectionClosed) as closed:
        for _ in iter(lambda: socket.recv(60), None):
            pass
    return closed.value.rcvd.code


def test_a_game_against_a_bot_of_the_league_is_replayed_and_never_stored(league):
    league.submit("sparring")
    league.wait_for_rating("sparring")
    before = league.get("games.json", limit=1)
    person = league.join(game="remainder", against="bot", bot="sparring", seat=1, name="sparring")
    assert person.turn()["names"] == ["sparring", "sparring 2"]
    assert person.view["picture"]["taken"][0] == [0, 0, 0]
    league.get(f"games/{person.table}.json", 404)
    result = person.finish(lambda legal: legal[-1])["result"]
    replay = league.get(f"games/{person.table}.json")
    assert [seat["score"] for seat in replay["players"]] == [seat["score"] for seat in result]
    assert league.get("games.json", limit=1) == before
    league.ask("POST", "tables", 404, body={"game": "modulo", "against": "bot", "bot": "sparring"})


def test_only_a_legal_move_for_the_present_position_is_played(league):
    first, second = friends(league, "remainder")
    second.send(step=0, move="1")
    for step, move in ((0, "99"), (1, "2"), (0, "3"), (0, "4")):
        first.send(step=step, move=move)
    assert [at for at, taken in enumerate(second.turn()["picture"]["taken"], 1) if taken] == [3]
    first.socket.send("not JSON")
    assert closed_with(first.socket) == 4400
    second.send(move="x" * 5000)
    assert closed_with(second.socket) == 1009


def test_a_seat_opens_only_to_its_ticket_and_only_to_one_socket(league):
    first, _ = friends(league, "modulo")
    league.ask("POST", f"tables/{first.table}", 409, body={})
    with league.socket(first.table) as stranger:
        stranger.send(json.dumps({"ticket": "0" * 32}))
        assert closed_with(stranger) == 4404
    old = first.socket
    first.connect()
    assert closed_with(old) == 4409
    assert first.view["legal"]


def test_twoormore_shows_a_seat_no_tile_before_it_is_flipped_and_no_shift_of_anothers(league):
    person = league.join(game="twoormore", against="bot", bot="builtin:expert")
    person.finish()
    views = [view for view in person.received if view["picture"]]
    assert {tile for view in views for tile in view["picture"]["board"]} <= {0, None}
    theirs = [view for view in views if view["movers"] != [view["seat"]] and view["log"]]
    assert theirs
    assert not [view for view in theirs if "swaps" in str(view["log"][-1])]
    assert max(str(view["log"]).count(f"Seat {view['seat']} flips") for view in views) == 1


@pytest.mark.parametrize("game", [dice.__file__, "openspiel:backgammon"], ids=["dice", "backgammon"])
def test_a_game_of_chance_with_no_secrets_keeps_its_move_list(serve, need, tmp_path, game):
    need(game == dice.__file__ or find_spec("pyspiel"), "the openspiel extra")
    with serve(tmp_path, game=game, workers=1) as server:
        person = server.join(game=server.get("league.json")["game"], against="bot")
        for _ in range(3):
            person.move(person.turn()["legal"][0])
        view = person.turn()
    assert sum(view["seat"] in step["movers"] for step in view["log"]) == 3


def test_a_plug_in_keeps_each_seats_hand_and_moves_from_the_others(auction_league):
    people = friends(auction_league, "auction", 3)
    for seat, person in enumerate(people):
        person.turn()
        person.move(f"high{seat}")
    words = []
    for seat, person in enumerate(people):
        person.finish()
        received = json.dumps(person.received)
        words += set(re.findall(r"word\d+", received))
        assert set(re.findall(r"high\d", received)) == {f"high{seat}"}
    assert len(set(words)) == len(words) == 3


def test_two_play_on_when_a_third_leaves_and_the_game_ends_when_one_of_two_does(auction_league):
    first, second, third = friends(auction_league, "auction", 3)
    second.send(leave=True)
    first.move("high0")
    third.turn()
    third.move("low2")
    assert [seat["rank"] for seat in first.finish()["result"]] == [1, 3, 2]

    first, second = friends(auction_league, "auction")
    second.send(leave=True)
    assert first.until(lambda view: view["status"] == "over")["ending"].endswith("left the game.")
    wait_for(lambda: not auction_league.child_processes())


def test_strangers_are_matched_by_game_and_by_seats(league):
    waiting = league.join(game="twoormore", against="anyone")
    others = [league.join(game="twoormore", against="anyone", seats=3), league.join(game="twoormore", against="friend")]
    assert {game["name"]: game["waiting"] for game in league.get("league.json")["games"]}["twoormore"] == [2, 3]
    assert league.join(game="twoormore", against="anyone").table == waiting.table
    assert waiting.until(lambda view: view["picture"])["names"] in (["Guest", "Guest 2"], ["Guest 2", "Guest"])
    for other in others:
        assert other.view["status"] == "waiting"
        other.send(leave=True)


def test_a_stranger_who_has_closed_the_page_is_not_matched(league):
    gone = league.join(game="modulo", against="anyone")
    gone.socket.close()
    wait_for(lambda: not {game["name"]: game["waiting"] for game in league.get("league.json")["games"]}["modulo"])
    newcomer = league.join(game="modulo", against="anyone")
    assert (newcomer.view["names"], league.get(f"tables/{gone.table}")["status"]) == (["Guest"], "over")
    newcomer.send(leave=True)


def test_a_game_waits_for_a_ping_from_each_who_asked_to_confirm_and_too_many_pings_are_an_error(league):
    from websockets.exceptions import ConnectionClosed

    first = league.join(game="modulo", against="anyone", confirm=True)
    first.send(ping=1)
    first.until(lambda message: message == {"pong": 1})
    second = league.join(game="modulo", against="anyone")
    assert (second.table, second.view["status"]) == (first.table, "waiting")
    league.ask("POST", f"tables/{first.table}", 409, body={})
    first.send(ping=2)
    assert second.turn()["legal"]
    with suppress(ConnectionClosed):
        for number in range(100):
            first.send(ping=number)
    assert closed_with(first.socket) == 4400
    second.send(leave=True)


def test_a_rematch_needs_a_ticket_of_a_finished_game_and_seats_each_person_once(league):
    host = league.ask("POST", "tables", body={"game": "modulo", "against": "friend"})
    guest, path, own = league.join(host["table"]), f"tables/{host['table']}/rematch", {"ticket": host["ticket"]}
    league.ask("POST", path, 409, body=own)
    guest.send(leave=True)
    guest.until(lambda view: view["status"] == "over")
    league.ask("POST", path, 403, body={"ticket": "0" * 32})
    seat = league.ask("POST", path, body=own)
    assert league.ask("POST", path, body=own) == seat
    assert guest.until(lambda view: view["rematch"])["rematch"] == [1 - guest.view["seat"]]
    Person(league, seat).send(leave=True)
    guest.until(lambda view: not view["rematch"])
    assert league.ask("POST", path, body=own)["table"] != seat["table"]


@pytest.mark.parametrize("name", ["\u200d", "a\u200db", "👨\u202e", "👨\u200d" * 21])
def test_a_name_may_have_unseen_characters_only_to_join_signs(league, name):
    league.ask("POST", "tables", 422, body={"game": "modulo", "against": "friend", "name": name})
