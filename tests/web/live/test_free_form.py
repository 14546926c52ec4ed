"""Free-form moves in live games, over their sockets and in a real browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.games import raid
from tests.web.live.test_games import closed_with, friends


@pytest.fixture(scope="module")
def raids(serve, tmp_path_factory):
    settings = {"game": raid.__file__, "options": {"turns": 2}, "bots": ["builtin:random"], "rounds": 1, "workers": 1}
    with serve(tmp_path_factory.mktemp("raids"), **settings) as server:
        yield server


def test_a_mistake_costs_nothing_and_only_its_maker_hears_of_it_and_a_move_may_be_64_kb(raids):
    first, second = friends(raids, "raid")
    first.send(ping=1)  # It is no empty move.
    first.until(lambda message: "pong" in message)
    first.connect()
    assert first.view["example"] is not None
    # The referee waits for the first seat, and still answers the second.
    for move, words in (("secret", "secret is no order"), ("0n " * 22_000, "longer than 64 KB"), ("0n\0", "character")):
        second.send(step=0, move=move)
        second.until(lambda view: view["move"] == move)  # noqa: B023
        assert words in second.until(lambda view: view["example"] is not None)["refusal"]
    second.send(step=0, move=" 0n  " + "1n " * 21_000)
    first.send(step=0, move="")
    assert second.until(lambda view: view["step"] == 1)["log"][0]["told"][0].startswith("Seat 1 plays: 0n 1n 1n")
    for person in (first, second):
        person.send(step=1, move=person.until(lambda view: view["step"] == 1)["example"])
    end = first.until(lambda view: view["status"] == "over")
    assert ([seat["forfeit"] for seat in end["result"]], end["termination"]) == ([None, None], "nightfall")
    assert not any(word in json.dumps(first.received) for word in ("secret", "Seat 1 plays"))
    second.send(move="x" * 210_000)
    assert closed_with(second.socket) == 1009


def test_clicks_and_typing_build_a_move_which_stays_in_its_box_until_the_game_takes_it(raids, open_page):
    page = open_page(f"{raids.url}#/play", viewport={"width": 390, "height": 800})
    page.get_by_label("You go").select_option("1st")
    page.get_by_role("button", name="Start the game").click()
    box = page.get_by_label("Your move")
    for point in ("0,0", "0,1", "2,0", "3,0"):
        page.locator(f'.target[data-key="{point}"]').click()
    expect(box).to_have_value("0s 2e")
    page.get_by_role("button", name="Undo").dblclick()
    expect(page.locator(".route")).to_have_count(1)
    expect(page.locator(".route polyline")).to_have_attribute("points", "50 80 50 120")  # Clear of both cells' labels.
    box.fill("0s <b>")
    box.press("Enter")
    expect(page.locator(".move-box .error-line")).to_contain_text("<b> is no order")
    expect(box).to_have_value("0s <b>")
    box.fill("0s\n1s")
    page.get_by_role("button", name="Send").dblclick(delay=40)
    expect(page.locator(".moves")).to_contain_text("Guest plays: 0s 1s")
    expect(box).to_have_value("")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Use the example").dblclick()
    box.press("Enter")
    expect(page.locator(".ending")).to_have_text("The game ended: nightfall.")
    expect(box).to_be_hidden()
